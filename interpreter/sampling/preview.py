"""What a move would do, as far as the mover can foresee it."""

from __future__ import annotations

import itertools

from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.errors import RuleError
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.views.events import event_count, events, received
from cardlang.interpreter.views.schema import Event

_SAMPLES = 4
_FORESEEABLE = ("move", "track", "new_pile", "say", "phase")


def preview(s: Position, legal_move: LegalMove) -> list[Event]:
    """The events of the action's own effects, up to the first that rests on luck or on an unseen card.

    It is tried only on samples, so whatever it shows, it cannot show a secret.
    """
    if legal_move.action is None or legal_move.name in ("offer", "accept", "withdraw"):
        return []
    sampler = Sampler(s, 1 << legal_move.seat)
    tries = [_events_in_a_sample(sampler, legal_move, seed) for seed in range(_SAMPLES)]
    agreed = itertools.takewhile(lambda same: all(event == same[0] for event in same), zip(*tries, strict=False))
    return [same[0] for same in agreed]


def _events_in_a_sample(sampler: Sampler, legal_move: LegalMove, seed: int) -> list[Event]:
    sample, ((seat, action, params, choices, _),) = sampler.draw(seed, chosen_moves=[legal_move])
    assert action and sample.log
    before = event_count(sample, 1 << seat)
    sample.pending, sample.stack = None, (action.effect.run, (seat, *params, *choices), None)
    try:
        control_flow.run(sample)
    except RuleError:
        return []
    found = events(sample, 1 << seat, before)
    if sample.counter > sum(event["kind"] == "shuffle" for event in found):
        return []
    for event, entry in zip(found, received(sample, 1 << seat, before), strict=True):
        if event["kind"] == "move" and entry.data.origin.pile in sampler.hidden:
            event["cards"] = [None] * len(event["cards"])
    return list(itertools.takewhile(lambda event: event["kind"] in _FORESEEABLE, found))
