"""`cardlang list`: the bundled games and their variants."""

from __future__ import annotations

import shutil
import textwrap
from argparse import Namespace
from contextlib import suppress

from cardlang.cli.main import FINE
from cardlang.dsl import declarations as d
from cardlang.dsl.changes import Design
from cardlang.dsl.diagnostics import RequestError, listing
from cardlang.dsl.files import BUNDLED, SUFFIX, Shelf, bundled_names, fixed_text
from cardlang.dsl.load import Stack, spoken_range


def main(options: Namespace) -> int:
    shelf = Shelf(scenarios=False)
    stacks = [Stack(BUNDLED / (name + SUFFIX), shelf=shelf) for name in bundled_names()]
    games = sorted(
        (stack for stack in stacks if not stack.is_library), key=lambda s: (s.game.root.name, bool(s.game.base))
    )
    margin = max(len(stack.game.name) for stack in games) + 4
    width = max(60, min(100, shutil.get_terminal_size().columns))
    for stack in games:
        file = stack.game
        if not file.base and stack is not games[0]:
            print()
        name = ("  " if file.base else "") + file.name
        print(f"{name:{margin}}{fixed_text(file.header.title)}, {_players(stack)}")
        for about in (item for item in file.items if isinstance(item, d.About)):
            print(
                textwrap.fill(
                    fixed_text(about.text), width, initial_indent=" " * margin, subsequent_indent=" " * margin
                )
            )
    print("\nPlay one with: cardlang run NAME")
    return FINE


def _players(stack: Stack) -> str:
    """Without the counts that a `require` refuses."""
    allowed = []
    for count in stack.player_counts:
        with suppress(RequestError):
            allowed.append(Design(stack.files, count, {}).players)
    span = range(allowed[0], allowed[-1] + 1)
    return spoken_range(span) if len(allowed) == len(span) else f"{listing([str(count) for count in allowed])} players"
