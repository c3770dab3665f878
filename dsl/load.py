"""Loads a game: merges its stack of files and checks the result, which gives the rules for one player count."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from cardlang.dsl import limits
from cardlang.dsl.check.game import build
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, distinct, fault, refusal
from cardlang.dsl.i18n import messages, phrasebook
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.loading import variant_blame
from cardlang.dsl.loading.budget import Budget, LimitExceeded
from cardlang.dsl.loading.changes import Change, flatten
from cardlang.dsl.loading.fault_collector import MOST_SHOWN, FaultCollector, for_display, merge_undeclared
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, File, FileLoader, literal_text
from cardlang.dsl.loading.translation_lookup import phrasebook_of
from cardlang.dsl.loading.variants import Attempt, MergedGame
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

USUAL_PLAYERS = 4


class LoadAborted(GameError):
    """Loading stopped at a limit, so other player counts are not worth trying."""


class FileStack:
    """The files of a game and of the variants that were asked for, in the order in which they apply."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        variants: Sequence[str | os.PathLike[str]] = (),
        loader: FileLoader | None = None,
    ) -> None:
        self.loader = loader or FileLoader()
        self.game = self.loader.open(game)
        self.files = self.loader.stack(game, variants)
        self.range_line: tuple[d.PlayerRange, File] | None = None
        self._range_faults: list[Diagnostic] = []
        self.player_counts = self._player_counts()
        self._culprits: dict[variant_blame.Key, n.Node | None] = {}
        self._blame_budget = Budget()
        self.types: dict[n.Node, Type] | None = None  # An editor sets this to collect each expression's type.
        self._merged: MergedGame  # This is the result of the latest attempt to load.

    @property
    def is_library(self) -> bool:
        return isinstance(self.game.header, d.LibraryHeader)

    @property
    def scenarios(self) -> list[d.Scenario]:
        """The scenarios of the game's own file. Those of its base are left out, since they test the base."""
        return [item for item in self.game.items if isinstance(item, d.Scenario)]

    @property
    def sheet_warnings(self) -> list[Diagnostic]:
        return [for_display(warning) for file in self.files for warning in file.sheet_warnings]

    def rules(self, players: int | None = None, settings: Mapping[str, object] | None = None) -> Rules:
        """Loads the rules. Without `players`, it takes the allowed player count that is nearest to four."""
        if players is not None:
            return self._translated_rules(players, settings or {})
        refusals = []
        for count in sorted(self.player_counts, key=lambda count: abs(count - USUAL_PLAYERS)):
            try:
                return self._translated_rules(count, settings or {})
            except RequestError as error:
                refusals.append(error)
        raise refusals[0]

    def merged_games(self) -> Iterator[MergedGame]:
        """Merges the files, without checking them, for each player count that no `require` refuses."""
        for players in self.player_counts:
            with suppress(RequestError):
                yield MergedGame(self.files, players, {})

    def _translated_rules(self, players: int, settings: Mapping[str, object]) -> Rules:
        """Only rules for play are translated. Checks and scenarios are for the author, so they are not."""
        rules = self.build_rules(players, settings)
        if messages.current() != messages.ENGLISH:
            from cardlang.dsl.loading.apply_translation import translate

            translate(rules, self._merged)
        return rules

    def scenario_rules(self, scenario: d.Scenario, settings: Mapping[str, object] | None = None) -> Rules:
        own = {item.name.text: item for item in scenario.settings or []}
        try:
            return self.build_rules(scenario.players.value, {**(settings or {}), **own}, [scenario])
        except RequestError as error:
            raise moved_to_scenario(error, scenario) from None

    def build_rules(
        self,
        players: int,
        settings: Mapping[str, object],
        scenarios: Sequence[d.Scenario] = (),
        budget: Budget | None = None,
        checked_only: Sequence[n.Named] = (),
    ) -> Rules:
        """Loads the rules, untranslated. `checked_only` holds values for settings that are checked but not applied."""
        if players not in self.player_counts:
            # If these files do not load at any player count, that fault is reported instead.
            self.rules(None, settings)
            raise self._player_count_error(players)
        faults = FaultCollector(self.files)
        try:
            faults.note(GameError(*self._range_faults))
            attempt = Attempt(list(flatten(self.files)), faults, budget or Budget())
            rules = self._merge_and_check(attempt, players, settings, scenarios, checked_only)
        except LimitExceeded as overrun:
            raise LoadAborted(*distinct(faults.errors[:MOST_SHOWN]), overrun.diagnostic) from None
        if faults.errors:
            errors = self._blame_variants(faults.errors, attempt.changes, players, settings)
            # A cell that turns a column of numbers into text is often the cause of the errors.
            raise GameError(*distinct(errors), *self.sheet_warnings)
        return rules

    def _merge_and_check(
        self,
        attempt: Attempt,
        players: int,
        settings: Mapping[str, object],
        scenarios: Sequence[d.Scenario] = (),
        checked_only: Sequence[n.Named] = (),
    ) -> Rules:
        try:
            self._merged = merged = MergedGame(self.files, players, settings, attempt)
            for request in checked_only:
                with merged.faults.collecting():
                    merged.settings.check_value(request)
            return build(merged, self.game, scenarios, self.types)
        except RecursionError:
            message = "Too many parts of this game depend on one another in a chain."
            raise LimitExceeded(self.game.header.span, message, "Join some of them into one.") from None

    def try_changes(
        self, kept: list[Change], players: int, settings: Mapping[str, object]
    ) -> tuple[Rules | None, list[Diagnostic]]:
        """Loads the game with only the changes in `kept`, and returns its rules and its errors."""
        declared = {change.node.name.text for change in kept if isinstance(change.node, d.Setting)}
        kept = [change for change in kept if not isinstance(change.node, d.Precondition)]
        attempt, rules = Attempt(kept, FaultCollector(self.files), self._blame_budget), None
        with suppress(RequestError):
            rules = self._merge_and_check(
                attempt, players, {name: settings[name] for name in settings if name in declared}
            )
        return rules, attempt.faults.errors

    def _blame_variants(
        self, errors: list[Diagnostic], changes: list[Change], players: int, settings: Mapping[str, object]
    ) -> list[Diagnostic]:
        """Moves each fault that a variant causes in another file to the variant's line."""

        def trial(kept: list[Change], players: int = players) -> set[variant_blame.Key]:
            return set(map(variant_blame.key, self.try_changes(kept, players, settings)[1]))

        base_files = {source: file for file in self.files[:-1] for source in file.sources}
        for file in self.files[:-1]:
            fresh = [
                e
                for e in errors
                if e.span and e.span.source in file.sources and variant_blame.key(e) not in self._culprits
            ]
            fresh = [error for error in fresh if error not in file.faults and not _in_scenario(error, file)]
            if not fresh:
                continue
            self._culprits |= dict.fromkeys(map(variant_blame.key, fresh))
            with suppress(LimitExceeded):
                found = {
                    key: change.node for key, change in variant_blame.culprits(fresh, file, changes, trial).items()
                }
                lineage = file.lineage()
                ranges = [counts for other in lineage if (counts := other.player_range)]
                # A variant's `players` line may take a game past the counts that it was made for.
                if self.range_line and ranges and players not in ranges[-1]:
                    usual = trial([change for change in changes if change.file in lineage], ranges[-1].start)
                    found = dict.fromkeys(set(map(variant_blame.key, fresh)) - usual, self.range_line[0]) | found
                self._culprits |= found
        kept = []
        moved: dict[n.Node, list[tuple[File, Diagnostic]]] = {}
        for error in distinct(errors):
            if error.span and (culprit := self._culprits.get(variant_blame.key(error))):
                moved.setdefault(culprit, []).append((base_files[error.span.source], error))
            else:
                kept.append(error)
        return merge_undeclared(kept) + [
            for_display(variant_blame.moved(culprit, broken)) for culprit, broken in moved.items()
        ]

    def culprit(
        self, fault: Diagnostic, players: int, settings: Mapping[str, object], has_fault: Callable[[Rules], bool]
    ) -> Span | None:
        """Finds the line of a variant that causes a fault in play. `has_fault` tests some rules for that fault."""

        def trial(kept: list[Change]) -> set[variant_blame.Key]:
            rules, errors = self.try_changes(kept, players, settings)
            return {variant_blame.key(fault)} if rules and not errors and has_fault(rules) else set()

        for file in self.files[:-1]:
            if fault.span and fault.span.source is file.source:
                with suppress(LimitExceeded):
                    for change in variant_blame.culprits([fault], file, list(flatten(self.files)), trial).values():
                        return change.node.span
        return None

    def _player_count_error(self, players: int) -> RequestError:
        file = self.range_line[1] if self.range_line else self.files[0]
        title, counts = (
            phrasebook_of([file]).text(literal_text(file.header.title)),
            players_in_words(self.player_counts),
        )
        message = _("{game} is for {counts}, not {players}.", game=title, counts=counts, players=players)
        return refusal(message, self._variants_hint(players))

    def _player_counts(self) -> range:
        """Reads the `players` lines. Their faults are kept, to be reported with those of the rest of the game."""
        counts = range(USUAL_PLAYERS, USUAL_PLAYERS + 1)
        for file in self.files:
            lines = [item for item in file.items if isinstance(item, d.PlayerRange)]
            for line in lines[:2]:
                try:
                    counts, self.range_line = _checked_range(file, line, lines[0]), (line, file)
                except GameError as error:
                    self._range_faults += error.diagnostics
        is_unreadable = any(file.faults for file in self.files)
        if not (self.range_line or self._range_faults or self.is_library or is_unreadable):
            message, hint = "This game does not say how many can play.", "Add a line such as `players 2 to 4`."
            self._range_faults.append(Diagnostic(self.game.root.header.span, message, hint))
        return counts

    def _variants_hint(self, players: int) -> str:
        """Names the variants, bundled or beside the game, that are made for this many players."""
        folders = [BUNDLED] + ([self.game.source.path.parent] if self.game.source.path else [])
        names = set()
        for path in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))[: limits.FILES]):
            with suppress(GameError):
                file = FileLoader(scenarios=False).open(path)
                if file.root.name == self.game.root.name and players in (file.player_range or ()):
                    names.add(file.name)
        games = phrasebook.listing(sorted(names))
        return _("For {players}, play {games}.", players=players, games=games) if names else ""


def _in_scenario(error: Diagnostic, file: File) -> bool:
    start = error.span.start if error.span and error.span.source is file.source else 0
    return isinstance(next((item for item in reversed(file.items) if item.span.start <= start), None), d.Scenario)


def moved_to_scenario(error: RequestError, scenario: d.Scenario) -> GameError:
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


def players_in_words(counts: range) -> str:
    if len(counts) > 1:
        return _("{least} to {most} players", least=counts.start, most=counts[-1])
    return _n(counts.start, "{n} player", "{n} players")
