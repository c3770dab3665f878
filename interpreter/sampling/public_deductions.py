"""What can be known of a position without seeing its hidden cards."""

from __future__ import annotations

from contextlib import suppress

from cardlang.dsl.ir.statements import Choice
from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, Values
from cardlang.interpreter.views.events import event_count, events
from cardlang.interpreter.views.schema import Move
from cardlang.interpreter.visibility.sight import seen_card
from cardlang.interpreter.visibility.veil import veiled_for
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_SAMPLES = 16


def can_visibly_only_pass(s: Position, seat: int) -> bool:
    """Whether a spectator can tell that this seat, which is to move, has no move but a pass."""
    pending = s.pending
    if pending is None or not isinstance(pending.source, CompiledDecision) or seat not in pending.seats:
        return False
    if pending.source.decision.is_secret:
        return False
    viewpoint = Viewpoint(s, s.program.layout.spectator)
    offers = zip(pending.source.offers, pending.params, strict=True)
    return all(_has_no_move(viewpoint, action, seat, params) for (action, _), params in offers)


def can_visibly_pass(s: Position, seat: int) -> bool:
    """Whether a spectator can tell that this seat may pass, which can rest on its cards or on who has been asked."""
    pending = s.pending
    if pending is None or seat not in pending.seats:
        return False
    if not isinstance(pending.source, CompiledDecision):
        return True
    spectator = Viewpoint(s, s.program.layout.spectator)
    with suppress(*CAUGHT):
        is_optional = pending.source.decision.duty == "may"
        if is_optional and all(rule.is_met.run(veiled_for(spectator), seat) for rule in s.program.on_pass):
            return True
    return can_visibly_only_pass(s, seat)


def _has_no_move(viewpoint: Viewpoint, action: CompiledAction, seat: int, params: Values) -> bool:
    for value, param in zip(params, action.definition.params, strict=True):
        if param.type.innermost.sort == "card":
            cards = value if param.type.inner else [value]
            if not all(type(card) is int and viewpoint.sees(seen_card(viewpoint.s, card)) for card in cards):
                return False
    with suppress(*CAUGHT):
        return not action.moves.run(veiled_for(viewpoint), seat, *params, None)
    with suppress(*CAUGHT):
        # There may be too few cards to pick from, whatever their faces are.
        if isinstance(action.definition.steps[0], Choice):
            items, least, _ = action.sources[0].run(veiled_for(viewpoint), seat, *params)
            return bool(len(items) < (1 if least is None else least))
    return False


def reveals_something(before: Position, after: Position, move: Move) -> bool:
    """Whether a move could have turned out differently for all that its maker knew."""
    if after.counter != before.counter:
        return True
    viewer, legal_move = 1 << move["seat"], plain_moves.read(before, move)
    since = event_count(before, viewer)
    sampler, seen = Sampler(before, viewer), events(after, viewer, since)
    for seed in range(_SAMPLES):
        sample, (same,) = sampler.draw(seed, chosen_moves=[legal_move])
        try:
            make_move.perform(sample, same)
        except RuleError:
            return True
        if events(sample, viewer, since) != seen:
            return True
    return False
