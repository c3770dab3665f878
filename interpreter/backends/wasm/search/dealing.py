"""Decides which card lies in each hidden place of a sample, as `sampling/sampler.py` does, and then by beliefs."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import MOST_WORDS, exclude, include
from cardlang.interpreter.backends.wasm.features.schema import SCHEMA
from cardlang.interpreter.backends.wasm.learning.beliefs import WEIGHTS_AT, weight_of
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below, fraction, in_random_order
from cardlang.interpreter.backends.wasm.search.sample_plan import Plan, SortedPile
from cardlang.interpreter.backends.wasm.state.lists import append, copy_of, empty_list, filled, numbers_below, picked
from cardlang.interpreter.backends.wasm.state.steps import WORK, spend
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, allocate, inline

_WORK_OF_A_SWAP = 12
_SWEEPS = 15  # Each card whose place has weights is offered a swap this many times.


def successors(plan: Plan, stream: int) -> List[int]:
    """For each card of the base, the card that takes its place."""
    face_at, pile_at, places = allocate(GAME.cards), allocate(GAME.cards), allocate(len(plan.pools))
    for number, pool in enumerate(plan.pools):
        places[number] = empty_list(len(pool))
    for hidden in plan.hidden:
        tokens = in_random_order(stream, hidden.tokens) if hidden.is_unordered else hidden.tokens
        for index, token in enumerate(tokens):
            if token >= 0:
                face_at[hidden.cards[index]] = token
            else:
                append(places[~token], hidden.cards[index])
                pile_at[hidden.cards[index]] = hidden.pile
    for number, pool in enumerate(plan.pools):
        _deal_pool(in_random_order(stream, pool), places[number], plan, stream, face_at)
    for number in range(len(places) if len(WEIGHTS_AT) else 0):
        _follow_beliefs(places[number], pile_at, plan, stream, face_at)
    successor, next_unseen = numbers_below(GAME.cards), copy_of(plan.first_unseen)
    for hidden in plan.hidden:
        for card in hidden.cards:
            successor[card] = plan.unseen[next_unseen[face_at[card]]]
            next_unseen[face_at[card]] += 1
    return successor


def _deal_pool(deck: List[int], places: List[int], plan: Plan, stream: int, face_at: List[int]) -> None:
    constrained, free = empty_list(len(places)), empty_list(len(places))
    for card in places:
        append(free if plan.wanted[card] is None else constrained, card)
    if len(constrained):
        rest = empty_list(len(deck))
        for index, place in enumerate(_holders(deck, picked(plan.wanted, constrained))):
            if place == NONE:
                append(rest, deck[index])
            else:
                face_at[constrained[place]] = deck[index]
        deck = in_random_order(stream, rest)
    for index, card in enumerate(free):
        face_at[card] = deck[index]


def _follow_beliefs(places: List[int], pile_at: List[int], plan: Plan, stream: int, face_at: List[int]) -> None:
    """Swaps cards by the Metropolis rule, until each deal is about as likely as the evidence makes it."""
    weighted, set_at = empty_list(len(places)), allocate(GAME.cards)
    sets = filled(MOST_WORDS * len(plan.hidden), 0)
    for index, hidden in enumerate(plan.hidden):
        for card in hidden.cards:
            set_at[card] = index * MOST_WORDS
            include(sets, set_at[card], SCHEMA.subjects[face_at[card]])
    for card in places:
        if WEIGHTS_AT[pile_at[card]] != NONE:
            append(weighted, card)
    WORK.spent += _WORK_OF_A_SWAP * _SWEEPS * len(weighted)
    for _ in range(_SWEEPS):
        for card in weighted:
            other = places[below(stream, len(places))]
            first, second, here, there = face_at[card], face_at[other], pile_at[card], pile_at[other]
            if here != there and _fits(plan, card, second) and _fits(plan, other, first):
                near, far = set_at[card], set_at[other]
                exclude(sets, near, SCHEMA.subjects[first])
                exclude(sets, far, SCHEMA.subjects[second])
                as_it_is = weight_of(first, here, sets, near) * weight_of(second, there, sets, far)
                if fraction(stream) * as_it_is < weight_of(second, here, sets, near) * weight_of(
                    first, there, sets, far
                ):
                    face_at[card], face_at[other] = second, first
                include(sets, near, SCHEMA.subjects[face_at[card]])
                include(sets, far, SCHEMA.subjects[face_at[other]])


@inline
def _fits(plan: Plan, place: int, face: int) -> bool:
    wanted = plan.wanted[place]
    return wanted is None or wanted[face]


def _holders(deck: List[int], wants: List[List[bool]]) -> List[int]:
    """For each card of the deck, the place that gets it, if any. Each place takes the first free card that fits."""
    holder, given, first_free = filled(len(deck), NONE), filled(len(wants), NONE), 0
    for place, wanted in enumerate(wants):
        while holder[first_free] != NONE:
            first_free += 1
        index = first_free
        while index < len(deck) and (holder[index] != NONE or not wanted[deck[index]]):
            index += 1
        WORK.spent += (index - first_free) // 8
        if index < len(deck):
            holder[index], given[place] = place, index
        else:
            _make_room(deck, wants, holder, given, place)
    return holder


def _make_room(deck: List[int], wants: List[List[bool]], holder: List[int], given: List[int], place: int) -> None:
    """Finds an augmenting path: each place on it gives up its card to the one before, and the last takes a free one."""
    reached_by, waiting, asked = filled(len(deck), NONE), empty_list(len(wants)), 0
    append(waiting, place)
    while True:
        assert asked < len(waiting)
        spend(len(deck) // 8)
        taker, asked = waiting[asked], asked + 1
        for index, face in enumerate(deck):
            if reached_by[index] == NONE and wants[taker][face]:
                reached_by[index] = taker
                if holder[index] == NONE:
                    _pass_along(index, reached_by, holder, given)
                    return
                append(waiting, holder[index])


def _pass_along(index: int, reached_by: List[int], holder: List[int], given: List[int]) -> None:
    while index != NONE:
        taker = reached_by[index]
        holder[index] = taker
        given[taker], index = index, given[taker]


def true_order(pile: SortedPile, stream: int) -> List[int]:
    """A random order of the pile's cards, which leaves the view, and so each blind pick, as it was."""
    order, taken = in_random_order(stream, pile.looks), filled(len(pile.looks), 0)
    for place, look in enumerate(order):
        order[place] = pile.cards[look + taken[look]]
        taken[look] += 1
    return order
