"""`cardlang list`: the bundled games and their variants."""

from __future__ import annotations

import textwrap
from argparse import Namespace

from cardlang.cli.main import EXIT_OK
from cardlang.cli.streams import output_width
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import listing
from cardlang.dsl.load import FileStack, players_in_words
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, FileLoader, bundled_names
from cardlang.dsl.loading.translation_lookup import title_and_about
from cardlang.dsl.rule_sheet.language.chinese import typeset
from cardlang.dsl.rule_sheet.printing import wrapped


def main(options: Namespace) -> int:
    loader = FileLoader(scenarios=False)
    stacks = [FileStack(BUNDLED / (name + SUFFIX), loader=loader) for name in bundled_names()]
    games = sorted(
        (stack for stack in stacks if not stack.is_library), key=lambda s: (s.game.root.name, bool(s.game.base))
    )
    margin = max(len(stack.game.name) for stack in games) + 4
    width = output_width(at_least=60)
    for stack in games:
        file = stack.game
        if not file.base and stack is not games[0]:
            print()
        name = ("  " if file.base else "") + file.name
        title, about = title_and_about(file)
        print(name.ljust(margin) + typeset(_("{game}, {counts}", game=title, counts=_players(stack))))
        wrap = textwrap.wrap if messages.current() == messages.ENGLISH else wrapped
        for line in wrap(about, width - margin):
            print(" " * margin + line)
    print("\n" + _("Play one with: cardlang run NAME"))
    return EXIT_OK


def _players(stack: FileStack) -> str:
    """Describes the player counts, leaving out those that a `require` refuses."""
    allowed = [game.players for game in stack.merged_games()]
    span = range(allowed[0], allowed[-1] + 1)
    if len(allowed) == len(span):
        return players_in_words(span)
    return _("{counts} players", counts=listing([str(count) for count in allowed]))
