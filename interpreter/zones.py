"""The only place where a card moves, so that no card is lost and who saw what is noted once."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import counted
from cardlang.interpreter import rng
from cardlang.interpreter.faults import Fault
from cardlang.interpreter.layout import BOX
from cardlang.interpreter.position import Cards, Position
from cardlang.interpreter.sight import Glimpse, Spot, glimpse, seen_by, spot

# How cards were picked, which decides what an onlooker can work out.
BY_CHOICE, AS_CHOSEN, BY_PLACE, FROM_THE_TOP, BY_PUBLIC_RULE = range(5)


class Moved(NamedTuple):
    origin: Spot
    target: Spot
    cards: list[Glimpse]
    places: list[int] | None  # where they lay, if everyone could tell
    to_bottom: bool
    deducible: bool  # everyone can work out their faces, seen or not
    mingled: bool  # they arrived among cards from other piles
    sealed: bool  # they were chosen at once, and had not moved since


class Revealed(NamedTuple):
    pile: Spot
    cards: list[Glimpse]
    audience: int


def move_cards(s: Position, cards: Cards, target: int, to_bottom: bool, how: int) -> None:
    if len(cards) > 1:
        cards = tuple(dict.fromkeys(cards))
    if cards:
        spend_steps(s, len(cards))
        _fire_if_empty(s, transfer(s, cards, target, to_bottom, how), target)


def move_pile(s: Position, origin: int, target: int, to_bottom: bool) -> None:
    move_cards(s, s.piles[origin], target, to_bottom, BY_PLACE)


def move_top(s: Position, count: int, origin: int, target: int, to_bottom: bool, at_most: bool) -> None:
    if count < 0:
        raise Fault(f"This would move {count} cards.")
    while count:
        pile = s.piles[origin]
        if not pile:
            if at_most:
                return
            raise _too_few(s, origin, count, "Write `move at most …`, or refill it with a `runs out` trigger.")
        # Within one pile, a card that has just landed may be the next to go.
        taken = pile[-1:] if origin == target else pile[-count:]
        count -= len(taken)
        spend_steps(s, len(taken))
        _fire_if_empty(s, transfer(s, taken if to_bottom else taken[::-1], target, to_bottom, FROM_THE_TOP), target)


def deal(s: Position, count: int, origin: int, first_hand: int) -> None:
    if count < 0:
        raise Fault(f"This would deal {count} cards.")
    players = s.program.rules.players
    hands = [first_hand + (s.active + step * s.direction) % players for step in range(players)]
    pile = s.piles[origin]
    if count and len(pile) >= count * players and origin not in hands and not s.places[origin].top_visible:
        spend_steps(s, count * players)
        dealt = pile[::-1][: count * players]
        for turn, hand in enumerate(hands):
            transfer(s, dealt[turn::players], hand, False, BY_PLACE)
        _fire_if_empty(s, [origin], BOX)
        return
    for given in range(count * players):
        if not s.piles[origin]:
            raise _too_few(s, origin, count * players - given, "Deal fewer, or add more cards.")
        move_top(s, 1, origin, hands[given % players], False, False)


def exchange(s: Position, *parcels: tuple[Cards, int]) -> None:
    """Moves several lots of cards in plain view, all before any pile counts as having run out."""
    left = []
    for cards, target in parcels:
        if cards:
            s.shown = s.shown | dict.fromkeys(cards, s.program.layout.everyone)
            left.append((transfer(s, cards, target, False, BY_CHOICE), target))
    for origins, target in left:
        _fire_if_empty(s, origins, target)


def transfer(s: Position, cards: Cards, target: int, to_bottom: bool, how: int) -> list[int]:
    """Moves distinct cards without running any trigger, and gives the piles that they left."""
    place, where, piles = s.places[target], s.where, s.piles
    if place.holds is not None and place.zone and not place.holds.issuperset(cards):
        raise Fault(f"`{place.zone.name}` holds only {place.zone.holds} cards, and this would put another card there.")
    origins = [where[cards[0]]] if len(cards) == 1 else sorted({where[card] for card in cards})
    leaving = [_leaving(s, origin, cards, how) for origin in origins] if s.log is not None else []
    for origin in origins:
        pile = piles[origin]
        if len(cards) == 1:
            index = pile.index(cards[0])
            piles[origin] = pile[:index] + pile[index + 1 :]
        else:
            moving = set(cards)
            piles[origin] = tuple([card for card in pile if card not in moving])
    piles[target] = cards + piles[target] if to_bottom else piles[target] + cards
    for card in cards:
        where[card] = target
        if place.owner is not None:
            s.owner[card] = place.owner
    _forget_reveals(s, cards)
    s.settled = False
    sealed = False
    if s.untouched:
        sealed = how == AS_CHOSEN and all(card in s.untouched for card in cards)
        s.untouched = tuple(card for card in s.untouched if card not in cards)
    # One entry for each pile left, in the piles' own order: the order of the cards could tell where each had been.
    for origin_spot, group, before, places in leaving:
        glimpses = [Glimpse(was.face, was.seen | seen_by(s, card)) for card, was in zip(group, before, strict=True)]
        deducible = how == BY_PUBLIC_RULE and origin_spot.pile == BOX
        mingled = len(origins) > 1
        s.record("move", Moved(origin_spot, spot(s, target), glimpses, places, to_bottom, deducible, mingled, sealed))
    return origins


def _leaving(
    s: Position, origin: int, cards: Cards, how: int
) -> tuple[Spot, list[int], list[Glimpse], list[int] | None]:
    group = [card for card in cards if s.where[card] == origin]
    before = [glimpse(s, card) for card in group]
    if how == FROM_THE_TOP and s.places[origin].top_visible:
        host = s.places[origin].host
        on_top = s.program.layout.everyone if host is None else seen_by(s, host)
        before = [Glimpse(card.face, card.seen | on_top) for card in before]
    places = [s.piles[origin].index(card) for card in group] if how in (BY_PLACE, FROM_THE_TOP) else None
    return spot(s, origin), group, before, places


def _fire_if_empty(s: Position, origins: list[int], target: int) -> None:
    if not s.program.when_empty:
        return
    emptied = {}
    for origin in origins:
        place = s.places[origin]
        if place.zone in s.program.when_empty and place.zone:
            slot = s.program.layout.slots[place.zone][place.holder]
            piles = (slot,) if place.number is None else s.rows[slot]
            if target not in piles and not any(s.piles[pile] for pile in piles):
                emptied[place.zone, slot] = place
    for place in emptied.values():
        for alarm in s.program.when_empty[place.zone]:
            outer, s.trigger = s.trigger, alarm.trigger
            s.record("trigger", alarm.trigger)
            try:
                alarm.body.run(s, *([] if place.owner is None else [place.owner]))
            finally:
                s.trigger = outer


def shuffle(s: Position, pile: int) -> None:
    s.counter += 1
    s.piles[pile] = cards = tuple(rng.shuffled(s.piles[pile], s.seed, s.counter))
    spend_steps(s, len(cards))
    for card in cards:
        s.owner[card] = s.places[pile].owner
    _forget_reveals(s, cards)
    s.settled = False
    s.record("shuffle", spot(s, pile))


def reveal(s: Position, cards: Cards, seats: tuple[int, ...] | None) -> None:
    layout = s.program.layout
    spend_steps(s, len(cards) + len(s.shown))
    audience = layout.everyone if seats is None else sum({1 << seat for seat in seats})
    s.shown = s.shown | {card: s.shown.get(card, 0) | audience for card in cards}
    for pile in sorted({s.where[card] for card in cards}):
        shown = [glimpse(s, card) for card in dict.fromkeys(cards) if s.where[card] == pile]
        zone = s.places[pile].zone
        if not (zone and zone.ordered):
            shown.sort(key=lambda card: layout.face_rank[card.face])
        s.record("reveal", Revealed(spot(s, pile), shown, audience))


def new_pile(s: Position, row: int) -> int:
    pile = len(s.piles)
    if pile > limits.PILES:
        raise Fault(f"A game may have at most {limits.PILES:,} piles.")
    spend_steps(s, pile // 10)
    zone, holder = s.program.layout.row_holders[row]
    s.places += (s.program.layout.place(zone, holder, len(s.rows[row])),)
    s.piles.append(())
    s.rows = (*s.rows[:row], (*s.rows[row], pile), *s.rows[row + 1 :])
    s.settled = False
    s.record("new_pile", spot(s, pile))
    return pile


def spend_steps(s: Position, steps: int) -> None:
    s.steps -= steps
    if s.steps < 0:
        raise out_of_steps()


def out_of_steps() -> Fault:
    return Fault(
        f"The game took {limits.STEPS:,} steps without reaching a decision, and was here when it was stopped.",
        "Is there a loop that never ends?",
    )


def _forget_reveals(s: Position, cards: Cards) -> None:
    if s.shown:
        s.shown = {card: seen for card, seen in s.shown.items() if card not in cards}


def _too_few(s: Position, origin: int, missing: int, hint: str) -> Fault:
    zone = s.places[origin].zone
    return Fault(f"`{zone.name if zone else 'the box'}` is empty, with {counted(missing, 'card')} still to take.", hint)
