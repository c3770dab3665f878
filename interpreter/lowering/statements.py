"""Lowers the statements that never wait for a player. `routines.py` has those that do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple, assert_never

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.secret_flow import Disclosure, SecretFlow
from cardlang.dsl.types import UNKNOWN
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.card_picks import CardPicks
from cardlang.interpreter.lowering.core import Command, Const, perform
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.lowering.presentation import Telling
from cardlang.interpreter.state.program import Function

# The parameter of a scenario's block that holds its runner.
RUNNER = ex.Var("runner", UNKNOWN)


class Where(NamedTuple):
    """The place of a statement: its routine, or None in a scenario, and the loops around it that can wait."""

    routine: st.Routine | None
    loops: tuple[st.Loop, ...] = ()


class StatementLowering:
    def __init__(self, values: ExpressionLowering, function_of: Callable[[st.Routine], Function]) -> None:
        self.values = values
        self.function_of = function_of
        self._picks = CardPicks(values.rules)
        self.secrets = SecretFlow(values.rules) if values.builder.program.has_secrets else None
        self.telling = cache(partial(Telling, values))

    def block(self, body: list[st.Stmt], where: Where) -> list[core.Stmt]:
        return [lowered for statement in body for lowered in self.lower(statement, where)]

    def doubts(self, statement: st.Stmt) -> Iterator[core.Stmt]:
        """Goes before a statement that may change secret tracks, or not, by a condition that onlookers cannot see."""
        if self.secrets and (tracks := self.secrets.doubts(statement)):
            yield perform(Command.NOTE_DOUBT, None, Const([*tracks]))

    def _is_discreet(self, showing: st.Reveal | st.Clue | st.RevealTrack) -> core.Expr:
        return Const(bool(self.secrets and self.secrets.is_discreet(showing)))

    def _disclosure(self, change: st.SetTrack | st.AddToTrack | st.Reset, where: Where) -> core.Expr:
        if not (self.secrets and change.track.is_secret):
            return Const(None)
        return Const(self.secrets.disclosure(change) if where.routine else Disclosure.WHOSE)

    def lower(self, statement: st.Stmt, where: Where) -> Iterator[core.Stmt]:
        yield from self.doubts(statement)
        if not (
            where.routine and where.routine.tells and isinstance(statement, st.Move | st.MoveTop | st.Deal | st.Swap)
        ):
            yield from self._untold(statement, where)
            return
        telling = self.telling(where.routine)
        yield perform(Command.BEGIN_TOLD_MOVE, None)
        yield from self._untold(statement, where)
        if statement in telling.moves:
            yield telling.write()
        yield perform(Command.END_TOLD_MOVE, None)

    def _untold(self, statement: st.Stmt, where: Where) -> Iterator[core.Stmt]:
        values, span, cause = self.values, statement.span, Const(where.routine)
        value = values.lower
        values.builder.program.lines.operands[span] = statement.operands
        match statement:
            case st.Let(var, given):
                yield core.Assign(var, value(given), span=span)
            case st.If(branches, otherwise):
                arms = [core.Branch(value(b.condition), self.block(b.body, where), b.condition.span) for b in branches]
                yield core.If(arms, self.block(otherwise, where))
            case st.For(item, items):
                yield core.ForEach(item, value(items), items.span, self.block(statement.body, where), span=span)
            case st.Repeat(times):
                yield core.Repeat(value(times), self.block(statement.body, where), span=span)
            case st.RepeatUntil(condition):
                yield core.Until(value(condition), self.block(statement.body, where), span=span)
            case st.Do(routine, args):
                yield core.Invoke(self.function_of(routine), values.several(args), span=span)
            case st.DoEffect():
                yield from self.block(statement.body, where)
            case st.Eliminate(players, is_out):
                yield perform(Command.ELIMINATE, span, values.players(players), Const(is_out))
            case st.Swap(first, second):
                yield perform(Command.SWAP, span, value(first), value(second))
            case st.Stop():
                yield from _stop(where)
            case st.EndTurn():
                yield perform(Command.END_TURN, span)
            case st.EndGame():
                if where.routine and where.routine.name == "finish":
                    # In `finish` it only stops the phase. The name alone does not settle that: a trigger may have it.
                    yield core.If([core.Branch(core.primitive(core.Op.IS_FINISHING), [*_stop(where)], span)], [])
                yield from _note_reason(where)
                yield perform(Command.END_GAME, span)
            case st.Wins(players):
                yield from _note_reason(where)
                yield perform(Command.DECLARE_WINNERS, span, value(players))
            case st.SetActive(player):
                yield perform(Command.SET_ACTIVE, span, values.player(player))
            case st.GiveTurn(player):
                yield perform(Command.GIVE_TURN, span, values.player(player))
            case st.ReverseTurns():
                yield perform(Command.REVERSE_TURNS, span)
            case st.Move(pile, target, to_bottom) if pile.type.sort == "pile":
                yield perform(Command.MOVE_PILE, span, value(pile), value(target), Const(to_bottom))
            case st.Move(cards, target, to_bottom):
                how = Const(self._picks.how(statement))
                yield perform(Command.MOVE_CARDS, span, value(cards), value(target), Const(to_bottom), how)
            case st.MoveTop(count, origin, target, to_bottom, at_most):
                places = values.several([count, origin, target])
                yield perform(Command.MOVE_TOP, span, *places, Const(to_bottom), Const(at_most))
            case st.Deal(count, origin, zone):
                yield perform(Command.DEAL, span, value(count), value(origin), Const(values.layout.slots[zone][0]))
            case st.Shuffle(pile):
                yield perform(Command.SHUFFLE, span, value(pile))
            case st.AddPile(new_pile):
                yield core.Assign(ex.Var("", new_pile.type), value(new_pile), span=span)
            case st.Reveal(cards, audience):
                yield perform(
                    Command.REVEAL, span, value(cards), values.optional(audience), self._is_discreet(statement)
                )
            case st.Clue(card, question, cards, audience):
                ask = values.function(card, question)
                yield perform(
                    Command.GIVE_CLUE, span, value(cards), values.optional(audience), ask, self._is_discreet(statement)
                )
            case st.Turn(cards, face_up):
                yield perform(Command.TURN, span, value(cards), Const(face_up))
            case st.CloseDeal(args):
                yield perform(Command.CLOSE_DEAL, span, *values.several(args))
            case st.SetTrack(track, holder, given):
                yield perform(
                    Command.SET_TRACK,
                    span,
                    values.slot(track, holder),
                    value(given),
                    cause,
                    self._disclosure(statement, where),
                )
            case st.AddToTrack(track, holder, given):
                yield perform(
                    Command.ADD_TO_TRACK,
                    span,
                    values.slot(track, holder),
                    value(given),
                    cause,
                    self._disclosure(statement, where),
                )
            case st.Reset(track):
                yield perform(Command.RESET_TRACK, span, Const(track), cause, self._disclosure(statement, where))
            case st.RevealTrack(track, holder, audience):
                seats = values.players(audience) if audience else Const(None)
                yield perform(
                    Command.REVEAL_TRACK, span, values.slot(track, holder), seats, self._is_discreet(statement)
                )
            case st.Say(wording, shown, is_banner, audience):
                readers = values.players(audience) if audience else None
                yield core.Announce(None, wording, values.several(shown), is_banner, readers, span=span)
            case st.Arrange() | st.Put() | st.Start() | st.StartGame() | st.TryMove() | st.Expect():
                body = [lowered for block in statement.blocks for lowered in self.block(block, where)]
                yield core.ScenarioLine(RUNNER, statement, self._for_the_runner(statement), body, span=span)
            case st.Decision() | st.Trade() | st.TakeTurns():
                raise AssertionError("A statement that waits is lowered with its routine.")
            case _:
                assert_never(statement)

    def _for_the_runner(self, line: st.ScenarioStmt) -> tuple[core.Expr, ...]:
        values = self.values
        if isinstance(line, st.Start):
            return Const(self.function_of(line.routine)), values.tuple_of(line.args)
        if isinstance(line, st.Expect):
            sides = (
                core.primitive(core.Op.TUPLE, Const(side), core.Lambda([], values.lower(side)))
                for side in _sides(line.condition)
            )
            return values.lower(line.condition), core.primitive(core.Op.TUPLE, *sides)
        return values.several(line.operands)


def _stop(where: Where) -> Iterator[core.Stmt]:
    yield from (perform(Command.DROP_TURN, None) for loop in where.loops if isinstance(loop, st.TakeTurns))
    yield core.Return()


def _note_reason(where: Where) -> Iterator[core.Stmt]:
    if where.routine:
        yield perform(Command.NOTE_REASON, None, Const(where.routine.title))


def _sides(value: ex.Expr) -> list[ex.Expr]:
    """The values that a condition compares or combines, which are what to show when it does not hold."""
    tests = (operators.NOT, operators.IS_EMPTY, operators.IN, *operators.COMPARISONS.values())
    if isinstance(value, ex.Logic | ex.Matches | ex.AnyIn) or (isinstance(value, ex.Apply) and value.builtin in tests):
        return [side for part in value.operands for side in _sides(part)]
    is_a_pattern = isinstance(value, ex.Apply) and value.builtin is operators.FIRST_IN_PLAY
    return [] if is_a_pattern or isinstance(value, ex.Const | ex.Pattern) else [value]
