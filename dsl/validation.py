"""Finds every error and warning of a game, at each player count and in its scenarios, for `check` and editors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, distinct, listing, refusal
from cardlang.dsl.i18n import messages
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.warnings import card_warnings, warnings
from cardlang.dsl.load import FileStack, LoadAborted, moved_to_scenario, players_in_words
from cardlang.dsl.loading import variant_blame
from cardlang.dsl.loading.budget import Budget, LimitExceeded
from cardlang.dsl.loading.changes import Change, flatten
from cardlang.dsl.loading.fault_collector import MOST_SHOWN, for_display, too_many_faults
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


def validate(
    stack: FileStack, players: int | None, settings: Mapping[str, object]
) -> tuple[list[Rules], list[Diagnostic]]:
    """Returns the rules for each player count that loads, and the diagnostics of all counts and scenarios."""
    loaded: list[Rules] = []
    found: dict[variant_blame.Key, tuple[Diagnostic, list[int]]] = {}
    refusals: list[RequestError] = []
    counts = list(stack.player_counts) if players is None else [players]
    shared = Budget(steps=limits.STEPS * 3 // 2)
    # The largest and smallest counts go first, since they are the likeliest to exceed a limit.
    for count in [counts[-1], *counts[:-1]]:
        try:
            loaded.append(stack.build_rules(count, settings, budget=Budget(shared)))
            diagnostics: Sequence[Diagnostic] = [*loaded[-1].warnings, *stack.sheet_warnings]
        except RequestError as error:
            refusals.append(error)
            continue
        except LoadAborted as error:
            return [], list(error.diagnostics)
        except GameError as error:
            diagnostics = error.diagnostics
        for key, diagnostic in {variant_blame.key(item): item for item in diagnostics}.items():
            found.setdefault(key, (diagnostic, []))[1].append(count)
    loaded.sort(key=lambda rules: rules.players)
    # Scenarios are checked only without added variants or settings, since they were not written for those.
    is_as_written = not settings and stack.files == stack.game.lineage()
    if len(refusals) == len(counts):
        return [], _never_starts(stack, refusals[0], is_as_written and players is None)
    report = [_at_counts(diagnostic, at, len(counts) - len(refusals)) for diagnostic, at in found.values()]
    if is_as_written:
        report += [error for error in _scenario_errors(stack, shared) if variant_blame.key(error) not in found]
    if not any(diagnostic.severity == "error" for diagnostic in report):
        every_count = loaded if players is None and not settings else []
        report += map(for_display, islice(warnings(stack.files, stack.game, every_count), MOST_SHOWN + 1))
        report += map(for_display, _card_warnings(stack, loaded, settings))
    return loaded, _capped(report)


def _card_warnings(stack: FileStack, loaded: list[Rules], settings: Mapping[str, object]) -> list[Diagnostic]:
    """Warnings about cards. One that a variant causes in another file is moved to the variant's line."""

    def trial(players: int, kept: list[Change]) -> set[variant_blame.Key]:
        rules, errors = stack.try_changes(kept, players, settings)
        return set(map(variant_blame.key, card_warnings(rules))) if rules and not errors else set()

    found: dict[Span | None, Diagnostic] = {}
    # The fewest and the most players are enough, unless a change depends on how many there are.
    changes = list(flatten(stack.files))
    for rules in loaded if any(change.guards for change in changes) else loaded[:1] + loaded[1:][-1:]:
        fresh = [warning for warning in card_warnings(rules) if warning.span not in found][: MOST_SHOWN + 1]
        culprits: dict[variant_blame.Key, Change] = {}
        for file in stack.files[:-1]:
            if inside := [warning for warning in fresh if warning.span and warning.span.source in file.sources]:
                with suppress(LimitExceeded):
                    culprits |= variant_blame.culprits(inside, file, changes, partial(trial, rules.players))
        for warning in fresh:
            culprit = culprits.get(variant_blame.key(warning))
            found[warning.span] = _caused_by(culprit.node, warning) if culprit else warning
    return list(found.values())


def _caused_by(culprit: n.Node, warning: Diagnostic) -> Diagnostic:
    assert warning.span
    source, start, end = culprit.span
    inside = [span for span, _words in warning.related if span.source is source and start <= span.start < end]
    related = [(span, words) for span, words in warning.related if span not in inside[:1]]
    return warning._replace(
        span=inside[0] if inside else culprit.span,
        message=f"With this line, a line of {Path(warning.span.source.name).stem} goes wrong.",
        related=((warning.span, warning.message), *related),
    )


def _never_starts(stack: FileStack, error: RequestError, is_files_fault: bool) -> list[Diagnostic]:
    if unreadable := [found for file in stack.files for found in file.faults]:
        return _capped(unreadable)
    (reason,) = error.diagnostics
    if not is_files_fault or not reason.related:
        raise error
    message = f"This game can never start: {reason.message.rstrip('.')}."
    hint = "Change the setting or the requirement, so that some number of players meets it."
    return [Diagnostic(reason.related[0][0], message, hint, related=reason.related[1:])]


def _scenario_errors(stack: FileStack, shared: Budget) -> list[Diagnostic]:
    """Scenarios that get the same cards, zones and parts are checked together, since a file may have thousands."""
    structural = _structural_names(stack) if any(scenario.settings for scenario in stack.scenarios) else set()
    groups: dict[tuple[int, tuple[str, ...]], list[d.Scenario]] = {}
    for scenario in stack.scenarios:
        applied = tuple(item.span.text for item in scenario.settings or [] if item.name.text in structural)
        groups.setdefault((scenario.players.value, applied), []).append(scenario)
    errors: dict[variant_blame.Key, Diagnostic] = {}
    repeated = Budget(shared)
    for (players, applied), group in groups.items():
        own = {item.name.text: item for item in group[0].settings or [] if item.name.text in structural}
        checked_only = [
            item for scenario in group for item in scenario.settings or [] if item.name.text not in structural
        ]
        found: Sequence[Diagnostic] = ()
        try:
            if players in stack.player_counts:
                stack.build_rules(players, own, group, repeated if applied else Budget(shared), checked_only)
            elif stack.range_line:
                with messages.using(messages.ENGLISH):
                    raise refusal(f"This game is for {players_in_words(stack.player_counts)}, not {players}.")
        except RequestError as error:
            found = [item for scenario in group[:MOST_SHOWN] for item in moved_to_scenario(error, scenario).diagnostics]
        except LoadAborted as error:
            return [*errors.values(), *error.diagnostics]
        except GameError as error:
            found = error.diagnostics
        errors |= {variant_blame.key(item): item for item in found}
        if len(errors) > MOST_SHOWN:
            break
    return list(errors.values())


def _structural_names(stack: FileStack) -> set[str]:
    """The names that can change which cards, zones and parts exist: those read before play or in a card pattern."""
    changes = list(flatten(stack.files))
    card_types = {change.node.name.text for change in changes if isinstance(change.node, d.Cards)}
    read: list[object] = list({condition: None for change in changes for condition, _ in change.guards})
    for change in changes:
        node = d.unwrap_replace(change.node)
        if isinstance(node, d.Setting) or (isinstance(node, d.SetConstant) and isinstance(node.target, n.Name)):
            read.append(node.value)
        elif isinstance(node, d.Define | d.Phase | d.Action | d.Rule | d.Trigger | d.Hook | d.Scenario):
            read += [part for part in n.walk(node) if isinstance(part, n.Call) and part.callee.span.text in card_types]
        else:
            read.append(node)
    return {part.text for part in n.walk(read) if isinstance(part, n.Name)}


def _capped(report: list[Diagnostic]) -> list[Diagnostic]:
    """Sorts diagnostics into file order and limits their number. Warnings are dropped before errors."""
    placed = sorted((item for item in report if item.span), key=lambda item: item.severity != "error")
    if len(placed) <= MOST_SHOWN:
        return distinct(placed) + distinct(item for item in report if not item.span)
    last = too_many_faults().diagnostic
    if placed[MOST_SHOWN].severity != "error":
        last = last._replace(message="There are more warnings than these.", severity="warning")
    return [*distinct(placed[:MOST_SHOWN]), last]


def _at_counts(diagnostic: Diagnostic, counts: list[int], total: int) -> Diagnostic:
    if len(counts) == total:
        return diagnostic
    players = listing([str(count) for count in sorted(counts)])
    return diagnostic._replace(message=f"{diagnostic.message} (With {players} players.)")
