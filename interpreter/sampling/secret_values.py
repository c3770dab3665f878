"""Gives a sample values for the secrets that are not cards.

A track that the viewer cannot work out takes its value from a like moment of a game that was played at random. Those
games depend on the rules alone, and the values of one moment fit each other: there is still exactly one wolf.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from cardlang.dsl.ir.builtins import remaining
from cardlang.dsl.types import Type
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime import control_flow, decisions
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.pending import Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision, Function, Program, Values
from cardlang.interpreter.visibility import track_knowledge
from cardlang.interpreter.visibility.veil import Veil, is_veiled
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_GAMES, _MOST_MOVES = 32, 100


class _Moment(NamedTuple):
    asked: object  # the decision or trade that was pending
    revision: int
    out: int
    tracks: dict[int, Any]  # the value in each secret slot


class SecretValues:
    def __init__(self, s: Position, viewer: int) -> None:
        """`s` is the sampler's own copy, and loses what only other viewers know."""
        self._real, self._viewer = s, viewer
        self._veil = Veil(Viewpoint(s, viewer))
        track_knowledge.keep_only_what_is_known_to(s, viewer)
        self.slots = [slot for slot in s.program.layout.secret_slots if not track_knowledge.known_by(s, slot) & viewer]
        # Each of these has a value for every one of `slots`.
        self.candidates = [[moment.tracks[slot] for slot in self.slots] for moment in self._like_moments()]

    def _like_moments(self) -> list[_Moment]:
        s = self._real
        if not self.slots:
            return []
        # Numbers are left out, since few games would have the very same ones.
        known = [
            slot
            for slot in s.program.layout.secret_slots
            if slot not in self.slots
            and s.program.layout.tracks[slot][0].type.sort in ("flag", "player", "kind", "name")
        ]

        def distance(moment: _Moment) -> tuple[bool, int, int, int]:
            differences = sum(moment.tracks[slot] != s.tracks[slot] for slot in known)
            is_elsewhere = moment.asked is not (s.pending and s.pending.source)
            return is_elsewhere, differences, (moment.out ^ s.out).bit_count(), abs(moment.revision - s.revision)

        nearest = [min(game, key=distance) for game in _random_games(s.program)]
        best = min(distance(moment)[:2] for moment in nearest)
        return [moment for moment in nearest if distance(moment)[:2] == best]

    def redraw_names(self, s: Position) -> bool:
        """Works out again, in a sample, the `let`s that hold secrets, and who has been asked `secretly`.

        Returns whether that leaves the viewer asked, or not asked, as they really are.
        """
        frames, frame = [], s.stack
        while frame:
            block, values, frame = frame
            if function := s.program.blocks.get(block):
                values = self._values(s, function, values)
            elif values:
                values = (self._pending(s, values[0]),)
            frames.append((block, values))
        for block, values in reversed(frames):
            frame = (block, values, frame)
        s.stack = frame
        if s.pending is None:
            return True
        s.pending = pending = self._pending(s, s.pending)
        if not isinstance(pending.source, CompiledDecision) or not pending.source.decision.is_secret:
            return True
        idle = decisions.seat_set(remaining(s))
        with suppress(*CAUGHT):
            idle &= ~decisions.seat_set(pending.source.who.run(s.copy(), *pending.values))
        s.pending = pending._replace(idle=idle & ~self._viewer | pending.idle & self._viewer)
        return s.pending.idle == idle

    def _pending(self, s: Position, pending: Pending) -> Pending:
        source, values = pending.source, self._values(s, pending.source.again, pending.values)
        is_told = self._viewer & decisions.seat_set(pending.seats) & ~pending.idle
        if not isinstance(source, CompiledDecision) or not source.has_secret_parameters or is_told:
            return pending._replace(values=values)
        params = [
            _worked_out(s, arguments, values, tuple(_blank(param.type) for param in action.definition.params))
            for action, arguments in source.offers
        ]
        return pending._replace(values=values, params=tuple(params))

    def _values(self, s: Position, function: Function, values: Values) -> Values:
        has_changed = False
        for index, formula, is_drawn in function.secret_names:
            has_changed = has_changed or is_drawn or not self._can_work_out(formula, values)
            if has_changed:
                value = _worked_out(s, formula, values, _blank(function.types[index]))
                values = (*values[:index], value, *values[index + 1 :])
        return values

    def _can_work_out(self, formula: Function, values: Values) -> bool:
        try:
            value = self._veil.run(formula, *values)
        except CAUGHT:
            return False
        return not is_veiled(value)


def _worked_out(s: Position, formula: Function, values: Values, otherwise: Any) -> Any:
    scratch = s.copy()
    try:
        return formula.run(scratch, *values[: formula.arity])
    except CAUGHT:
        return otherwise
    finally:
        s.counter = scratch.counter


def _blank(of: Type) -> Any:
    return () if of.inner else None if of.may_be_none else "" if of.sort == "text" else 0


def _random_games(program: Program) -> list[list[_Moment]]:
    if program.random_games is None:
        program.random_games = [_random_game(program, seed) for seed in range(_GAMES)]
    games: list[list[_Moment]] = program.random_games
    return games


def _random_game(program: Program, seed: int) -> list[_Moment]:
    def now() -> _Moment:
        tracks = {slot: s.tracks[slot] for slot in program.layout.secret_slots}
        return _Moment(s.pending and s.pending.source, s.revision, s.out, tracks)

    s, rng, seat = Position(program, seed, logged=False), BotRng(seed), -1
    moments = [now()]  # This stays only if the game faults before its first decision.
    with suppress(RuleError, *CAUGHT):
        control_flow.begin_setup(s)
        control_flow.proceed(s)
        moments = [now()]
        while s.pending and s.revision < _MOST_MOVES:
            seat, s = random_play.next_after(seat, s.pending.seats), s.copy()
            if (move := random_play.any_move(s, seat, rng)) is None:
                break
            make_move.submit(s, *move)
            control_flow.proceed(s)
            moments.append(now())
    return moments
