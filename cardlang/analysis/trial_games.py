"""A few games among random players, to find what only play can."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping

from cardlang.analysis.play_game import play
from cardlang.api import Game, Move, State
from cardlang.dsl.diagnostics import Diagnostic, counted
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.load import FileStack
from cardlang.interpreter.engine import authoring
from cardlang.interpreter.engine.queries import GameInfo

GAMES = 3
DECISIONS = 10_000
SECONDS = 10  # This limits the work in all, for a game whose every move is slow.


class _TooSlow(Exception):
    pass


def trial_games(
    loaded: list[Rules], stack: FileStack | None = None, settings: Mapping[str, object] | None = None
) -> list[Diagnostic]:
    """Reports each faulty place once. Given `stack`, it also finds the variant's line behind each fault."""
    found: dict[object, Diagnostic] = {}
    deadline = time.process_time() + SECONDS
    for rules in loaded:
        game = Game(rules)
        for seed in range(1, GAMES + 1):
            trial = f"Found in a trial game with {counted(rules.players, 'player')} and seed {seed}."
            faults = list(_trial(game, seed, deadline))
            for fault in faults:
                place = (fault.span.place if fault.span else fault.message, fault.severity)
                if place not in found:
                    blamed = _with_culprit(fault, stack, rules.players, settings or {}, deadline) if stack else fault
                    found[place] = blamed._replace(notes=(*fault.notes, trial))
            if time.process_time() > deadline or any("had not finished" in fault.message for fault in faults):
                return list(found.values())
    return list(found.values())


def _with_culprit(
    fault: Diagnostic, stack: FileStack, players: int, settings: Mapping[str, object], deadline: float
) -> Diagnostic:
    """A variant can do harm that shows much later, so the games are tried again without some of its lines."""
    last = stack.files[-1].source
    if fault.severity != "error" or any(span.source is last for span, _words in fault.related):
        return fault

    def has_it(rules: Rules) -> bool:
        game = Game(rules)
        return any(one.span == fault.span for seed in range(1, GAMES + 1) for one in _trial(game, seed, deadline))

    span = stack.culprit(fault, players, settings, has_it)
    if span is None or time.process_time() > deadline:
        return fault
    return fault._replace(related=(*fault.related, (span, "The trial games go wrong once this is added.")))


def _trial(game: Game, seed: int, deadline: float) -> Iterator[Diagnostic]:
    main = GameInfo(game).rules.phases["main"].span
    inspector = _Inspector(deadline)
    try:
        played = play(game, ["random"] * game.players, seed, DECISIONS, inspector.watch)
    except _TooSlow:
        hint = "Look for an action with very many ways to choose, or a long loop in every turn."
        yield Diagnostic(main, "This game is too slow to be tried to its end.", hint, "warning")
    else:
        if played.fault:
            yield played.fault
        elif played.result and not played.actions:
            cause = f", by the trigger `{played.result.ending}`" if played.result.ending else ""
            hint = "Is an `until` or a trigger true from the start? A line such as `active must …` asks for a move."
            yield Diagnostic(main, f"The game ended{cause} before anyone had made a decision.", hint, "warning")
    yield from inspector.found


class _Inspector:
    """Looks closely at a decision the first time that it comes up, and then more and more rarely."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.found: list[Diagnostic] = []
        self._visits: Counter[object] = Counter()

    def watch(self, state: State, move: Move) -> None:
        if time.process_time() > self.deadline:
            raise _TooSlow
        decision, seats = authoring.decision_key(state), state.to_move
        self._visits[decision] = visit = self._visits[decision] + 1
        seat = seats[visit % len(seats)]
        if visit == 1:
            state.view(seat).to_dict()
        if visit.bit_count() == 1:
            self.found += authoring.find_leaks(state, seat)
