"""What a bot says in a trade. It follows from public facts alone, so it gives nothing of a hand away."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import suppress

from cardlang.api import Move, State
from cardlang.interpreter.engine import queries
from cardlang.interpreter.engine.playouts import CannotThink, Samples
from cardlang.interpreter.views.schema import Face, OfferTerms


def remarks_on(state: State, move: Move, people: Container[int]) -> Iterator[tuple[int, str, list[Face]]]:
    """For each offer that the move will make, or refuse one of the `people`: its id, a kind of remark, and faces."""
    if not queries.is_trading(state) or move.action not in ("offer", "pass"):
        return
    after = state.clone()
    after.apply(move)
    for event in after.events(None, queries.event_count(state, None)):
        if event["kind"] == "offer":
            offer = event["offer"]
            yield (offer["id"], "wants", offer["want"]) if offer["want"] else (offer["id"], "gives_away", offer["give"])
        elif event["kind"] == "decline" and event["offer"]["from"] in people:
            with suppress(CannotThink):
                yield event["offer"]["id"], *_refusal(state, move.seat, event["offer"])


def _refusal(state: State, seat: int, offer: OfferTerms) -> tuple[str, list[Face]]:
    """Whether the seat holds the wanted cards plays no part."""
    if not offer["give"]:
        return "no_gift", offer["want"]
    if not Samples(state, seat).seems_to_gain_from(offer["id"]):
        return "no_use", offer["give"]
    return ("not_enough", offer["want"]) if offer["want"] else ("not_now", offer["give"])
