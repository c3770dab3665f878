"""Moves, shuffles, turns and reveals cards, and logs who saw each one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.builtins import around
from cardlang.interpreter.runtime.error_reports import unused_cards_hint
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.faults import raise_out_of_steps
from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.log_entries import Flipped, Moved, Revealed, SeenCard, SeenPile
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards
from cardlang.interpreter.state.step_budget import spend_steps
from cardlang.interpreter.visibility import hand_knowledge
from cardlang.interpreter.visibility.sight import seen_alike, seen_by, seen_card, spot

# These say how the moved cards were picked, which decides what an onlooker can work out.
BY_CHOICE, AS_CHOSEN, BY_PLACE, FROM_THE_TOP, BY_PUBLIC_RULE, AS_REVEALED, IN_PLAIN_VIEW = range(7)
STEPS_FOR_A_PILE = 16  # the cost of each pile that cards leave or are shown in
_AT_LEAST_NONE = "`max(0, …)` keeps a number from going below zero."
# This holds a pile, the cards that leave it, who saw each there, and their indexes if everyone could tell them.
_Leaving = tuple[SeenPile, list[int], list[int], list[int] | None]


def move_cards(s: Position, cards: Cards, target: int, to_bottom: bool, how: int) -> None:
    if len(cards) > 1:
        s.steps -= len(cards) // 8
        if len(set(cards)) < len(cards):
            cards = tuple(dict.fromkeys(cards))
    if cards:
        fire_if_empty(s, transfer(s, cards, target, to_bottom, how), target)


def move_pile(s: Position, origin: int, target: int, to_bottom: bool) -> None:
    if cards := s.piles[origin]:
        s.steps -= len(cards) // 8
        fire_if_empty(s, transfer(s, cards, target, to_bottom, BY_PLACE), target)


def move_top(s: Position, count: int, origin: int, target: int, to_bottom: bool, at_most: bool) -> None:
    if count < 0:
        raise Fault(f"This would move {count} cards.", _AT_LEAST_NONE, discreet="This would move fewer than 0 cards.")
    while count:
        pile = s.piles[origin]
        if not pile:
            if at_most:
                return
            raise _too_few(s, origin, count, "Write `move at most …`, or refill it with a `runs out` trigger.")
        # Within one pile, a card that has just landed may be the next to go.
        taken = pile[-1:] if origin == target else pile[-count:]
        count -= len(taken)
        fire_if_empty(s, transfer(s, taken if to_bottom else taken[::-1], target, to_bottom, FROM_THE_TOP), target)


def deal(s: Position, count: int, origin: int, first_hand: int) -> None:
    if count < 0:
        raise Fault(f"This would deal {count} cards.", _AT_LEAST_NONE, discreet="This would deal fewer than 0 cards.")
    hands = [first_hand + seat for seat in around(s, s.active)]
    players = len(hands)
    pile = s.piles[origin]
    if count and players and len(pile) >= count * players and origin not in hands and not s.places[origin].top_visible:
        dealt = pile[::-1][: count * players]
        for turn, hand in enumerate(hands):
            transfer(s, dealt[turn::players], hand, False, BY_PLACE)
        fire_if_empty(s, [origin], BOX)
        return
    for given in range(count * players):
        if not s.piles[origin]:
            raise _too_few(s, origin, count * players - given, "Deal fewer, or add more cards.")
        move_top(s, 1, origin, hands[given % players], False, False)


def swap(s: Position, first: int, second: int) -> None:
    if first != second:
        exchange(s, BY_PLACE, (s.piles[first], second), (s.piles[second], first))


def exchange(s: Position, how: int, *batches: tuple[Cards, int]) -> None:
    """Moves several batches of cards. No `runs out` trigger fires until all have moved."""
    left = []
    for cards, target in batches:
        if cards:
            left.append((transfer(s, cards, target, False, how), target))
    for origins, target in left:
        fire_if_empty(s, origins, target)


def transfer(s: Position, cards: Cards, target: int, to_bottom: bool, how: int) -> list[int]:
    """Moves distinct cards without running any trigger, and gives the piles that they left."""
    place, where, piles = s.places[target], s.where, s.piles
    if place.holds is not None and place.zone and not place.holds.issuperset(cards):
        message = f"`{place.zone.name}` holds only {place.zone.holds} cards, and this would put another card there."
        raise Fault(
            message, f"Pick the right cards with `where it is {place.zone.holds}`, or take `holds` off the zone."
        )
    first = piles[where[cards[0]]]
    is_on_top = first[-len(cards) :] == cards
    origins = [where[cards[0]]] if is_on_top or len(cards) == 1 else sorted(set(map(where.__getitem__, cards)))
    s.steps -= len(cards) * s.program.layout.steps_to_move + len(piles[target]) // 64
    for origin in origins:
        s.steps -= STEPS_FOR_A_PILE + len(piles[origin]) // 16
    if s.steps < 0:
        raise_out_of_steps()
    groups = by_pile(s, cards) if s.shown or s.clues else {}
    everyone = s.program.layout.everyone
    for origin, group in groups.items():
        witnesses = everyone if how == AS_REVEALED else s.chooser if how == AS_CHOSEN else 0
        hand_knowledge.before_leaving(s, origin, group, witnesses)
    leaving = () if s.log is None else _all_leaving(s, cards, how)
    if is_on_top:
        piles[origins[0]] = first[: -len(cards)]
    elif len(cards) == len(where):
        for origin in origins:
            piles[origin] = ()
    elif len(cards) < 5 and len(origins) == 1:
        rest = [*first]
        for card in cards:
            rest.remove(card)
        piles[origins[0]] = tuple(rest)
    else:
        is_moving = set(cards).__contains__
        for origin in origins:
            piles[origin] = tuple(filterfalse(is_moving, piles[origin]))
    _place_cards(s, cards, target, to_bottom)
    for origin, group in groups.items():
        hand_knowledge.after_leaving(s, origin, group, everyone if how == IN_PLAIN_VIEW else 0)
    if groups:
        forget_reveals(s, cards)
    if leaving:
        _record_move(s, cards, target, to_bottom, how, leaving)
    return origins


def _place_cards(s: Position, cards: Cards, target: int, to_bottom: bool) -> None:
    where, owners, owner = s.where, s.owner, s.places[target].owner
    s.piles[target] = cards + s.piles[target] if to_bottom else s.piles[target] + cards
    if owner is None:
        for card in cards:
            where[card] = target
    else:
        for card in cards:
            where[card] = target
            owners[card] = owner
    s.settled = False


def _record_move(
    s: Position, cards: Cards, target: int, to_bottom: bool, how: int, leaving: Sequence[_Leaving]
) -> None:
    sealed = False
    if s.unmoved_choices:
        moving = set(cards)
        sealed = how == AS_CHOSEN and moving.issubset(s.unmoved_choices)
        s.unmoved_choices = tuple(card for card in s.unmoved_choices if card not in moving)
    # Each pile of origin gets one entry, in pile order, since the cards' order could reveal where each had been.
    now, face_of = seen_alike(s, target), s.program.layout.face_of
    for origin_spot, group, before, places in leaving:
        seen_cards = []
        for index, card in enumerate(group):
            seen = before[index] | (seen_by(s, card) if now is None else now)
            seen_cards.append(tuple.__new__(SeenCard, (face_of[card], seen)))
        deducible = how == BY_PUBLIC_RULE and origin_spot.pile == BOX
        mingled = len(leaving) > 1
        if s.told_cards is not None:
            s.told_cards.update(zip(group, seen_cards, strict=True))
        how_seen = (deducible, mingled, sealed, s.told_cards is not None)
        s.record("move", Moved(origin_spot, spot(s, target), seen_cards, places, to_bottom, *how_seen))


def _all_leaving(s: Position, cards: Cards, how: int) -> list[_Leaving]:
    if len(cards) == 1:
        return [_leaving(s, s.where[cards[0]], [*cards], how)]
    return [_leaving(s, *group, how) for group in by_pile(s, cards).items()]


def _leaving(s: Position, origin: int, group: list[int], how: int) -> _Leaving:
    alike = s.program.layout.everyone if how == IN_PLAIN_VIEW else seen_alike(s, origin)
    before = [seen_by(s, card) for card in group] if alike is None else [alike] * len(group)
    if how == FROM_THE_TOP and s.places[origin].top_visible:
        host = s.places[origin].host
        on_top = s.program.layout.everyone if host is None else seen_by(s, host)
        before = [seen | on_top for seen in before]
    places = _places(s.piles[origin], group) if how in (BY_PLACE, FROM_THE_TOP) else None
    return spot(s, origin), group, before, places


def _places(pile: Cards, cards: list[int]) -> list[int]:
    place_of = pile.index if len(cards) < 8 else {card: place for place, card in enumerate(pile)}.__getitem__
    return [place_of(card) for card in cards]


def fire_if_empty(s: Position, origins: list[int], target: int) -> None:
    if not s.program.when_empty:
        return
    emptied = {}
    for origin in origins:
        place = s.places[origin]
        if place.zone in s.program.when_empty and place.zone and (place.number is not None or not s.piles[origin]):
            slot = s.program.layout.slots[place.zone][place.holder]
            piles = (slot,) if place.number is None else s.rows[slot]
            spend_steps(s, len(piles) // 8)
            if target not in piles and not any(s.piles[pile] for pile in piles):
                emptied[place.zone, slot] = place
    for place in emptied.values():
        for compiled in s.program.when_empty[place.zone]:
            spend_steps(s, 4)
            outer, s.trigger = s.trigger, compiled.trigger
            s.record("trigger", compiled.trigger)
            told, s.told_cards = s.told_cards, None
            try:
                compiled.body.run(s, *([] if place.owner is None else [place.owner]))
            finally:
                s.trigger = outer
            s.told_cards = told


def shuffle(s: Position, pile: int) -> None:
    s.counter += 1
    s.shuffles += 1
    s.piles[pile] = cards = tuple(game_rng.shuffled(s.piles[pile], s.seed, s.counter))
    spend_steps(s, 4 + len(cards))
    owners, owner = s.owner, s.places[pile].owner
    if len(cards) == len(owners):
        owners[:] = [owner] * len(cards)
    else:
        for card in cards:
            owners[card] = owner
    forget_reveals(s, cards)
    if s.face_up:
        spend_steps(s, len(s.face_up) // 8)
        s.face_up = s.face_up.difference(cards)
    s.settled = False
    s.record("shuffle", spot(s, pile))


def audience_of(s: Position, seats: tuple[int, ...] | None) -> int:
    layout = s.program.layout
    return layout.everyone if seats is None else sum({1 << seat for seat in seats}, layout.referee)


def turn(s: Position, cards: Cards, up: bool) -> None:
    layout = s.program.layout
    spend_steps(s, len(cards) * layout.steps_to_move + len(s.face_up) // 8)
    turned = tuple(card for card in dict.fromkeys(cards) if (card in s.face_up) != up)
    for pile, group in by_pile(s, turned if up and (s.shown or s.clues) else ()).items():
        hand_knowledge.before_turning_up(s, pile, group)
    s.face_up = s.face_up.symmetric_difference(turned)
    s.settled = False
    for pile, group in by_pile(s, turned).items():
        spend_steps(s, STEPS_FOR_A_PILE + len(s.piles[pile]) // 16)
        places = None if s.places[pile].is_shown_sorted else _places(s.piles[pile], group)
        faces = [layout.face_of[card] for card in group]
        s.record("flip", Flipped(spot(s, pile), faces if places else sorted(faces), places, up))


def reveal(s: Position, cards: Cards, seats: tuple[int, ...] | None, is_discreet: bool) -> None:
    layout = s.program.layout
    spend_steps(s, len(cards) * layout.steps_to_move + len(s.shown) + len(seats or ()))
    audience = audience_of(s, seats)
    groups = by_pile(s, tuple(dict.fromkeys(cards)))
    for pile, group in groups.items():
        hand_knowledge.before_reveal(s, pile, group, audience)
    s.shown = s.shown | {card: s.shown.get(card, 0) | audience for card in cards}
    for pile, group in groups.items():
        spend_steps(s, STEPS_FOR_A_PILE)
        shown = [seen_card(s, card) for card in group]
        zone = s.places[pile].zone
        if not (zone and zone.ordered):
            shown.sort(key=lambda card: layout.face_rank[card.face])
        s.record_for(audience if is_discreet else layout.everyone, "reveal", Revealed(spot(s, pile), shown, audience))


def new_pile(s: Position, row: int) -> int:
    pile = len(s.piles)
    if pile > limits.PILES:
        raise Fault(f"A game may have at most {limits.PILES:,} piles.", "Use a pile again once it is empty.")
    spend_steps(s, pile // 10)
    zone, holder = s.program.layout.row_holders[row]
    s.places += (s.program.layout.place(zone, holder, len(s.rows[row])),)
    s.piles.append(())
    s.rows = (*s.rows[:row], (*s.rows[row], pile), *s.rows[row + 1 :])
    s.settled = False
    s.record("new_pile", spot(s, pile))
    return pile


def forget_reveals(s: Position, cards: Cards) -> None:
    if s.shown:
        spend_steps(s, len(s.shown) // 8)
        gone = set(cards)
        s.shown = {card: seen for card, seen in s.shown.items() if card not in gone}
    if s.clues:
        spend_steps(s, len(s.clues) // 8)
        gone = set(cards)
        s.clues = {card: clues for card, clues in s.clues.items() if card not in gone}
    if s.followed:
        gone = set(cards)
        # A move skips this function while no card is revealed or has a clue, so no card may stay followed then.
        s.followed = {card: mask for card, mask in s.followed.items() if card not in gone and (s.shown or s.clues)}


def by_pile(s: Position, cards: Cards) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(s.where[card], []).append(card)
    return dict(sorted(groups.items()))


def _too_few(s: Position, origin: int, missing: int, hint: str) -> Fault:
    zone = s.places[origin].zone
    is_empty = f"`{zone.name if zone else 'the box'}` is empty"
    message, hint = f"{is_empty}, with {counted(missing, 'card')} still to take.", unused_cards_hint(s, origin) or hint
    return Fault(message, hint, discreet=f"{is_empty}, with cards still to take.")
