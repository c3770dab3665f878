"""Asks decisions, and carries out the moves that answer them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import listing
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.runtime.error_reports import unused_cards_hint
from cardlang.interpreter.state.faults import OutOfSteps, too_many_ways
from cardlang.interpreter.state.pending import Offered, Pending, Play, Sealed
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, Values
from cardlang.interpreter.visibility.hand_knowledge import note_choice
from cardlang.interpreter.visibility.sight import capture


def ask(s: Position, question: CompiledDecision, values: Values) -> None:
    if not s.settled and control_flow.fire_trigger(s, question.again.run, values):
        return
    seats = question.who.run(s, *values)
    s.asked_at = s.revision
    if len(seats) != 1:
        seats = tuple(sorted(set(seats)))
    if _make_pending(s, question, values, seats):
        return
    if seats and not question.has_otherwise:
        names = listing([f"`{action.name}`" for action, _ in question.offers])
        hint = "Use `may`, or add an `otherwise:` block for when there is none."
        if any(
            choice.item.type.sort == "card" for action, _ in question.offers for choice in action.definition.choices
        ):
            hint = unused_cards_hint(s) or hint
        # The decision is left pending, so that the author's tools can say why each move is refused.
        s.pending = Pending(question, values, seats, _parameters(s, question, values), {})
        raise Fault(f"A player must {names} here, but has no legal move.", hint, question.span)
    control_flow.push(s, question.on_pass, values)


def ask_again(s: Position, pending: Pending) -> None:
    """Puts a decision to its players again after an interruption, such as an `anytime` action."""
    question = pending.source
    assert isinstance(question, CompiledDecision)
    if not _make_pending(s, question, pending.values, pending.seats, pending.sealed):
        control_flow.push(s, question.on_pass, pending.values)


def _parameters(s: Position, question: CompiledDecision, values: Values) -> tuple[Values, ...]:
    return tuple([arguments.run(s, *values) for _, arguments in question.offers])


def _make_pending(
    s: Position, question: CompiledDecision, values: Values, seats: tuple[int, ...], sealed: Sealed = ()
) -> bool:
    pending = Pending(question, values, seats, _parameters(s, question, values), {}, sealed)
    for seat in seats:
        for _, _, moves in offered(s, pending, seat):
            if moves:
                break
        else:
            if question.decision.duty == "must":
                return False
    s.pending = pending if seats else None
    return bool(seats)


def offered(s: Position, pending: Pending, seat: int) -> list[Offered]:
    """Returns the actions that the decision offers to a seat, each with its legal moves."""
    if seat not in pending.offered:
        assert isinstance(pending.source, CompiledDecision)
        found: list[Offered] = []
        for action, _ in pending.source.offers:
            params = pending.params[len(found)]
            found.append((action, params, _moves_of(s, action, seat, params)))
        pending.offered[seat] = found
    return pending.offered[seat]


def _moves_of(s: Position, action: CompiledAction, seat: int, params: Values) -> Sequence[Any]:
    steps_before = s.steps
    try:
        moves: Sequence[Any] = action.moves.run(s, seat, *params, None)
    except OutOfSteps as error:
        if len(action.slots) < 2 or steps_before < limits.STEPS // 2:
            raise
        raise too_many_ways(f"listing the ways to `{action.name}`").with_traceback(error.__traceback__) from None
    return moves


def is_sealed(pending: Pending | None) -> bool:
    return (
        pending is not None
        and isinstance(pending.source, CompiledDecision)
        and pending.source.decision.manner == "at once"
    )


def can_pass(s: Position, seat: int) -> bool:
    pending = s.pending
    if pending is None or seat not in pending.seats:
        return False
    return not isinstance(pending.source, CompiledDecision) or pending.source.decision.duty == "may"


def asked_of(s: Position, seat: int) -> list[Offered]:
    pending = s.pending
    if pending is None or seat not in pending.seats or pending.market:
        return []
    return offered(s, pending, seat)


def anytime_offers(s: Position, seat: int) -> list[Offered]:
    if not s.program.anytime or s.result or is_sealed(s.pending):
        return []
    asked = [*map(itemgetter(0), asked_of(s, seat))]
    found: list[Offered] = []
    for action in s.program.anytime:
        if action not in asked:
            found.append((action, (), _moves_of(s, action, seat, ())))
    return found


def plays(offers: list[Offered]) -> Iterator[Play]:
    return ((action, params, choices) for action, params, moves in offers for choices in moves)


def answer(s: Position, seat: int, play: Play) -> None:
    """Makes a legal move of the pending decision. `control_flow.run` then carries it out."""
    pending = s.pending
    assert pending and isinstance(pending.source, CompiledDecision)
    question = pending.source
    s.pending = None
    if question.decision.manner == "at once":
        _seal(s, pending, seat, play)
    elif play is None:
        s.record("pass", seat)
        control_flow.push(s, question.on_pass, pending.values)
    else:
        control_flow.push(s, question.again if question.decision.manner else question.after, pending.values)
        begin(s, seat, play)


def begin(s: Position, seat: int, play: tuple[CompiledAction, Values, Values]) -> None:
    action, params, choices = play
    _record_action(s, seat, action, choices)
    if s.program.when_true:
        s.stack = (control_flow.check_triggers, (), s.stack)
    s.stack = (action.effect.run, (seat, *params, *choices), s.stack)


def _seal(s: Position, pending: Pending, seat: int, play: Play) -> None:
    s.record("sealed", seat)
    waiting = tuple([other for other in pending.seats if other != seat])
    sealed = (*pending.sealed, (seat, play))
    if waiting:
        s.pending = Pending(pending.source, pending.values, waiting, pending.params, pending.offered, sealed)
    else:
        _reveal_choices(s, pending, sealed)


def _reveal_choices(s: Position, pending: Pending, sealed: Sealed) -> None:
    """Schedules the moves of an `at once` decision, now that everyone has chosen."""
    control_flow.push(s, pending.source.after, pending.values)
    s.stack = (_unseal, (sealed,), (control_flow.check_triggers, (), s.stack))


def _unseal(s: Position, sealed: Sealed) -> None:
    if s.log is not None:
        s.unmoved_choices = tuple(card for _, play in sealed for card in _cards_chosen(play))
    try:
        for seat, play in sorted(sealed, key=itemgetter(0)):
            if play is None:
                s.record("pass", seat)
            else:
                action, params, choices = play
                _record_action(s, seat, action, choices)
                action.effect.run(s, seat, *params, *choices)
    finally:
        s.unmoved_choices = ()


def _cards_chosen(play: Play) -> Iterator[int]:
    if play:
        action, _, choices = play
        for choice, value in zip(action.definition.choices, choices, strict=True):
            if choice.item.type.sort == "card":
                yield from value if choice.size else (value,)


def _record_action(s: Position, seat: int, action: CompiledAction, choices: Values) -> None:
    if s.log is not None:
        if any(choice.item.type.sort == "card" for choice in action.definition.choices):
            # The action's effects also note the choice, but the log must not name a card that others still follow.
            note_choice(s, seat, _cards_chosen((action, (), choices)))
        made = [
            capture(s, value, choice.var.type) for value, choice in zip(choices, action.definition.choices, strict=True)
        ]
        s.record("action", (seat, action.definition, made))
