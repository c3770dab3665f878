"""Asks decisions, and carries out the moves that answer them, as `runtime/decisions.py` does."""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.runtime.control_flow import push_trigger_check, stop_waiting
from cardlang.interpreter.backends.wasm.runtime.hand_knowledge import forget_after_secret_moves
from cardlang.interpreter.backends.wasm.runtime.seats import remaining_seats
from cardlang.interpreter.backends.wasm.runtime.subsets import subsets, ways_to_pick
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, filled, joined, with_item
from cardlang.interpreter.backends.wasm.state.position import POSITION, Group, Move, Pending, push
from cardlang.interpreter.backends.wasm.state.steps import WORK, spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY, Action, Decision
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    export,
    inline,
    list_of,
    lowest_bit,
    run_block,
)


@export
def ask(decision: Decision, values: List[Any], seats: int) -> None:
    seats &= ~POSITION.out
    idle = remaining_seats() & ~seats if decision.is_secret else 0
    if not _make_pending(decision, values, seats | idle, idle):
        assert not seats or decision.has_otherwise
        push(decision.on_pass, values)


@MEMORY.block
def ask_again(values: List[Any]) -> None:
    """It takes the decision that an `anytime` move has interrupted, and the seats that were to move."""
    pending: Pending = values[0]
    if not _make_pending(pending.decision, pending.values, values[1] & ~POSITION.out, 0):
        push(pending.decision.on_pass, pending.values)


@inline
def _make_pending(decision: Decision, values: List[Any], seats: int, idle: int) -> bool:
    parameters: List[List[Any]] = EMPTY if decision.parameters == NONE else run_block(decision.parameters, values)
    pending, waiting = Pending(decision, values, parameters, filled(GAME.players, None), EMPTY, idle), seats
    while waiting:
        count = 0
        for group in offered(pending, lowest_bit(waiting)):
            count += group.count
        if not count and not decision.is_optional and not decision.is_secret:
            return False
        if len(GAME.on_pass):
            may_pass(pending, lowest_bit(waiting))
        waiting &= waiting - 1
    if seats:
        POSITION.pending, POSITION.to_move = pending, seats
    return seats != 0


@inline
def may_pass(pending: Pending, seat: int) -> bool:
    return (pending.decision.is_optional and not len(GAME.on_pass)) or _may_pass_all_the_same(pending, seat)


def _may_pass_all_the_same(pending: Pending, seat: int) -> bool:
    has_answer = False
    for group in offered(pending, seat):
        has_answer |= group.count != 0 and not group.action.is_free
    if not has_answer or not pending.decision.is_optional:
        return not has_answer
    for rule in GAME.on_pass:  # noqa: SIM110
        if not run_block(rule, list_of(seat)):
            return False
    return True


@inline
def offered(pending: Pending, seat: int) -> List[Group]:
    groups = EMPTY if pending.idle >> seat & 1 else pending.offered[seat]
    if groups is None:
        groups, mover = allocate(len(pending.decision.actions)), list_of(seat)
        for index, action in enumerate(pending.decision.actions):
            has_parameters = len(pending.parameters) != 0 and len(pending.parameters[index]) != 0
            groups[index] = group_of(action, joined(mover, pending.parameters[index]) if has_parameters else mover)
        pending.offered[seat] = groups
    return groups


@inline
def group_of(action: Action, given: List[Any]) -> Group:
    choices: List[Any] = run_block(action.moves, given)
    if action.picks_subsets:
        return _group_of_subsets(action, given, choices[0], choices[1], choices[2])
    count = len(choices) // action.width if action.width > 1 else len(choices)
    return Group(action, given, choices, count, 0, count < 2 or not action.chooses_cards)


def _group_of_subsets(action: Action, given: List[Any], items: List[Any], least: int, most: int) -> Group:
    """Subsets of one size are not made until one is picked, but they cost the same steps."""
    if least == most and least > 0:
        ways = ways_to_pick(len(items), least)
        spend(ways * (2 + least // 16))
        return Group(action, given, items, ways, least, ways < 2 or not action.chooses_cards)
    choices = subsets(items, least, most)
    spend(len(choices))
    return Group(action, given, choices, len(choices), 0, not action.chooses_cards)


@export
def extended_moves(choices: List[Any], size: int, options: List[List[Any]]) -> List[Any]:
    """Extends each move so far, which has `size` choices, by each of its own options."""
    count = 0
    for items in options:
        count += len(items)
    made = empty_list(count * (size + 1))
    for move, items in enumerate(options):
        for item in items:
            for index in range(move * size, (move + 1) * size):
                append(made, choices[index])
            append(made, item)
    return made


@inline
def answer(pending: Pending, move: Move) -> None:
    decision = pending.decision
    if decision.is_sealed:
        _seal(pending, move)
        return
    stop_waiting()
    if move.action is None:
        push(decision.on_pass, pending.values)
    elif move.action.is_free:
        push(ask_again, list_of(pending, 1 << move.values[0]))
        begin(move.action, move.values)
    else:
        push(decision.after_move, pending.values)
        begin(move.action, move.values)


@inline
def begin(action: Action, values: List[Any]) -> None:
    """Runs the action's effects at once, which saves putting them on the stack."""
    push_trigger_check()
    run_block(action.effect, values)
    WORK.is_unwinding = False


def _seal(pending: Pending, move: Move) -> None:
    sealed = with_item(pending.sealed, move)
    POSITION.to_move &= ~(1 << move.values[0])
    if POSITION.to_move:
        POSITION.pending = Pending(
            pending.decision, pending.values, pending.parameters, pending.offered, sealed, pending.idle
        )
        return
    stop_waiting()
    push(pending.decision.after_move, pending.values)
    push_trigger_check()
    shuffles = POSITION.shuffles
    for seat in range(GAME.players):
        for chosen in cast(List[Move], sealed):
            if chosen.values[0] == seat and chosen.action is not None and not WORK.is_unwinding:
                run_block(chosen.action.effect, chosen.values)
    WORK.is_unwinding = False
    if pending.decision.is_secret:
        POSITION.shuffles = shuffles
        forget_after_secret_moves(pending.decision.zones_changed)
