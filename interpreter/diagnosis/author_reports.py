"""Plain text for a game's author, who may see every card. None of it is for the table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.diagnostics import Diagnostic, counted, listing
from cardlang.dsl.types import Type
from cardlang.interpreter.moves import find_move
from cardlang.interpreter.moves.action_menus import menus
from cardlang.interpreter.runtime import decisions
from cardlang.interpreter.runtime.error_reports import with_last_moves
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_MOST_ITEMS = 16
_MOST_LINES = 40
_WIDTH = 300


def for_the_author(error: RuleError) -> Diagnostic:
    """Returns the fault with every card named. If a player must move and cannot, it adds the reasons."""
    s = error._position
    if s is None:
        return error.diagnostic
    fault = error.diagnostic._replace(message=error._in_full)
    if s.pending and isinstance(s.pending.source, CompiledDecision) and s.pending.source.span == fault.span:
        with suppress(*CAUGHT):
            fault = fault._replace(notes=(*_refusals(s.copy()), *fault.notes))
    return with_last_moves(fault, s, s.program.layout.referee)


def _refusals(s: Position) -> Iterator[str]:
    for seat in s.pending.seats if s.pending else ():
        found = menus(s, seat, with_anytime=False)
        if not any(menu.moves for menu in found):
            for menu in found[:_MOST_ITEMS]:
                refusal = find_move.refusal(menu, {})
                by = f" because of `{refusal.rule}`" if refusal.rule else ""
                yield _clipped(f"{s.names[seat]} cannot `{menu.action.name}`{by}: {refusal.reason}")
            return


def brief(viewpoint: Viewpoint, value: Any, of: Type) -> str:
    if not of.inner:
        return _clipped(viewpoint.words(value, of))
    if not value:
        return "empty"
    room = 4 if of.inner.inner else _MOST_ITEMS
    items = [brief(viewpoint, item, of.inner) for item in value[:room]]
    more = [f"and {len(value) - room:,} more"] if len(value) > room else []
    return f"[{', '.join(items + more)}]"


def table_in_words(s: Position, *, started: bool = True) -> list[str]:
    viewpoint = Viewpoint(s, s.program.layout.referee)
    lines = []
    for found in (_piles(viewpoint), _tracks(viewpoint)):
        lines += [line for line, _ in zip(found, range(_MOST_LINES), strict=False)] + ["…"] * bool(next(found, None))
    lines += _waiting(viewpoint) if started else ["Nothing has been played: there is no `start` before this line."]
    return ["The table, with each pile from the bottom up:", *(f"  {line}" for line in lines)]


def _clipped(text: str) -> str:
    return shorten(text[: 2 * _WIDTH], _WIDTH, placeholder="…")


def _named(viewpoint: Viewpoint, name: str, per: str | None, holder: int | None) -> str:
    """Names a zone or a track with its holder, as a game file would."""
    name = name.rstrip("'")
    if holder is None:
        return name
    if per == "team":
        return f"{viewpoint.s.names[(viewpoint.rules.teams or []).index(holder)]}.{name}"
    return f"{brief(viewpoint, holder, types.PLAYER if per == 'player' else types.CARD)}.{name}"


def _piles(viewpoint: Viewpoint) -> Iterator[str]:
    for place, cards in zip(viewpoint.s.places, viewpoint.s.piles, strict=True):
        if cards and place.zone:
            name = _named(viewpoint, place.zone.name, place.zone.per, place.holder)
            number = "" if place.number is None else f", pile {place.number + 1}"
            under = [f"{counted(len(cards) - _MOST_ITEMS, 'card')}, then"] * (len(cards) > _MOST_ITEMS)
            labels = ", ".join(brief(viewpoint, card, types.CARD) for card in cards[-_MOST_ITEMS:])
            yield " ".join([f"{name}{number}:", *under, labels])


def _tracks(viewpoint: Viewpoint) -> Iterator[str]:
    s = viewpoint.s
    for track in viewpoint.rules.tracks:
        values = [(holder, s.tracks[slot]) for holder, slot in s.program.layout.slots[track].items()]
        if track.per == "player":
            yield f"everyone.{track.name}: [{', '.join(brief(viewpoint, value, track.type) for _, value in values)}]"
            continue
        for holder, value in values:
            if track.per != "card" or value != track.initial:
                yield f"{_named(viewpoint, track.name, track.per, holder)}: {brief(viewpoint, value, track.type)}"


def _waiting(viewpoint: Viewpoint) -> list[str]:
    s, pending = viewpoint.s, viewpoint.s.pending
    if s.result:
        winners = listing([s.names[seat] for seat in s.result.winners], "and") or "nobody"
        return [f"The game is over, and {winners} won. The scores are {list(s.result.scores)}."]
    lines = [f"active: {s.names[s.active]}"]
    if out := [name for seat, name in enumerate(s.names) if s.out >> seat & 1]:
        lines.append(f"Out of the game: {listing(out, 'and')}.")
    if pending is None:
        return [*lines, "Nobody is asked for a move."]
    who = listing([s.names[seat] for seat in pending.seats if not pending.idle >> seat & 1], "and") or "nobody"
    if isinstance(pending.source, CompiledDecision):
        names = listing([action.name for action, _ in pending.source.offers])
        manner = f" {pending.source.decision.manner}" * decisions.is_sealed(pending)
        lines.append(
            f"Asked now: {who} {pending.source.decision.duty} {names}{manner} (line {pending.source.span.line})."
        )
        if idle := [s.names[seat] for seat in pending.seats if pending.idle >> seat & 1]:
            lines.append(f"Not asked, and yet to pass: {listing(idle, 'and')}.")
        return lines
    lines.append(f"Trading, and yet to pass: {who}.")
    for offer in s.open_offers[:_MOST_LINES]:
        partner = "anyone" if offer.partner is None else s.names[offer.partner]
        give, want = (
            brief(viewpoint, cards, types.CARDS) if cards else "nothing" for cards in (offer.give, offer.want)
        )
        lines.append(f"{s.names[offer.maker]} offers {partner} {give} for {want}.")
    return lines
