"""The versions of a game that `rules` and `print` are asked about, and their rule sheets."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from cardlang.dsl.diagnostics import RequestError, refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import File, FileLoader
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block
from cardlang.dsl.rule_sheet.diff import Edition, differences
from cardlang.dsl.rule_sheet.full_sheet import full_sheet
from cardlang.dsl.rule_sheet.language.vocabulary import speaking
from cardlang.dsl.rule_sheet.short_sheet import short_sheet
from cardlang.dsl.rule_sheet.steps.statements import Steps


def requested(options: Namespace) -> tuple[FileStack, Edition]:
    stack = _stack_of(options.game, options.variants, FileLoader(scenarios=False))
    return stack, _edition(stack, options.players, dict(options.settings))


def earlier(stack: FileStack, edition: Edition, options: Namespace) -> tuple[FileStack, Edition] | None:
    """What `--since` or `--diff` compares with, at the nearest player count. For the game itself, `--diff` has none."""
    if options.since:
        return _nearest(_stack_of(options.since, [], stack.loader), edition.rules.players)
    file = stack.game if options.variants or options.settings else stack.game.base
    return _nearest(_alone(file, stack.loader), edition.rules.players) if file else None


def short_sheet_of(stack: FileStack, edition: Edition) -> list[Block]:
    guided = edition.merged.guided_file
    if edition.merged.settings.requested or guided.lineage() != stack.files:
        edition = edition._replace(base=_nearest(_alone(guided, stack.loader), edition.rules.players)[1])
    with _wording(edition):
        return short_sheet(edition)


def full_sheet_of(edition: Edition) -> list[Block]:
    with _wording(edition):
        return full_sheet(Steps(edition.rules), edition.merged)


def changes_of(old: Edition | None, new: Edition, *, in_full: bool = False) -> list[Block]:
    if old is None:
        advice = _("Add a house rule with --with or a setting with --set, or name an earlier copy with --since.")
        return [_("Nothing changes: this is the game itself."), advice]
    with _wording(new):
        return differences(old, new, in_full=in_full)


def _stack_of(game: str, variants: Sequence[str], loader: FileLoader) -> FileStack:
    stack = FileStack(game, variants, loader)
    if stack.is_library:
        raise refusal(
            f"{stack.game.name} is a library of parts, so it has no rules of its own.", "Name a game that uses it."
        )
    return stack


def _alone(file: File, loader: FileLoader) -> FileStack:
    assert file.source.path
    return FileStack(file.source.path, loader=loader)


def _nearest(base: FileStack, players: int) -> tuple[FileStack, Edition]:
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
