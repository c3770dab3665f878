"""How to play, as a few short pages: the aim, the author's guide, and what the house rules change."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views.schema import View
from cardlang.presenter import reference
from cardlang.presenter.sentences import label_of
from cardlang.table import preferences

_READ = "guides_read"


class Page(NamedTuple):
    title: str
    paragraphs: list[str]
    points: list[tuple[str, str]]  # a term and what is said of it, to be listed after the paragraphs


def pages(view: View) -> list[Page]:
    """A game with no guide gets its endings and its moves from their descriptions."""
    game, rules = view["game"], reference.rules(view)
    written = [Page(page["title"] or _("How to play"), [page["text"]], []) for page in game.get("guide", [])]
    endings = [(e.term, _(": ").join(filter(None, [e.description, e.note]))) for e in rules.triggers.entries if e.note]
    moves = [(e.term, e.description) for e in rules.actions.entries if e.description not in ("", e.term)]
    printed = [(entry.term, entry.description) for entry in rules.effects.entries]
    changes = [(rule["title"], rule["about"]) for rule in game.get("house_rules", [])]
    changes += [
        (f"{upper_first(label_of(view, setting['name']))} = {setting['value']}", setting["description"] or "")
        for setting in game["settings"]
        if setting.get("is_changed")
    ]
    told_later = {about for _title, about in changes}
    aim = Page(_("The aim"), [text for text in rules.aim if text not in told_later], [] if written else endings)
    if written and written[0].title == aim.title:
        aim = aim._replace(paragraphs=written.pop(0).paragraphs)
    elif not written and not game.get("guide"):
        written = [Page(rules.actions.heading, [], moves), Page(rules.effects.heading, [], printed)]
    found = [aim, *written, Page(_("What is different in this game"), [], changes)]
    return [page for page in found if page.paragraphs or page.points]


def is_unread(view: View) -> bool:
    """Whether this is the person's first game of this game."""
    return view["game"]["title"] not in preferences.read_list(_READ)


def mark_read(view: View) -> None:
    preferences.add_to_list(_READ, view["game"]["title"])
