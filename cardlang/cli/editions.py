"""The versions of a game that `rules` and `print` are asked about, and their rule sheets."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cardlang.dsl.diagnostics import RequestError, refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import File, FileLoader
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block
from cardlang.dsl.rule_sheet.diff import Edition, differences
from cardlang.dsl.rule_sheet.full_sheet import full_sheet
from cardlang.dsl.rule_sheet.short_sheet import short_sheet
from cardlang.dsl.rule_sheet.statements import Steps
from cardlang.dsl.rule_sheet.vocabulary import speaking
from cardlang.dsl.syntax.declarations import Guide


def requested(options: Namespace) -> tuple[FileStack, Edition]:
    stack = FileStack(options.game, options.variants, FileLoader(scenarios=False))
    if stack.is_library:
        raise refusal(
            f"{stack.game.name} is a library of parts, so it has no rules of its own.", "Name a game that uses it."
        )
    edition = _edition(stack, options.players, dict(options.settings))
    # The guide describes the last file that adds to it, or else the game itself.
    guided = [line.file for line in edition.merged.presentation.in_force() if isinstance(line.node, Guide)]
    described = max([stack.game.root, *(file for file in guided if file.base)], key=stack.files.index)
    if options.settings or described.lineage() != stack.files:
        edition = edition._replace(base=_nearest(stack, described, edition.rules.players)[1])
    return stack, edition


def unchanged(stack: FileStack, edition: Edition, options: Namespace) -> tuple[FileStack, Edition] | None:
    """What `--diff` compares with, at the nearest player count. There is none if the game itself was asked for."""
    file = stack.game if options.variants or options.settings else stack.game.base
    return _nearest(stack, file, edition.rules.players) if file else None


def sheet_of(edition: Edition, *, in_full: bool = False) -> list[Block]:
    with _wording(edition):
        return full_sheet(Steps(edition.rules), edition.merged) if in_full else short_sheet(edition)


def changes_of(old: Edition | None, new: Edition, *, in_full: bool = False) -> list[Block]:
    if old is None:
        return [_("Nothing changes: this is the game itself. Add a house rule with --with, or a setting with --set.")]
    with _wording(new):
        return differences(old, new, in_full=in_full)


def _nearest(stack: FileStack, file: File, players: int) -> tuple[FileStack, Edition]:
    assert file.source.path
    base = FileStack(file.source.path, loader=stack.loader)
    refusals = []
    for count in sorted(base.player_counts, key=lambda count: abs(count - players)):
        try:
            return base, _edition(base, count, {})
        except RequestError as error:
            refusals.append(error)
    raise refusals[0]


def _edition(stack: FileStack, players: int | None, settings: Mapping[str, object]) -> Edition:
    rules = stack.rules(players, settings)
    return Edition(rules, MergedGame(stack.files, rules.players, settings))


@contextmanager
def _wording(edition: Edition) -> Iterator[None]:
    try:
        with speaking(edition.rules.phrasebook):
            yield
    except RecursionError:
        raise refusal("The parts of this game lie too deep inside one another to be put into words.") from None
