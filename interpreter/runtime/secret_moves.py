"""Rewrites the log of moves made `secretly`, so that it tells what happened and not who did it.

The moves are carried out in seat order. That order would name their authors, so values are logged as one change each,
and lines in the order of the rules.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardlang.interpreter.runtime.card_movement import forget_reveals
from cardlang.interpreter.state.log_entries import Changed, PileContents, Restricted, SeenCard
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision
from cardlang.interpreter.visibility.sight import seen_unaided
from cardlang.interpreter.visibility.track_knowledge import note_doubt

_ABOUT_CARDS = ("move", "shuffle", "flip", "reveal", "clue", "new_pile")


class _Line(NamedTuple):
    audience: int
    kind: str
    data: Any


@contextmanager
def concealed(s: Position, question: CompiledDecision) -> Iterator[None]:
    """The effects inside may end the turn or the game."""
    start, out, shuffles = s.log, s.out, s.shuffles
    try:
        yield
    finally:
        piles = [pile for pile, place in enumerate(s.places) if place.zone in question.zones_changed]
        # A revealed card is lost from sight when it moves, so keeping the others in sight would show which one did.
        forget_reveals(s, tuple([card for pile in piles for card in s.piles[pile]]))
        s.followed, s.followed_at, s.chooser, s.shuffles = {}, s.revision, 0, shuffles
        note_doubt(s, question.tracks_changed)
        if start is not None:
            lines = [*_with_audiences(s, start[1])]
            s.log = start
            _record(s, lines, out, piles)


def _with_audiences(s: Position, since: int) -> Iterator[_Line]:
    """Each move's entries begin with its `action` or `pass`."""
    layout, mover = s.program.layout, 0
    for *_, kind, data in s.entries(since):
        audience = layout.everyone
        match kind:
            case "restricted":
                audience, kind, data, _ = data
            case "action" | "pass":
                audience = mover = 1 << (data if kind == "pass" else data[0]) | layout.referee
            case "phase":
                audience = mover
            case "reveal" | "reveal_track":
                audience = data.audience
            case "clue":
                audience = data.clue.audience
            case "shuffle":
                audience = audience if _is_in_view(s, data.pile) else mover
            case "move":
                data = data._replace(is_told=False)
                audience = audience if _is_in_view(s, data.origin.pile) or _is_in_view(s, data.target.pile) else mover
        if kind not in ("tell", "eliminate", "bring_back"):
            yield _Line(audience, kind, data)


def _is_in_view(s: Position, pile: int) -> bool:
    return s.places[pile].top_visible or bool(s.places[pile].sight & s.program.layout.spectator)


def _record(s: Position, lines: list[_Line], were_out: int, changed_piles: list[int]) -> None:
    def of_kinds(*kinds: str) -> list[_Line]:
        return [line for line in lines if line.kind in kinds]

    moves, texts, changes = of_kinds("action", "pass"), of_kinds("say", "banner"), of_kinds("track")
    rest = [line for line in lines if line.kind not in ("action", "pass", "say", "banner", "track")]
    texts.sort(key=lambda line: (s.program.say_numbers[line.data[1]], _without_cards(line.data[2])))
    for audience, kind, data in [*moves, *rest, *_net_changes(s, changes), *texts]:
        if changed_piles and kind in _ABOUT_CARDS:
            s.record("restricted", Restricted(audience, kind, data, is_remembered=False))
        else:
            s.record_for(audience, kind, data)
    if changed_piles:
        s.record("restricted", Restricted(0, "contents", [_contents(s, pile) for pile in (0, *changed_piles)]))
    for seat in range(s.players):
        if (s.out ^ were_out) >> seat & 1:
            s.record("bring_back" if were_out >> seat & 1 else "eliminate", seat)


def _without_cards(value: Any) -> str:
    """A key to sort by, which is the same whatever the hidden cards are."""
    if isinstance(value, list):
        return f"[{' '.join(map(_without_cards, value))}]"
    return "" if isinstance(value, tuple) else repr(value)


def _net_changes(s: Position, lines: list[_Line]) -> Iterator[_Line]:
    net: dict[tuple[int, int, int], _Line] = {}
    for line in lines:
        change: Changed = line.data
        holder, number = change.holder or 0, s.program.rules.tracks.index(change.track)
        # The numbers of cards would hint at their faces, so their tracks go by where the cards lie.
        key = (number, s.where[holder], s.piles[s.where[holder]].index(holder)) if change.host else (number, holder, 0)
        earlier: Changed = net.get(key, line).data
        net[key] = line._replace(data=change._replace(before=earlier.before, cause=None))
    return (line for _, line in sorted(net.items()) if line.data.before != line.data.after)


def _contents(s: Position, pile: int) -> PileContents:
    cards = [SeenCard(s.program.layout.face_of[card], seen_unaided(s, card)) for card in s.piles[pile]]
    return PileContents(pile, cards, s.places[pile].is_shown_sorted)
