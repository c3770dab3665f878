"""From a stack of files to checked rules, for one number of players."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress

from cardlang.dsl import declarations as d
from cardlang.dsl import limits
from cardlang.dsl.changes import Design
from cardlang.dsl.check.build import build
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, distinct, fault, listing, refusal
from cardlang.dsl.files import BUNDLED, SUFFIX, File, Shelf, fixed_text
from cardlang.dsl.rules import Rules

USUAL_PLAYERS = 4


class Stack:
    """A game with the variants that were asked for."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        variants: Sequence[str | os.PathLike[str]] = (),
        shelf: Shelf | None = None,
    ) -> None:
        self.shelf = shelf or Shelf()
        self.game = self.shelf.open(game)
        self.files = self.shelf.stack(game, variants)
        self.player_counts = self._player_counts()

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
            return self._build(players, settings or {})
        refusals = []
        for count in sorted(self.player_counts, key=lambda count: abs(count - USUAL_PLAYERS)):
            try:
                return self._build(count, settings or {})
            except RequestError as error:
                refusals.append(error)
        raise refusals[0]

    def scenario_rules(self, scenario: d.Scenario, settings: Mapping[str, object] | None = None) -> Rules:
        own = {item.name.text: item for item in scenario.settings or []}
        try:
            return self._build(scenario.players.value, {**(settings or {}), **own}, [scenario])
        except RequestError as error:
            raise GameError(*(item._replace(span=scenario.players.span) for item in error.diagnostics)) from None

    def _build(self, players: int, settings: Mapping[str, object], scenarios: Sequence[d.Scenario] = ()) -> Rules:
        if players not in self.player_counts:
            # If these files cannot be played together at all, that is the thing to say.
            self.rules(None, settings)
            title = fixed_text(
                next(file for file in reversed(self.files) if file.player_range or file is self.files[0]).header.title
            )
            raise refusal(
                f"{title} is for {spoken_range(self.player_counts)}, not {players}.", self._elsewhere(players)
            )
        try:
            return build(Design(self.files, players, settings), self.game, scenarios)
        except RecursionError:
            raise fault(
                self.game.header.span, "Too many parts of this game depend on one another in a chain."
            ) from None
        except GameError as error:
            raise type(error)(*distinct(error.diagnostics)) from None

    def _player_counts(self) -> range:
        counts = None
        for file in self.files:
            for item in file.items:
                if isinstance(item, d.PlayerRange):
                    counts = _checked_range(file, item)
        if counts is None and not self.is_library:
            hint = "Add a line such as `players 2 to 4`."
            raise fault(self.game.root.header.span, "This game does not say how many can play.", hint)
        return counts or range(USUAL_PLAYERS, USUAL_PLAYERS + 1)

    def _elsewhere(self, players: int) -> str:
        """Names the variants, bundled or beside the game, that are made for this many players."""
        folders = [BUNDLED] + ([self.game.source.path.parent] if self.game.source.path else [])
        names = set()
        for path in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))[: limits.FILES]):
            with suppress(GameError):
                file = Shelf(scenarios=False).open(path)
                if file.root.name == self.game.root.name and players in (file.player_range or ()):
                    names.add(file.name)
        return f"For {players}, play {listing(sorted(names))}." if names else ""


def _checked_range(file: File, node: d.PlayerRange) -> range:
    counts = file.player_range
    if isinstance(file.header, d.LibraryHeader):
        raise fault(node.span, "A library does not say how many can play.")
    if node is not next(item for item in file.items if isinstance(item, d.PlayerRange)):
        raise fault(node.span, "This file already says how many can play.")
    if not counts or counts.start < 1 or counts[-1] > limits.PLAYERS:
        raise fault(node.span, f"A game is for 1 to {limits.PLAYERS} players, with the smaller number first.")
    return counts


def spoken_range(counts: range) -> str:
    if len(counts) > 1:
        return f"{counts.start} to {counts[-1]} players"
    return f"{counts.start} player" + ("" if counts.start == 1 else "s")


def examine(stack: Stack, players: int | None, settings: Mapping[str, object]) -> tuple[list[Rules], list[Diagnostic]]:
    """The rules at every player count that loads, and all that is wrong at any of them or in a scenario."""
    loaded: list[Rules] = []
    found: dict[str, tuple[Diagnostic, list[int]]] = {}
    refusals: list[RequestError] = []
    counts = list(stack.player_counts) if players is None else [players]
    for count in counts:
        try:
            loaded.append(stack.rules(count, settings))
            diagnostics: Sequence[Diagnostic] = distinct(loaded[-1].warnings)
        except RequestError as error:
            refusals.append(error)
            continue
        except GameError as error:
            diagnostics = error.diagnostics
        for diagnostic in diagnostics:
            found.setdefault(diagnostic.render(), (diagnostic, []))[1].append(count)
    if len(refusals) == len(counts):
        raise refusals[0]
    report = [_at_counts(diagnostic, at, len(counts) - len(refusals)) for diagnostic, at in found.values()]
    # Scenarios are written for the file as it stands, not for whatever is added to it.
    is_as_written = not settings and stack.files == stack.game.lineage()
    if is_as_written and not any(diagnostic.severity == "error" for diagnostic in report):
        for scenario in stack.scenarios:
            try:
                stack.scenario_rules(scenario, settings)
            except GameError as error:
                report += error.diagnostics
    return loaded, distinct(report)


def _at_counts(diagnostic: Diagnostic, counts: list[int], tried: int) -> Diagnostic:
    if len(counts) == tried:
        return diagnostic
    return diagnostic._replace(message=f"{diagnostic.message} (With {listing([str(c) for c in counts])} players.)")
