"""Asks decisions, and carries out the moves that answer them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from operator import itemgetter
from typing import Any

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import listing
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.builtins import remaining
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.runtime.error_reports import unused_cards_hint
from cardlang.interpreter.runtime.secret_moves import concealed
from cardlang.interpreter.state.faults import OutOfSteps, too_many_ways
from cardlang.interpreter.state.pending import Offered, Pending, Play, Sealed
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, CompiledPassRule, Values
from cardlang.interpreter.visibility.hand_knowledge import note_choice
from cardlang.interpreter.visibility.sight import capture


def ask(s: Position, question: CompiledDecision, values: Values) -> None:
    if not s.settled and control_flow.fire_trigger(s, question.again.run, values):
        return
    seats = question.who.run(s, *values)
    s.asked_at = s.revision
    if len(seats) != 1:
        seats = tuple(sorted(set(seats)))
    seats, idle = control_flow.still_in(s, seats), 0
    if question.decision.is_secret:
        idle, seats = seat_set(remaining(s)) & ~seat_set(seats), remaining(s)
    if _make_pending(s, question, values, seats, idle):
        return
    if seats and not question.has_otherwise:
        names = listing([f"`{action.name}`" for action, _ in question.offers])
        hint = "Use `may`, or add an `otherwise:` block for when there is none."
        if question.decision.is_sealed:
            hint = "Use `may`, or see to it that everyone who is asked has a move."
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
    if not _make_pending(
        s, question, pending.values, control_flow.still_in(s, pending.seats), pending.idle, pending.sealed
    ):
        control_flow.push(s, question.on_pass, pending.values)


def _parameters(s: Position, question: CompiledDecision, values: Values) -> tuple[Values, ...]:
    return tuple([arguments.run(s, *values) for _, arguments in question.offers])


def seat_set(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats})


def _make_pending(
    s: Position, question: CompiledDecision, values: Values, seats: tuple[int, ...], idle: int, sealed: Sealed = ()
) -> bool:
    pending = Pending(question, values, seats, _parameters(s, question, values), {}, sealed, idle=idle)
    for seat in seats:
        for _, _, moves in offered(s, pending, seat):
            if moves:
                break
        else:
            if question.decision.duty == "must" and not question.decision.is_secret:
                return False
        if s.program.on_pass:
            may_pass(s, pending, seat)  # A fault in one of its rules must come up now, and not in some later view.
    s.pending = pending if seats else None
    return bool(seats)


def offered(s: Position, pending: Pending, seat: int) -> list[Offered]:
    """Returns the actions that the decision offers to a seat, each with its legal moves."""
    if seat not in pending.offered:
        assert isinstance(pending.source, CompiledDecision)
        found: list[Offered] = []
        for action, _ in () if pending.idle >> seat & 1 else pending.source.offers:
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
    return pending is not None and isinstance(pending.source, CompiledDecision) and pending.source.decision.is_sealed


def is_secret(pending: Pending | None) -> bool:
    return pending is not None and isinstance(pending.source, CompiledDecision) and pending.source.decision.is_secret


def can_pass(s: Position, seat: int) -> bool:
    """It runs rules on `s`."""
    pending = s.pending
    return pending is not None and seat in pending.seats and (pending.market is not None or may_pass(s, pending, seat))


def may_pass(s: Position, pending: Pending, seat: int) -> bool:
    """A player can always pass who has no move that would answer the decision, which a free action does not."""
    assert isinstance(pending.source, CompiledDecision)
    is_optional = pending.source.decision.duty == "may"
    if is_optional and not s.program.on_pass:
        return True
    if not any(moves and not action.definition.is_free for action, _, moves in offered(s, pending, seat)):
        return True
    return is_optional and not broken_by_passing(s, seat)


def broken_by_passing(s: Position, seat: int) -> CompiledPassRule | None:
    return next((rule for rule in s.program.on_pass if not rule.is_met.run(s, seat)), None)


def asked_of(s: Position, seat: int) -> list[Offered]:
    pending = s.pending
    if pending is None or seat not in pending.seats or pending.market:
        return []
    return offered(s, pending, seat)


def anytime_offers(s: Position, seat: int) -> list[Offered]:
    if not s.program.anytime or s.result or is_sealed(s.pending) or s.out >> seat & 1:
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
    if question.decision.is_sealed:
        _seal(s, pending, seat, play)
    elif play is None:
        s.record("pass", seat)
        control_flow.push(s, question.on_pass, pending.values)
    elif play[0].definition.is_free:
        s.stack = (ask_again, (pending,), s.stack)
        begin(s, seat, play)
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
        s.pending = pending._replace(seats=waiting, sealed=sealed)
    else:
        _reveal_choices(s, pending, sealed)


def _reveal_choices(s: Position, pending: Pending, sealed: Sealed) -> None:
    """Schedules the moves of a sealed decision, now that everyone has chosen."""
    control_flow.push(s, pending.source.after, pending.values)
    s.stack = (_unseal, (pending.source, sealed), (control_flow.check_triggers, (), s.stack))


def _unseal(s: Position, question: CompiledDecision, sealed: Sealed) -> None:
    with concealed(s, question) if question.decision.is_secret else nullcontext():
        _carry_out(s, sealed)


def _carry_out(s: Position, sealed: Sealed) -> None:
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
