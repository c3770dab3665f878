"""`cardlang print`: a page with the rule sheet and the cards, to print and cut out."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from cardlang.cli import editions, output_files
from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.source import printable
from cardlang.dsl.spreadsheet_warnings import spreadsheet_warnings
from cardlang.interpreter.engine.authoring import outline_of
from cardlang.printout import cards
from cardlang.printout.document import document
from cardlang.web import pictures


def main(options: Namespace) -> int:
    out: Path = options.out
    if out.suffix.lower() not in (".html", ".htm"):
        hint = _("For a PDF, open the page in a browser, print it, and choose to save it as a PDF.")
        raise refusal(
            _("The name after --out must end in .html, which {path} does not.", path=printable(str(out))), hint
        )
    stack, edition = editions.requested(options)
    output_files.check([out], [one.path for file in stack.files for one in file.sources if one.path])
    game = outline_of(edition.rules)
    deck = cards.deck_of(game, pictures.folders_of(stack))
    if options.diff or options.since:
        old_stack, old = editions.earlier(stack, edition, options) or (stack, None)
        old_deck = cards.deck_of(outline_of(old.rules), pictures.folders_of(old_stack)) if old else deck
        rule_sheet, deck = editions.changes_of(old, edition), cards.added(old_deck, deck)
    else:
        rule_sheet = editions.short_sheet_of(stack, edition)
    page = document(game, rule_sheet, deck, has_backs=options.backs).encode()
    if not output_files.write(out, lambda: [page]):
        return EXIT_FAULT
    # A slip on a card is cheaper to hear of before it is on paper.
    for slip in [*spreadsheet_warnings(stack), *edition.rules.presentation.misprints]:
        print_error(slip.render())
    for warning in _warnings(deck):
        print_error(f"warning: {warning}")
    print(_summary(printable(str(out)), deck.copies.total()))
    return EXIT_OK


def _warnings(deck: cards.Deck) -> Iterator[str]:
    for name in deck.unread_pictures:
        yield _(
            "The picture `{name}` is left out. It must be a PNG, JPEG, GIF, WebP or AVIF file of at most {size} MB, "
            "in the game's folder or below.",
            name=name,
            size=pictures.LARGEST >> 20,
        )
    for card in filter(cards.is_too_full, deck.copies):
        yield _("The text of `{card}` may not fit its card, even in the smallest type.", card=card.look.label)


def _summary(path: str, count: int) -> str:
    if not count:
        return _("{path} has only the rules, since there is no card to print. Open it in a browser.", path=path)
    return _(
        "{path} has the rules, and {cards} on {sheets}. Open it in a browser, and print it.",
        path=path,
        cards=_n(count, "a card", "{n} cards"),
        sheets=_n(math.ceil(count / cards.PER_SHEET), "one sheet", "{n} sheets"),
    )
