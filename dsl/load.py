"""From a stack of files to checked rules, for one number of players."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.check.game import build
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, distinct, fault, listing, refusal
from cardlang.dsl.i18n import messages, phrasebook
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.loading import variant_blame
from cardlang.dsl.loading.budget import Budget, Overrun
from cardlang.dsl.loading.fault_collector import MOST_SHOWN, FaultCollector, gathered, tidied, too_many
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, File, FileLoader, fixed_text
from cardlang.dsl.loading.settings import Change, flatten
from cardlang.dsl.loading.variants import Attempt, MergedGame
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

USUAL_PLAYERS = 4


class Stopped(GameError):
    """Loading was cut short at a limit, so other player counts are not worth trying."""


class FileStack:
    """A game with the variants that were asked for."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        variants: Sequence[str | os.PathLike[str]] = (),
        shelf: FileLoader | None = None,
    ) -> None:
        self.shelf = shelf or FileLoader()
        self.game = self.shelf.open(game)
        self.files = self.shelf.stack(game, variants)
        self._range_line: tuple[d.PlayerRange, File] | None = None
        self._range_faults: list[Diagnostic] = []
        self.player_counts = self._player_counts()
        self._culprits: dict[variant_blame.Key, n.Node | None] = {}
        self._blame_budget = Budget()
        self.types: dict[n.Node, Type] | None = None  # where an editor wants each expression's type noted
        self._design: MergedGame  # of the latest attempt

    @property
    def is_library(self) -> bool:
        return isinstance(self.game.header, d.LibraryHeader)

    @property
    def scenarios(self) -> list[d.Scenario]:
        """Those of the game's own file. A base's scenarios test the base."""
        return [item for item in self.game.items if isinstance(item, d.Scenario)]

    def rules(self, players: int | None = None, settings: Mapping[str, object] | None = None) -> Rules:
        """Without `players`, the allowed number that is nearest to four."""
        if players is not None:
            return self._for_players(players, settings or {})
        refusals = []
        for count in sorted(self.player_counts, key=lambda count: abs(count - USUAL_PLAYERS)):
            try:
                return self._for_players(count, settings or {})
            except RequestError as error:
                refusals.append(error)
        raise refusals[0]

    def _for_players(self, players: int, settings: Mapping[str, object]) -> Rules:
        """In the current language. Checks and scenarios speak to the author, and keep to the original."""
        rules = self._build(players, settings)
        if messages.current() != messages.ENGLISH:
            from cardlang.dsl.loading.apply_translation import translate

            translate(rules, self._design)
        return rules

    def scenario_rules(self, scenario: d.Scenario, settings: Mapping[str, object] | None = None) -> Rules:
        own = {item.name.text: item for item in scenario.settings or []}
        try:
            return self._build(scenario.players.value, {**(settings or {}), **own}, [scenario])
        except RequestError as error:
            raise _at_scenario(error, scenario) from None

    def _build(
        self,
        players: int,
        settings: Mapping[str, object],
        scenarios: Sequence[d.Scenario] = (),
        budget: Budget | None = None,
        tried: Sequence[n.Named] = (),
    ) -> Rules:
        """`tried` are values for settings that are checked but not applied."""
        if players not in self.player_counts:
            # If these files cannot be played together at all, that is the thing to say.
            self.rules(None, settings)
            raise self._wrong_count(players)
        findings = FaultCollector(self.files)
        try:
            findings.note(GameError(*self._range_faults))
            attempt = Attempt(list(flatten(self.files)), findings, budget or Budget())
            rules = self._attempt(attempt, players, settings, scenarios, tried)
        except Overrun as overrun:
            raise Stopped(*distinct(findings.errors[:MOST_SHOWN]), overrun.diagnostic) from None
        if findings.errors:
            raise GameError(*distinct(self._blamed(findings.errors, attempt.changes, players, settings)))
        return rules

    def _attempt(
        self,
        attempt: Attempt,
        players: int,
        settings: Mapping[str, object],
        scenarios: Sequence[d.Scenario] = (),
        tried: Sequence[n.Named] = (),
    ) -> Rules:
        try:
            self._design = design = MergedGame(self.files, players, settings, attempt)
            for request in tried:
                with design.findings.collecting():
                    design.settings.try_out(request)
            return build(design, self.game, scenarios, self.types)
        except RecursionError:
            message = "Too many parts of this game depend on one another in a chain."
            raise Overrun(self.game.header.span, message, "Join some of them into one.") from None

    def _trial(
        self, kept: list[Change], players: int, settings: Mapping[str, object]
    ) -> tuple[Rules | None, list[Diagnostic]]:
        """The rules and the faults with only these changes."""
        declared = {change.node.name.text for change in kept if isinstance(change.node, d.Setting)}
        kept = [change for change in kept if not isinstance(change.node, d.Precondition)]
        attempt, rules = Attempt(kept, FaultCollector(self.files), self._blame_budget), None
        with suppress(RequestError):
            rules = self._attempt(attempt, players, {name: settings[name] for name in settings if name in declared})
        return rules, attempt.findings.errors

    def _blamed(
        self, errors: list[Diagnostic], changes: list[Change], players: int, settings: Mapping[str, object]
    ) -> list[Diagnostic]:
        """Moves each fault that a variant causes in another file to the variant's line."""

        def trial(kept: list[Change], players: int = players) -> set[variant_blame.Key]:
            return set(map(variant_blame.key, self._trial(kept, players, settings)[1]))

        victims = {file.source: file for file in self.files[:-1]}
        for file in victims.values():
            fresh = [
                e
                for e in errors
                if e.span and e.span.source is file.source and variant_blame.key(e) not in self._culprits
            ]
            fresh = [error for error in fresh if error not in file.faults and not _in_scenario(error, file)]
            if not fresh:
                continue
            self._culprits |= dict.fromkeys(map(variant_blame.key, fresh))
            with suppress(Overrun):
                found = {
                    key: change.node for key, change in variant_blame.culprits(fresh, file, changes, trial).items()
                }
                lineage = file.lineage()
                ranges = [counts for other in lineage if (counts := other.player_range)]
                # A variant's `players` line may take a game past the counts that it was made for.
                if self._range_line and ranges and players not in ranges[-1]:
                    usual = trial([change for change in changes if change.file in lineage], ranges[-1].start)
                    found = dict.fromkeys(set(map(variant_blame.key, fresh)) - usual, self._range_line[0]) | found
                self._culprits |= found
        kept = []
        moved: dict[n.Node, list[tuple[File, Diagnostic]]] = {}
        for error in distinct(errors):
            if error.span and (culprit := self._culprits.get(variant_blame.key(error))):
                moved.setdefault(culprit, []).append((victims[error.span.source], error))
            else:
                kept.append(error)
        return gathered(kept) + [tidied(variant_blame.moved(culprit, broken)) for culprit, broken in moved.items()]

    def culprit(
        self, fault: Diagnostic, players: int, settings: Mapping[str, object], has_it: Callable[[Rules], bool]
    ) -> Span | None:
        """The line of a later file without which this fault does not show, if there is one."""

        def trial(kept: list[Change]) -> set[variant_blame.Key]:
            rules, errors = self._trial(kept, players, settings)
            return {variant_blame.key(fault)} if rules and not errors and has_it(rules) else set()

        for file in self.files[:-1]:
            if fault.span and fault.span.source is file.source:
                with suppress(Overrun):
                    for change in variant_blame.culprits([fault], file, list(flatten(self.files)), trial).values():
                        return change.node.span
        return None

    def _wrong_count(self, players: int) -> RequestError:
        file = self._range_line[1] if self._range_line else self.files[0]
        from cardlang.dsl.loading.translation_lookup import phrasebook_of

        title, counts = phrasebook_of([file]).text(fixed_text(file.header.title)), players_in_words(self.player_counts)
        message = _("{game} is for {counts}, not {players}.", game=title, counts=counts, players=players)
        return refusal(message, self._elsewhere(players))

    def _player_counts(self) -> range:
        """A fault here is kept for later, to be told with the others."""
        counts = range(USUAL_PLAYERS, USUAL_PLAYERS + 1)
        for file in self.files:
            lines = [item for item in file.items if isinstance(item, d.PlayerRange)]
            for line in lines[:2]:
                try:
                    counts, self._range_line = _checked_range(file, line, lines[0]), (line, file)
                except GameError as error:
                    self._range_faults += error.diagnostics
        is_unreadable = any(file.faults for file in self.files)
        if not (self._range_line or self._range_faults or self.is_library or is_unreadable):
            message, hint = "This game does not say how many can play.", "Add a line such as `players 2 to 4`."
            self._range_faults.append(Diagnostic(self.game.root.header.span, message, hint))
        return counts

    def _elsewhere(self, players: int) -> str:
        """Names the variants, bundled or beside the game, that are made for this many players."""
        folders = [BUNDLED] + ([self.game.source.path.parent] if self.game.source.path else [])
        names = set()
        for path in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))[: limits.FILES]):
            with suppress(GameError):
                file = FileLoader(scenarios=False).open(path)
                if file.root.name == self.game.root.name and players in (file.player_range or ()):
                    names.add(file.name)
        return (
            _("For {players}, play {games}.", players=players, games=phrasebook.listing(sorted(names))) if names else ""
        )


def _in_scenario(error: Diagnostic, file: File) -> bool:
    start = error.span.start if error.span else 0
    return isinstance(next((item for item in reversed(file.items) if item.span.start <= start), None), d.Scenario)


def _at_scenario(error: RequestError, scenario: d.Scenario) -> GameError:
    hint = "Give the scenario a number of players and settings that the game allows."
    return GameError(*(item._replace(span=scenario.players.span, hint=hint) for item in error.diagnostics))


def _checked_range(file: File, node: d.PlayerRange, first: d.PlayerRange) -> range:
    counts = file.player_range
    if isinstance(file.header, d.LibraryHeader):
        raise fault(node.span, "A library does not say how many can play.", "Leave that to the games that use it.")
    if node is not first:
        raise fault(
            node.span,
            "This file already says how many can play.",
            "Keep one line, such as `players 2 to 4`.",
            [(first.span, "It says so here.")],
        )
    if not counts or counts.start < 1 or counts[-1] > limits.PLAYERS:
        raise fault(
            node.span,
            f"A game is for 1 to {limits.PLAYERS} players, with the smaller number first.",
            "Write a line such as `players 2 to 4`.",
        )
    return counts


def spoken_range(counts: range) -> str:
    if len(counts) > 1:
        return f"{counts.start} to {counts[-1]} players"
    return f"{counts.start} player" + ("" if counts.start == 1 else "s")


def players_in_words(counts: range) -> str:
    """`spoken_range`, in the current language."""
    if len(counts) > 1:
        return _("{least} to {most} players", least=counts.start, most=counts[-1])
    return _n(counts.start, "{n} player", "{n} players")


def examine(
    stack: FileStack, players: int | None, settings: Mapping[str, object]
) -> tuple[list[Rules], list[Diagnostic]]:
    """The rules at every player count that loads, and all that is wrong at any of them or in a scenario."""
    # Only `check` pays for reading the warnings' code.
    from cardlang.dsl.lint.warnings import warnings

    loaded: list[Rules] = []
    found: dict[variant_blame.Key, tuple[Diagnostic, list[int]]] = {}
    refusals: list[RequestError] = []
    counts = list(stack.player_counts) if players is None else [players]
    shared = Budget(steps=limits.STEPS * 3 // 2)
    # Limits are passed soonest at the two ends of the range.
    for count in [counts[-1], *counts[:-1]]:
        try:
            loaded.append(stack._build(count, settings, budget=Budget(shared)))
            diagnostics: Sequence[Diagnostic] = loaded[-1].warnings
        except RequestError as error:
            refusals.append(error)
            continue
        except Stopped as error:
            return [], list(error.diagnostics)
        except GameError as error:
            diagnostics = error.diagnostics
        for key, diagnostic in {variant_blame.key(item): item for item in diagnostics}.items():
            found.setdefault(key, (diagnostic, []))[1].append(count)
    loaded.sort(key=lambda rules: rules.players)
    # Scenarios are written for the file as it stands, not for whatever is added to it.
    is_as_written = not settings and stack.files == stack.game.lineage()
    if len(refusals) == len(counts):
        return [], _never_starts(stack, refusals[0], is_as_written and players is None)
    report = [_at_counts(diagnostic, at, len(counts) - len(refusals)) for diagnostic, at in found.values()]
    if is_as_written:
        report += [error for error in _scenario_faults(stack, shared) if variant_blame.key(error) not in found]
    if not any(diagnostic.severity == "error" for diagnostic in report):
        every_count = loaded if players is None and not settings else []
        report += map(tidied, islice(warnings(stack.files, stack.game, every_count), MOST_SHOWN + 1))
        report += map(tidied, _card_warnings(stack, loaded, settings))
    return loaded, _capped(report)


def _card_warnings(stack: FileStack, loaded: list[Rules], settings: Mapping[str, object]) -> list[Diagnostic]:
    """One that a variant causes in another file is moved to the variant's line."""
    from cardlang.dsl.lint.warnings import card_warnings

    def trial(players: int, kept: list[Change]) -> set[variant_blame.Key]:
        rules, errors = stack._trial(kept, players, settings)
        return set(map(variant_blame.key, card_warnings(rules))) if rules and not errors else set()

    found: dict[Span | None, Diagnostic] = {}
    # The fewest and the most players are enough, unless a change depends on how many there are.
    changes = list(flatten(stack.files))
    for rules in loaded if any(change.guards for change in changes) else loaded[:1] + loaded[1:][-1:]:
        fresh = [warning for warning in card_warnings(rules) if warning.span not in found][: MOST_SHOWN + 1]
        culprits: dict[variant_blame.Key, Change] = {}
        for file in stack.files[:-1]:
            if inside := [warning for warning in fresh if warning.span and warning.span.source is file.source]:
                with suppress(Overrun):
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


def _scenario_faults(stack: FileStack, shared: Budget) -> list[Diagnostic]:
    """Scenarios that get the same cards, zones and parts are checked together, since a file may have thousands."""
    shaping = _shaping_names(stack) if any(scenario.settings for scenario in stack.scenarios) else set()
    groups: dict[tuple[int, tuple[str, ...]], list[d.Scenario]] = {}
    for scenario in stack.scenarios:
        applied = tuple(item.span.text for item in scenario.settings or [] if item.name.text in shaping)
        groups.setdefault((scenario.players.value, applied), []).append(scenario)
    errors: dict[variant_blame.Key, Diagnostic] = {}
    repeated = Budget(shared)
    for (players, applied), group in groups.items():
        own = {item.name.text: item for item in group[0].settings or [] if item.name.text in shaping}
        tried = [item for scenario in group for item in scenario.settings or [] if item.name.text not in shaping]
        found: Sequence[Diagnostic] = ()
        try:
            if players in stack.player_counts:
                stack._build(players, own, group, repeated if applied else Budget(shared), tried)
            elif stack._range_line:
                raise refusal(f"This game is for {spoken_range(stack.player_counts)}, not {players}.")
        except RequestError as error:
            found = [item for scenario in group[:MOST_SHOWN] for item in _at_scenario(error, scenario).diagnostics]
        except Stopped as error:
            return [*errors.values(), *error.diagnostics]
        except GameError as error:
            found = error.diagnostics
        errors |= {variant_blame.key(item): item for item in found}
        if len(errors) > MOST_SHOWN:
            break
    return list(errors.values())


def _shaping_names(stack: FileStack) -> set[str]:
    """The names that are read before play, or in a pattern of cards."""
    changes = list(flatten(stack.files))
    card_types = {change.node.name.text for change in changes if isinstance(change.node, d.Cards)}
    read: list[object] = list({condition: None for change in changes for condition, _ in change.guards})
    for change in changes:
        node = change.node.declaration if isinstance(change.node, d.Replace) else change.node
        if isinstance(node, d.Setting) or (isinstance(node, d.SetConstant) and isinstance(node.target, n.Name)):
            read.append(node.value)
        elif isinstance(node, d.Define | d.Phase | d.Action | d.Rule | d.Trigger | d.Hook | d.Scenario):
            read += [part for part in n.walk(node) if isinstance(part, n.Call) and part.callee.span.text in card_types]
        else:
            read.append(node)
    return {part.text for part in n.walk(read) if isinstance(part, n.Name)}


def _capped(report: list[Diagnostic]) -> list[Diagnostic]:
    """In file order. Errors are the last to be left out."""
    placed = sorted((item for item in report if item.span), key=lambda item: item.severity != "error")
    if len(placed) <= MOST_SHOWN:
        return distinct(placed) + distinct(item for item in report if not item.span)
    last = too_many().diagnostic
    if placed[MOST_SHOWN].severity != "error":
        last = last._replace(message="There are more warnings than these.", severity="warning")
    return [*distinct(placed[:MOST_SHOWN]), last]


def _at_counts(diagnostic: Diagnostic, counts: list[int], tried: int) -> Diagnostic:
    if len(counts) == tried:
        return diagnostic
    return diagnostic._replace(
        message=f"{diagnostic.message} (With {listing([str(c) for c in sorted(counts)])} players.)"
    )
