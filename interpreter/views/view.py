"""All that one viewer may know of a position, as plain data."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import is_for_the_mover
from cardlang.dsl.ir.statements import Stmt
from cardlang.dsl.values import Face, Scale
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.action_menus import menus
from cardlang.interpreter.runtime import decisions
from cardlang.interpreter.runtime.clues import described
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.faults import Overrun
from cardlang.interpreter.state.pending import Market, Offer
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP, width
from cardlang.interpreter.views import schema
from cardlang.interpreter.views.figures import Figures
from cardlang.interpreter.views.results import outcome
from cardlang.interpreter.visibility.sight import (
    capture,
    listed_card,
    possible_faces,
    seen_alike,
    seen_card,
    stands_for_its_face,
)
from cardlang.interpreter.visibility.viewpoint import Viewpoint, plain_face

_TALK = ("offer", "decline", "withdraw", "lapse", "pass")


def view(s: Position, viewer: int) -> schema.View:
    return {**changing_part(s, viewer), "game": outline(s.program.rules, s.program.has_trade)}


def changing_part(
    s: Position, viewer: int, alike: schema.View | None = None, common: dict[int, schema.Pile] | None = None
) -> schema.Situation:
    """A view without its outline. `alike` is an earlier view of this viewer's whose piles and tracks still hold.

    A spectator's view leaves its piles in `common`, for the seats' views of the same position to share.
    """
    seat = viewer.bit_length() - 1 if viewer < s.program.layout.spectator else None
    with make_move.scratch(s) as s:
        viewpoint, market = Viewpoint(s, viewer), s.pending and s.pending.market
        return {
            "seat": seat,
            "revision": s.revision,
            "active": s.active,
            "to_move": list(s.pending.seats) if s.pending else [],
            "prompt": _prompt(viewpoint),
            "actions": [] if seat is None else _actions(s, seat),
            "zones": alike["zones"] if alike else list(_zones(viewpoint, {} if common is None else common)),
            "tracks": alike["tracks"] if alike else list(_tracks(viewpoint)),
            "offers": [_offer(viewpoint, market, offer) for offer in market.offers] if market else [],
            "trade": market and {"traders": list(market.traders), "offers_left": list(market.offers_left)},
            "result": outcome(s),
            "names": list(s.names),
        }


def is_only_talk(s: Position, since: int) -> bool:
    """Whether the events after the first `since` are all offers and answers, which change no card or track."""
    return all(kind in _TALK for _entry, _count, _revision, kind, _data in s.entries(since))


def _prompt(viewpoint: Viewpoint) -> str:
    s = viewpoint.s
    if s.pending is None:
        return ""
    frame = s.stack
    while frame:
        block, values, frame = frame
        if (function := s.program.blocks.get(block)) and function.prompt:
            return viewpoint.text(function.prompt, values)
    if not isinstance(s.pending.source, CompiledDecision):
        return _("Trade")
    seat = next((seat for seat in s.pending.seats if viewpoint.viewer == 1 << seat), s.pending.seats[0])
    is_asked = viewpoint.viewer in (1 << seat, s.program.layout.referee)
    return " / ".join(
        viewpoint.text(action.description, (seat, *params))
        if action.description and (is_asked or not is_for_the_mover(action.description.wording))
        else viewpoint.rules.phrasebook.title(action.name)
        for (action, _), params in zip(s.pending.source.offers, s.pending.params, strict=True)
    )


def _actions(s: Position, seat: int) -> list[schema.Action]:
    def entry(name: str, description: str, anytime: bool, refusal: IllegalMove | None) -> schema.Action:
        reason = refusal.reason if refusal else None
        return {"name": name, "description": description, "anytime": anytime, "allowed": not refusal, "reason": reason}

    found: dict[str, schema.Action] = {}
    if s.pending and s.pending.market and s.pending.market.partners(seat):
        try:
            find_move.open_market(s, seat)
            found["offer"] = entry("offer", _("Make an offer"), False, None)
        except IllegalMove as refusal:
            found["offer"] = entry("offer", _("Make an offer"), False, refusal)
    for menu in menus(s, seat):
        name = menu.action.name
        if name not in found or menu.moves:
            found[name] = entry(
                name, menu.description, menu.anytime, None if menu.moves else find_move.refusal(menu, {})
            )
    if decisions.can_pass(s, seat):
        found["pass"] = entry("pass", _("Pass"), False, None)
    return list(found.values())


def _zones(viewpoint: Viewpoint, common: dict[int, schema.Pile]) -> Iterator[schema.Pile]:
    s, layout, figures = viewpoint.s, viewpoint.s.program.layout, Figures(viewpoint)
    for zone in viewpoint.rules.zones:
        counted, has_figures = not zone.uncounted or viewpoint.viewer == layout.referee, zone in s.program.figures
        for holder, slot in _in_view(viewpoint, layout.slots[zone], zone.host_type is not None):
            for pile in (slot,) if zone.piles is None else s.rows[slot]:
                seen = None if s.clues else seen_alike(s, pile)
                if (
                    pile in common
                    and seen is not None
                    and bool(seen & viewpoint.viewer) == bool(seen & layout.spectator)
                ):
                    yield common[pile]
                    continue
                cards, place = _faces(viewpoint, pile), s.places[pile]
                entry: schema.Pile = {
                    "name": zone.name,
                    **viewpoint.whose(zone, place.holder, None if place.host is None else seen_card(s, place.host)),
                    "pile": place.number,
                    "at": viewpoint.card(holder) if zone.host_type and holder is not None else None,
                    "count": len(cards) if counted else None,
                    "cards": cards if counted else [card for card in cards if card],
                    "figures": figures.of(pile) if has_figures else [],
                    "face_up": [],
                    "clues": [],
                }
                if s.face_up or s.clues:
                    shown = [card for card, face in zip(viewpoint.listed(pile), cards, strict=True) if counted or face]
                    entry["face_up"], entry["clues"] = _face_up_and_clues(viewpoint, shown)
                if viewpoint.viewer == layout.spectator and pile not in figures.veiled:
                    common[pile] = entry
                yield entry


def _faces(viewpoint: Viewpoint, pile: int) -> list[schema.Face | None]:
    s = viewpoint.s
    seen = seen_alike(s, pile)
    if not s.piles[pile] or (seen is not None and seen & viewpoint.viewer != viewpoint.viewer):
        return [None] * len(s.piles[pile])
    return [viewpoint.face(listed_card(s, card)) for card in viewpoint.listed(pile)]


def _face_up_and_clues(viewpoint: Viewpoint, cards: list[int]) -> tuple[list[int], list[schema.Clue]]:
    s = viewpoint.s
    possible = {
        place: possible_faces(s, card, viewpoint.viewer)
        for place, card in enumerate(cards)
        if card in s.clues and not stands_for_its_face(s, card, viewpoint.viewer)
    }
    face_up = [place for place, card in enumerate(cards) if card in s.face_up] if s.face_up else []
    return face_up, [described(viewpoint.rules, faces, place) for place, faces in possible.items() if faces]


def _tracks(viewpoint: Viewpoint) -> Iterator[schema.Track]:
    s = viewpoint.s
    for track in viewpoint.rules.tracks:
        for holder, slot in _in_view(viewpoint, s.program.layout.slots[track], track.host_type is not None):
            host = holder if track.host_type else None
            s.steps -= width(s, s.tracks[slot], track.type) // CHARACTERS_IN_A_STEP
            if s.steps < 0:
                raise Overrun("The tracks hold too much to show.", "Keep shorter lists in them.", track.span)
            yield {
                "name": track.name,
                **viewpoint.whose(track, holder, None if host is None else seen_card(s, host)),
                "at": None if host is None else viewpoint.card(host),
                "value": viewpoint.value(capture(s, s.tracks[slot], track.type), track.type),
                "text": viewpoint.words(s.tracks[slot], track.type),
            }


def _in_view(viewpoint: Viewpoint, slots: dict[int | None, int], per_card: bool) -> list[tuple[int | None, int]]:
    if not per_card:
        return list(slots.items())
    hosts = [card for card in slots if card is not None and viewpoint.sees(seen_card(viewpoint.s, card))]
    return [(card, slots[card]) for card in sorted(hosts, key=viewpoint.place_of)]


def plain_offer(rules: Rules, face_of: tuple[int, ...], offer: Offer) -> schema.OfferTerms:
    give, want = ([plain_face(rules.faces[face_of[card]]) for card in cards] for cards in (offer.give, offer.want))
    return {"id": offer.id, "from": offer.maker, "partner": offer.partner, "give": give, "want": want}


def _offer(viewpoint: Viewpoint, market: Market, offer: Offer) -> schema.Offer:
    return {
        **plain_offer(viewpoint.rules, viewpoint.s.program.layout.face_of, offer),
        "lying": [
            viewpoint.card(card) if viewpoint.sees(seen_card(viewpoint.s, card)) else None for card in offer.give
        ],
        "to": list(market.addressed(offer)),
        "declined": list(offer.declined),
    }


def outline(rules: Rules, has_trade: bool) -> schema.Outline:
    """What never changes: enough to lay out a table and explain the game without its files."""
    book = rules.phrasebook
    actions = [action for name, action in rules.actions.items() if name not in ("offer", "accept", "withdraw")]
    return {
        "title": rules.title,
        "about": rules.about,
        "variants": list(rules.variants),
        "players": rules.players,
        "labels": book.labels(),
        "teams": rules.teams and list(rules.teams),
        "settings": [
            {"name": s.name, "value": book.shown(s.value), "description": s.description} for s in rules.settings
        ],
        "faces": [_details(face, book) for face in rules.faces],
        "zones": [
            {
                "name": zone.name,
                "label": zone.label,
                "per": zone.per,
                "sight": zone.sight,
                "ordered": zone.ordered,
                "row": zone.piles is not None,
                "holds": zone.holds,
            }
            for zone in rules.zones
        ],
        "tracks": [{"name": track.name, "label": track.description, "per": track.per} for track in rules.tracks],
        "phases": [
            {"name": name, "description": phase.description.sketch(book)}
            for name, phase in rules.phases.items()
            if phase.description
        ],
        "actions": [
            {"name": a.name, "description": a.description.sketch(book) if a.description else None, "anytime": a.anytime}
            for a in actions
        ],
        "rules": [{"name": name, "description": reason.sketch(book)} for name, reason in rules.reasons.items()],
        "triggers": [
            {"name": trigger.name, "description": trigger.description, "effect": _effect(trigger.routine.body, book)}
            for trigger in rules.triggers
        ],
        "goal": ["highest" if criterion.highest else "lowest" for criterion in rules.goal],
        "counted": counted.label if rules.goal and (counted := rules.goal[0].counted_zone) else None,
        "trading": has_trade,
    }


def _effect(body: list[Stmt], book: Phrasebook) -> str | None:
    """How a trigger ends the game, if it always does."""
    for statement in body:
        if Effect.ENDS_GAME in effect_of(statement):
            said = {
                "end game": _("end game"),
                "everyone loses": _("everyone loses"),
                "everyone wins": _("everyone wins"),
            }
            text = statement.span.text
            return text if book.is_english else said.get(text) or _("the game ends with a winner")
    return None


def _details(face: Face, book: Phrasebook) -> schema.FaceOutline:
    columns: dict[str, str | list[list[int]]] = {
        name: [list(step) for step in value.steps] if isinstance(value, Scale) else book.shown(value)
        for name, value in face.columns.items()
        if name not in ("label", "ink")
    }
    return {**plain_face(face), "copies": face.copies, "columns": columns}
