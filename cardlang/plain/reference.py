"""What there is to look up at any prompt: the whole table, the cards and the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cardlang.dsl.i18n.messages import _
from cardlang.plain import table_text
from cardlang.plain.console import Word, labelled, say
from cardlang.presenter.sentences import label_of, upper_first, who_wins
from cardlang.table.interface import Plain


def words(view: Callable[[], Plain]) -> dict[str, Word]:
    return {
        "table": Word(_("describe the whole table"), lambda: say(*whole_table(view()))),
        "cards": Word(_("list the game's cards, and what is on them"), lambda: say(*_cards(view()))),
        "rules": Word(_("read the rules"), lambda: say(*_rules(view()))),
    }


def whole_table(view: Plain) -> list[str]:
    return [*table_text.table(view, in_full=True), *table_text.offers(view)]


def _cards(view: Plain) -> Iterator[str]:
    if not view["game"]["faces"]:
        yield _("This game has no cards.")
    for face in view["game"]["faces"]:
        facts = [_("{n} in the game", n=face["copies"])]
        for name, value in face["columns"].items():
            if isinstance(value, list):
                value = _(", ").join(_("{result} for {key}", key=key, result=result) for key, result in value)
            if value and value not in face["label"]:
                facts.append(f"{label_of(view, name)} {value}")
        yield labelled(face["label"], _("; ").join(facts))


def _rules(view: Plain) -> Iterator[str]:
    game = view["game"]

    def named(entries: list[Plain], remark: Callable[[Plain], str | None] = lambda entry: None) -> list[str]:
        meanings = [_("; ").join(filter(None, [entry["description"], remark(entry)])) for entry in entries]
        pairs = zip(entries, meanings, strict=True)
        return [labelled(upper_first(label_of(view, entry["name"])), meaning) for entry, meaning in pairs if meaning]

    yield from filter(None, [*table_text.title(view), game["about"]])
    if game["goal"]:
        yield who_wins(game)
    if game["teams"]:
        yield _("Partners add their scores.")
    sections = [
        (_("Watch out for"), named(game["triggers"], lambda trigger: trigger["effect"])),
        (_("The course of play"), named(game["phases"])),
        (_("Moves"), named(game["actions"], lambda action: _("at any time") if action["anytime"] else None)),
        (_("Rules"), named(game["rules"])),
        (_("Settings"), named(game["settings"], lambda setting: setting["value"])),
    ]
    for heading, lines in sections:
        if lines:
            yield from ["", heading, *lines]
