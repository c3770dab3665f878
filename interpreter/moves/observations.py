"""Notes what everyone could observe of each move. Bots draw their evidence from these notes, which hold no secret.

`backends/wasm/features/evidence.py` reads them, and makes the same notes of the games that it plays itself.
"""

from __future__ import annotations

from itertools import islice

from cardlang.dsl.ir.knowledge import shows_choice
from cardlang.interpreter.state.observation import Observation, Scene
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, Program, Values, Watched

_MOST_PILES, _MOST_TRACKS = 3, 2


def watched_in(program: Program) -> Watched:
    if program.watched is None:
        layout, rules = program.layout, program.rules
        plain = [(pile, place) for pile, place in enumerate(layout.places) if place.zone and place.number is None]
        shared = [(pile, place.zone) for pile, place in plain if place.zone and not place.zone.per]
        tracks = (
            slot
            for slot, (track, _) in enumerate(layout.tracks)
            if not track.per and track.type.is_symbol and not track.is_secret
        )
        program.watched = Watched(
            hands=[
                [pile for pile, place in plain if place.owner == seat and place.zone and place.zone.sight == "private"]
                for seat in range(rules.players)
            ],
            piles=[pile for pile, zone in shared if zone.sight in ("public", "top visible")][:_MOST_PILES],
            tracks=[*islice(tracks, _MOST_TRACKS)],
            shown={
                name: [shows_choice(action, choice) for choice in action.choices]
                for name, action in rules.actions.items()
            },
        )
    return program.watched


def scene_of(s: Position) -> Scene:
    watched, piles, leads = watched_in(s.program), s.piles, list[int | None]()
    for pile in watched.piles:
        cards, place = piles[pile], s.places[pile]
        is_plain = cards and (len(cards) == 1 or not place.is_shown_sorted)
        leads.append(s.program.layout.face_of[cards[-place.top_visible]] if is_plain else None)
    sizes = [sum([len(piles[pile]) for pile in hand]) for hand in watched.hands]
    return Scene(s.shuffles, tuple(sizes), tuple(leads), tuple([s.tracks[slot] for slot in watched.tracks]))


def observe(s: Position, seat: int, action: CompiledAction | None, choices: Values, is_anytime: bool) -> None:
    """Call this before the move is made."""
    pending = s.pending
    assert pending
    if pending.market and not is_anytime:
        offers = () if action else choices or pending.market.open_to(seat)
        refused = tuple([one for one in offers if seat not in one.declined])
        is_last = not (action or choices) and len(pending.seats) == 1
        is_an_offer = action is not None and action.name == "offer"
        if refused or is_last or is_an_offer:
            terms = choices if is_an_offer else ()
            s.observed = Observation(s.observed, seat, action, None, terms, scene_of(s), False, refused, is_last)
        return
    decision = pending.source if isinstance(pending.source, CompiledDecision) else None
    if decision and decision.decision.is_sealed:
        return
    shown = watched_in(s.program).shown[action.name] if action else ()
    values = tuple([value if is_shown else None for value, is_shown in zip(choices, shown, strict=True)])
    passed = decision.offers[0][0] if decision and not action else None
    s.observed = Observation(s.observed, seat, action, passed, values, scene_of(s), is_anytime)
