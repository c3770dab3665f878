"""What each kind of statement can do, for the analyses that need to know no more than that."""

from __future__ import annotations

from enum import Flag, auto
from typing import assert_never

from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track


class Effect(Flag):
    NONE = 0
    CHANGES_CARDS = auto()  # where they lie, their order, or which way up they are
    SHOWS_CARDS = auto()
    WAITS = auto()
    LEAVES = auto()  # the lines after it do not run
    ENDS_GAME = auto()


def effect_of(statement: st.Stmt) -> Effect:
    """What the statement itself can do, without its blocks and without the routine that it calls."""
    match statement:
        case st.Move() | st.MoveTop() | st.Deal() | st.Shuffle() | st.AddPile() | st.Turn() | st.CloseDeal() | st.Put():
            return Effect.CHANGES_CARDS
        case st.Swap():
            return Effect.CHANGES_CARDS
        case st.Reveal() | st.Clue():
            return Effect.SHOWS_CARDS
        case st.Decision() | st.Trade() | st.TakeTurns():
            return Effect.WAITS
        case st.Stop() | st.EndTurn():
            return Effect.LEAVES
        case st.EndGame() | st.Wins():
            return Effect.LEAVES | Effect.ENDS_GAME
        case st.If() | st.For() | st.Repeat() | st.RepeatUntil() | st.Do() | st.SetActive() | st.GiveTurn():
            return Effect.NONE
        case st.ReverseTurns() | st.Let() | st.SetTrack() | st.AddToTrack() | st.Reset() | st.Say():
            return Effect.NONE
        case st.DoEffect() | st.Eliminate() | st.RevealTrack():
            return Effect.NONE
        case st.Arrange() | st.Start() | st.StartGame() | st.TryMove() | st.Expect():
            return Effect.NONE
    assert_never(statement)


def changed_track(statement: st.Stmt) -> Track | None:
    return statement.track if isinstance(statement, st.SetTrack | st.AddToTrack | st.Reset) else None


def called_routines(statement: st.Stmt) -> list[st.Routine]:
    """The routine that a `do` runs, or the effects of the actions that a decision offers."""
    if isinstance(statement, st.Decision):
        return [offer.action.effect for offer in statement.offers]
    return [statement.routine] if isinstance(statement, st.Do) else []


def can_wait(statement: st.Stmt) -> bool:
    """Whether a decision can come up while it runs, in its blocks or in a routine that it calls."""
    parts = st.walk([statement])
    return any(Effect.WAITS in effect_of(part) or (isinstance(part, st.Do) and part.routine.waits) for part in parts)
