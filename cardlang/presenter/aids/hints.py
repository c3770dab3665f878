"""Words a hint: the move, and what it is expected to gain."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import lower_first
from cardlang.interpreter.views.schema import Part, View
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import fill, parts_of
from cardlang.table.interface import Hint, Table

_LEAST_GAIN = 0.1


def worded(hint: Hint, table: Table, view: View, narrator: Narrator) -> list[Part]:
    """Raises `Refused`."""
    move, why = narrator.hint(table, view, hint), _expected(hint, table, view, narrator)
    return fill(_("{hint}. {why}"), hint=move, why=why) if why else move


def _expected(hint: Hint, table: Table, view: View, narrator: Narrator) -> list[Part]:
    gain = hint.get("gain", 0)
    if gain >= _LEAST_GAIN:
        amount, counted = f"{gain:.0f}" if gain >= 10 else f"{gain:.1f}", view["game"].get("counted")
        if counted and any(track["label"] == counted for track in view["game"]["tracks"]):
            amount += f" {lower_first(counted)}"
        words = _("From trial games, the bot rates it about {n} better than your other moves.", n=amount)
        return parts_of(words)
    if hint["action"] == "pass":
        return parts_of(_("The bot found nothing better to do."))
    preview = narrator.preview(table.preview(hint["action"], hint["args"]))
    return parts_of(_("This will happen: "), preview) if preview else []
