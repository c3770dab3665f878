"""Words an action, or cards that move, for a game whose file does not say how to."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.views.schema import ActionEvent, Event, Face, FlipEvent, MoveEvent, Part, RevealEvent
from cardlang.presenter.effects import card_of, is_an_effect
from cardlang.presenter.naming import Namer, is_shown
from cardlang.presenter.sentences import Piece, fill, is_a_verb, joined, label_of, parts_of

_HANDS = ("private", "hidden from owner")
_KEPT = {"cards": "{cards}", "place": "{place}"}  # `_n` fills in placeholders, and `fill` needs these afterwards.


def _is_one_verb(action: ActionEvent, namer: Namer) -> bool:
    return " " not in label_of(namer.view, action["action"]) and is_a_verb(namer.view, action["action"])


def main_move(action: ActionEvent, effects: list[Event], namer: Namer) -> MoveEvent | None:
    """The move that an action's sentence tells, if any: of the cards chosen, or else the mover's first."""
    seat = action["seat"]
    chosen = [
        value if isinstance(value, list) else [value]
        for name, value in action["args"].items()
        if action["types"][name] == "card"
    ]
    if not chosen:
        first = next((event for event in effects if event["kind"] != "track"), None)
        if not first or first["kind"] != "move":
            return None
        origin, target = first["from"], first["to"]
        if origin["owner"] is not None:
            return first if origin["owner"] == seat and origin["pile"] is None else None
        is_own = target["owner"] == seat or len(namer.names) == 1
        return first if is_own and not action["args"] and _is_one_verb(action, namer) else None
    for move in (event for event in effects if event["kind"] == "move"):
        cards, origin = move["cards"], move["from"]
        is_from_own_row = None not in (origin["pile"], origin["owner"])
        if any(cards) and not is_from_own_row and (cards in chosen or cards[:1] in chosen):
            return move
        is_unseen = namer.sight(origin) in _HANDS and [None] * len(cards) in chosen
        if origin["owner"] == seat and (cards in chosen or is_unseen):
            return move
    return None


def untouched_cards(action: ActionEvent, effects: list[Event]) -> list[Face]:
    """The chosen cards that the viewer sees, and that no later line will name by moving, turning or showing them."""
    values = (value for name, value in action["args"].items() if action["types"][name] == "card")
    chosen = [face for value in values for face in (value if isinstance(value, list) else [value]) if face]
    touched = [
        face
        for e in effects
        if e["kind"] == "move" or e["kind"] == "flip" or e["kind"] == "reveal"
        for face in e["cards"]
    ]
    return [face for face in chosen if face not in touched]


def action_sentence(action: ActionEvent, move: MoveEvent | None, cards: list[Face], namer: Namer) -> list[Part]:
    """Such as "Ash plays 2♣", "Ash bids 3" or "Ash asks you: 9"."""
    said = {name: value for name, value in action["args"].items() if isinstance(value, str | int)}
    players = [namer.value(value, "player") for name, value in said.items() if action["types"][name] == "player"]
    things: list[Piece] = [
        namer.value(v, action["types"][n]) for n, v in said.items() if action["types"][n] != "player"
    ]
    if move:
        things.append(_cards_and_receiver(move, action["seat"], namer))
    elif cards:
        things.append(namer.cards(cards))
    game = namer.view["game"]
    if is_an_effect(game, action["action"]) and (players or things or not is_a_verb(namer.view, action["action"])):
        # Players know an effect by its card, and not by the name that its author gave it.
        card, picks = card_of(game, action["action"]), joined([*players, *things], with_and=True)
        template = _("{who} choose {things} for {card}") if card else _("{who} choose {things}")
        return namer.says(action["seat"], template, things=picks, card=card) if picks else []
    parts = namer.does(action["seat"], action["action"])
    is_one_verb = _is_one_verb(action, namer)
    for objects in filter(None, (players, things)):
        if is_one_verb:
            parts, is_one_verb = fill(_("{who} {does}"), who=parts, does=joined(objects)), False
        else:
            parts = fill(_("{what}: {which}"), what=parts, which=joined(objects))
    return parts


def _cards_and_receiver(move: MoveEvent, mover: int, namer: Namer) -> list[Part]:
    """A zone is not named, since the action's name says enough. Another player or a card is."""
    cards, target = namer.cards(move["cards"]), move["to"]
    if target.get("card"):
        return fill(_("{cards} on {card}"), cards=cards, card=namer.place(target))
    if target["owner"] not in (None, mover):
        return fill(_("{cards} to {whom}"), cards=cards, whom=namer.whom(target["owner"]))
    return cards


def move_sentence(move: MoveEvent, namer: Namer) -> list[Part]:
    origin, target, cards = move["from"], move["to"], namer.cards(move["cards"])
    giver, taker = origin["owner"], target["owner"]
    if taker is not None and namer.sight(origin) == "hidden" and namer.sight(target) in _HANDS:
        return namer.says(taker, _("{who} draw {cards}"), cards=cards)
    if taker is not None and giver not in (None, taker):
        return namer.says(taker, _("{who} get {cards} from {whom}"), cards=cards, whom=namer.whom(giver))
    if taker is not None and (giver is None or not is_shown(origin["zone"] or "")):
        return namer.says(taker, _("{who} take {cards}"), cards=cards)
    if giver is not None:
        place = namer.zone(target | {"owner": None})
        return namer.says(giver, _("{who} move {cards} to {place}"), cards=cards, place=place)
    if namer.sight(origin) == "hidden":
        return _turned_up(cards, len(move["cards"]))
    template = _n(len(move["cards"]), "{cards} goes to {place}", "{cards} go to {place}", **_KEPT)
    return fill(template, cards=cards, place=namer.zone(target))


def swap_sentence(first: MoveEvent, second: MoveEvent, namer: Namer) -> list[Part]:
    """It is told from the viewer's side if the viewer has one of the piles, or else from a player's."""
    there, back = sorted(
        (first, second), key=lambda move: (move["from"]["owner"] is None, move["from"]["owner"] != namer.seat)
    )
    who, whom = there["from"]["owner"], back["from"]["owner"]
    is_seen = any(there["cards"] + back["cards"])
    if who is None or (who == whom and not is_seen):
        places = joined([namer.place(there["from"]), namer.place(back["from"])], with_and=True)
        return fill(_("Swapped: {places}"), places=places)
    if whom is not None and not is_seen:
        return namer.says(who, _("{who} swap cards with {whom}"), whom=namer.whom(whom))
    cards, others = namer.cards(there["cards"]), namer.cards(back["cards"])
    if who == whom:
        return namer.says(who, _("{who} swap {cards} for {others}"), cards=cards, others=others)
    origin = namer.zone(back["from"]) if whom is None else namer.whom(whom)
    return namer.says(who, _("{who} swap {cards} for {others} from {place}"), cards=cards, others=others, place=origin)


def deal_sentence(moves: list[MoveEvent], namer: Namer) -> list[Part]:
    own = [card for move in moves if move["to"]["owner"] == namer.seat for card in move["cards"]]
    if namer.seat is None or not own:
        return parts_of(_("The cards are dealt"))
    return namer.says(namer.seat, _("{who} are dealt {cards}"), cards=namer.cards(own))


def flip_sentence(event: FlipEvent, namer: Namer) -> list[Part]:
    owner, cards = event["in"]["owner"], namer.cards(event["cards"])
    if owner is not None:
        return namer.says(
            owner, _("{who} turn up {cards}") if event["up"] else _("{who} turn down {cards}"), cards=cards
        )
    if event["up"]:
        return _turned_up(cards, len(event["cards"]))
    return fill(_("Turned down in {place}: {cards}"), place=namer.zone(event["in"]), cards=cards)


def reveal_sentence(event: RevealEvent, namer: Namer) -> list[Part]:
    owner, place, cards = event["in"]["owner"], namer.zone(event["in"]), namer.cards(event["cards"])
    if event["to"] is not None:
        whom = namer.whom_all(event["to"])
        return fill(_("Shown to {whom} from {place}: {cards}"), whom=whom, place=place, cards=cards)
    if owner is not None:
        return namer.says(owner, _("{who} show {cards}"), cards=cards)
    return fill(_("Shown from {place}: {cards}"), place=place, cards=cards)


def _turned_up(cards: list[Part], count: int) -> list[Part]:
    return fill(_n(count, "{cards} is turned up", "{cards} are turned up", **_KEPT), cards=cards)
