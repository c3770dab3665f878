"""What there is to look up at any prompt: the whole table, the cards and the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import View
from cardlang.plain import table_text
from cardlang.plain.console import Word, labelled, say
from cardlang.presenter import reference
from cardlang.presenter.aids import guide
from cardlang.presenter.faces import looks_of


def words(view: Callable[[], View]) -> dict[str, Word]:
    return {
        "table": Word(_("describe the whole table"), lambda: say(*whole_table(view()))),
        "cards": Word(_("list the game's cards, and what is on them"), lambda: say(*_cards(view()))),
        "rules": Word(_("read the rules"), lambda: say(*_rules(view()))),
    }


def whole_table(view: View) -> list[str]:
    return [*table_text.TableText(view).lines(in_full=True), *table_text.offers(view)]


def how_to_play(view: View) -> Iterator[str]:
    for page in guide.pages(view):
        yield from [page.title, *page.paragraphs, *(labelled(*point) for point in page.points), ""]


def _cards(view: View) -> Iterator[str]:
    if not view["game"]["faces"]:
        yield _("This game has no cards.")
    looks = looks_of(view["game"])
    for face in view["game"]["faces"]:
        card = reference.details(view, face)
        facts = [card.copies]
        for label, value in card.columns:
            if not isinstance(value, str):
                value = _(", ").join(_("{result} for {key}", key=key, result=result) for key, result in value)
            facts.append(f"{label} {value}")
        look = looks.of(face)
        facts += [text for text in (look.text, look.footer) if not any(text in fact for fact in facts)]
        yield labelled(face["label"], _("; ").join(facts))


def _rules(view: View) -> Iterator[str]:
    rules = reference.rules(view)
    yield from [*table_text.title(view), *rules.aim]
    for heading, entries in (rules.triggers, rules.phases, rules.actions, rules.effects, rules.rules, rules.settings):
        meanings = [(entry.term, _("; ").join(filter(None, [entry.description, entry.note]))) for entry in entries]
        if lines := [labelled(term, meaning) for term, meaning in meanings if meaning]:
            yield from ["", heading, *lines]
