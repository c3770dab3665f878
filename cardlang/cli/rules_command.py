"""`cardlang rules`: a rule sheet, or just what the house rules change."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Mapping

from cardlang.cli.error_output import print_styled, supports_styles
from cardlang.cli.main import EXIT_OK
from cardlang.cli.streams import output_width
from cardlang.dsl.diagnostics import RequestError, refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block
from cardlang.dsl.rule_sheet.diff import Edition, differences
from cardlang.dsl.rule_sheet.full_sheet import sheet
from cardlang.dsl.rule_sheet.printing import NARROWEST, as_markdown, for_terminal
from cardlang.dsl.rule_sheet.statements import Steps
from cardlang.dsl.rule_sheet.vocabulary import speaking


def main(options: Namespace) -> int:
    stack = FileStack(options.game, options.variants, FileLoader(scenarios=False))
    if stack.is_library:
        raise refusal(
            f"{stack.game.name} is a library of parts, so it has no rules of its own.", "Name a game that uses it."
        )
    edition = _edition(stack, options.players, dict(options.settings))
    try:
        with speaking(edition.rules.phrasebook):
            blocks = _changes(stack, edition, options) if options.diff else sheet(Steps(edition.rules), edition.merged)
    except RecursionError:
        raise refusal("The parts of this game lie too deep inside one another to be put into words.") from None
    width = output_width(at_least=NARROWEST)
    if options.markdown:
        print(as_markdown(blocks))
    elif supports_styles(sys.stdout):
        print_styled(for_terminal(blocks, width, styled=True), sys.stdout)
    else:
        print(for_terminal(blocks, width, styled=False))
    return EXIT_OK


def _edition(stack: FileStack, players: int | None, settings: Mapping[str, object]) -> Edition:
    rules = stack.rules(players, settings)
    return Edition(rules, MergedGame(stack.files, rules.players, settings))


def _changes(stack: FileStack, edition: Edition, options: Namespace) -> list[Block]:
    file = stack.game if options.variants or options.settings else stack.game.base
    if file is None:
        return [_("Nothing changes: this is the game itself. Add a house rule with --with, or a setting with --set.")]
    assert file.source.path
    base = FileStack(file.source.path, loader=stack.loader)
    refusals = []
    for players in sorted(base.player_counts, key=lambda count: abs(count - edition.rules.players)):
        try:
            return differences(_edition(base, players, {}), edition)
        except RequestError as error:
            refusals.append(error)
    raise refusals[0]
