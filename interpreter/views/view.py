"""All that one viewer may know of a position, as plain data."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import is_for_the_mover
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.action_menus import menus
from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.runtime.clues import described
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.faults import Overrun
from cardlang.interpreter.state.pending import Market, Offer
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP, width
from cardlang.interpreter.views import schema
from cardlang.interpreter.views.figures import Figures
from cardlang.interpreter.views.gauges import gauges
from cardlang.interpreter.views.groups import groups
from cardlang.interpreter.views.outline import outline
from cardlang.interpreter.views.results import outcome
from cardlang.interpreter.visibility import track_knowledge
from cardlang.interpreter.visibility.sight import (
    capture,
    listed_card,
    possible_faces,
    seen_alike,
    seen_card,
    stands_for_its_face,
)
from cardlang.interpreter.visibility.veil import Veil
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
        veil = Veil(viewpoint)
        # Gauges come first, so that a costly figure cannot use up their steps.
        endings, figures = alike["gauges"] if alike else list(gauges(veil)), Figures(veil)
        return {
            "seat": seat,
            "revision": s.revision,
            "active": s.active,
            "to_move": list(s.pending.seats) if s.pending else [],
            "out": [other for other in range(s.players) if s.out >> other & 1],
            "secret": decisions.is_secret(s.pending),
            "prompt": _prompt(viewpoint),
            "actions": [] if seat is None else _actions(s, seat),
            "zones": alike["zones"] if alike else list(_zones(veil, figures, {} if common is None else common)),
            "tracks": alike["tracks"] if alike else list(_tracks(viewpoint)),
            "offers": [_offer(viewpoint, market, offer) for offer in market.offers] if market else [],
            "trade": market and {"traders": list(market.traders), "offers_left": list(market.offers_left)},
            "result": outcome(s),
            "names": list(s.names),
            "figures": alike["figures"] if alike else list(figures.of_the_table()),
            "gauges": endings,
        }


def is_only_talk(kinds: set[str]) -> bool:
    """Whether events of these kinds are all offers and answers, which change no card or track."""
    return kinds.issubset(_TALK)


def _prompt(viewpoint: Viewpoint) -> str:
    s = viewpoint.s
    if s.pending is None:
        return ""
    asked = s.pending.source
    is_an_effect = isinstance(asked, CompiledDecision) and asked.offers[0][0].definition.cards is not None
    frame = None if is_an_effect else s.stack
    while frame:
        block, values, frame = frame
        if block in (decisions.ask_again, trading.resume_market):
            break  # The phases further out describe the decision that this one has interrupted.
        if (function := s.program.blocks.get(block)) and function.prompt:
            return viewpoint.text(function.prompt, values)
    if not isinstance(s.pending.source, CompiledDecision):
        return _("Trade")
    seat = next((seat for seat in s.pending.seats if viewpoint.viewer == 1 << seat), s.pending.seats[0])
    is_asked = viewpoint.viewer in (1 << seat & ~s.pending.idle, s.program.layout.referee)
    has_secrets = s.pending.source.has_secret_parameters
    return " / ".join(
        viewpoint.text(action.description, (seat, *params))
        if action.description and (is_asked or not (has_secrets or is_for_the_mover(action.description.wording)))
        else viewpoint.rules.default_description(action.definition)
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
    forbidden = find_move.pass_refusal(s, seat) if s.program.on_pass else None
    if forbidden or decisions.can_pass(s, seat):
        found["pass"] = entry("pass", _("Pass"), False, forbidden)
    return list(found.values())


def _zones(veil: Veil, figures: Figures, common: dict[int, schema.Pile]) -> Iterator[schema.Pile]:
    viewpoint = veil.viewpoint
    s, layout = viewpoint.s, viewpoint.s.program.layout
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
                    "groups": [],
                }
                if s.face_up or s.clues:
                    shown = [card for card, face in zip(viewpoint.listed(pile), cards, strict=True) if counted or face]
                    entry["face_up"], entry["clues"] = _face_up_and_clues(viewpoint, shown)
                if zone in s.program.arrangements:
                    if (arranged := groups(veil, pile)) is None:
                        figures.veiled.add(pile)
                    else:
                        entry["groups"] = arranged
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
            host, is_seen = holder if track.host_type else None, track_knowledge.seen_by(s, slot) & viewpoint.viewer
            s.steps -= width(s, s.tracks[slot], track.type) // CHARACTERS_IN_A_STEP if is_seen else 0
            if s.steps < 0:
                raise Overrun("The tracks hold too much to show.", "Keep shorter lists in them.", track.span)
            whose = viewpoint.whose(track, holder, None if host is None else seen_card(s, host))
            entry: schema.Track = {
                "name": track.name,
                "owner": whose["owner"],
                "team": whose["team"],
                "card": whose["card"],
                "at": None if host is None else viewpoint.card(host),
                "value": viewpoint.value(capture(s, s.tracks[slot], track.type), track.type) if is_seen else None,
                "text": viewpoint.words(s.tracks[slot], track.type) if is_seen else "?",
            }
            if not is_seen:
                entry["hidden"] = True
                for value in track_knowledge.last_shown(s, slot, viewpoint.viewer):
                    entry["last_shown"] = "".join(part["text"] for part in viewpoint.parts(value, track.type))
            yield entry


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
        "to": list(offer.to),
        "declined": list(offer.declined),
    }
