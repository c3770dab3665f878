"""The libraries `melds` and `poker_hands` agree with brute force, and the two back ends agree on them."""

import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from agreement import assert_agree
from helpers import said, so_many

import cardlang

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
NAMES = ["high card", "a pair", "two pair", "three of a kind", "a straight", "a flush", "a full house"]
NAMES += ["four of a kind", "a straight flush", "a royal flush"]
# Each deal is from one of a few parts of the deck, so that the rare hands come up often.
DEALER = """game "Hands"
players 1
zone deck: hidden
zone held: public, ordered
action wait
phase main:
  repeat 12 times:
    move Card to deck
    shuffle deck
    let low = random(0 to 12)
    let ranks = random([3, 5, 7, 13])
    let suits = random(subsets(Suit, random(1 to 4)))
    let pool = deck where it.rank is none or ((it.rank.number - low) mod 13 < ranks and it.suit in suits)
    for n in 1 to min(random(SIZES), count(pool)):
      move item(pool, n) to held
    let answer = ANSWER
    say "{held + []}|SHOWN"
    active must wait
"""
JOKERS = 'cards Card:\n  | rank | suit | label | copies |\n  | none | none | "Joker" | {} |\n'
MELD_RULES = {
    "plain": (0, False, False, ""),
    "jokers": (2, False, False, ""),
    "aces high and twos wild": (2, True, True, ""),
    "two decks": (4, True, False, "set Card(hearts).copies = 2\nset Card(clubs).copies = 2\n"),
}


def dealer(write_game, declarations, sizes, answer, shown):
    text = DEALER.replace("SIZES", sizes).replace("ANSWER", answer).replace("SHOWN", shown)
    return cardlang.load(write_game(text + declarations))


def answers(game, games):
    """The parts of each line that the game says."""
    for seed in range(games):
        state = game.start(seed)
        while not state.is_over:
            state.apply({"seat": 0, "action": "wait", "args": {}})
        yield from (line.split("|") for line in said(state))


def cards_of(text):
    """Each card as its number and its suit. A joker has neither."""
    found = re.findall(r"(\w+)([♣♦♥♠])|Joker", text)
    return [(RANKS.index(rank) + 1, suit) if rank else (0, "") for rank, suit in found]


def value_of_five(cards):
    counts = Counter(14 if number == 1 else number for number, _ in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    ranks = [5, 4, 3, 2, 1] if ranks == [14, 5, 4, 3, 2] else ranks
    is_straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    is_flush = len(cards) == 5 and len({suit for _, suit in cards}) == 1
    if is_straight and is_flush:
        return 9 if ranks[0] == 14 else 8, ranks
    shape = tuple(sorted((count for count in counts.values() if count > 1), reverse=True))
    return max({(): 0, (2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7}[shape], 4 * is_straight, 5 * is_flush), ranks


def test_poker_hands_agree_with_brute_force(write_game):
    shown = "{best_five(held)}|{poker_hand(held)}|{answer}"
    game = dealer(write_game, "use poker_hands\n", "[0, 2, 4, 5, 6, 7, 7, 7, 7]", "poker_strength(held)", shown)
    names, strengths = set(), set()
    for held, five, name, strength in answers(game, so_many(80, 300)):
        held, five = cards_of(held), cards_of(five)
        best = max(map(value_of_five, combinations(held, min(5, len(held)))))
        assert len(set(five) & set(held)) == len(five) == min(5, len(held))
        assert (value_of_five(five), name) == (best, NAMES[best[0]]), held
        names.add(name)
        if len(five) == 5:
            strengths.add(((best[0], *best[1]), tuple(map(int, re.findall(r"\d+", strength)))))
    assert names == set(NAMES)
    theirs, ours = zip(*sorted(strengths), strict=True)
    assert len(set(theirs)) == len(theirs) and [*ours] == sorted(set(ours))
    assert not any(assert_agree(game, seed, 12, 1).has_faulted for seed in range(so_many(4, 40)))


class Melds:
    def __init__(self, aces_high, twos_wild):
        self.wild = {0, 2} if twos_wild else {0}
        self.row = [*range(1, 14), *[1] * aces_high]
        self.is_meld = cache(self._is_meld)

    def points(self, cards):
        return sum(min(number, 10) or 15 for number, _ in cards)

    def _is_meld(self, cards):
        naturals = [card for card in cards if card[0] not in self.wild]
        if len(cards) < 3 or not naturals:
            return False
        if len(cards) <= 4 and len({number for number, _ in naturals}) == 1:
            return True
        if len({suit for _, suit in naturals}) > 1 or len(set(naturals)) < len(naturals):
            return False
        return any(all(number in run for number, _ in naturals) for run in self.runs(len(cards)))

    def runs(self, length):
        return [self.row[start : start + length] for start in range(len(self.row) - length + 1) if length <= 13]

    def is_in_order(self, cards):
        numbers = [number for number, _ in cards]
        fits = (
            all(a == b or a in self.wild for a, b in zip(numbers, run, strict=True)) for run in self.runs(len(cards))
        )
        return len(set(numbers) - self.wild) == 1 or any(fits)

    def deadwood(self, cards):
        """It tries every way to pick melds, of any length."""
        picks = (pick for size in range(3, len(cards) + 1) for pick in combinations(range(len(cards)), size))
        melds = [frozenset(pick) for pick in picks if self.is_meld(tuple(sorted(cards[index] for index in pick)))]

        @cache
        def least(left):
            rests = [least(left - meld) for meld in melds if meld <= left]
            return min(rests, default=self.points(cards[index] for index in left))

        return least(frozenset(range(len(cards))))


@pytest.mark.parametrize("rules", MELD_RULES)
def test_melds_agree_with_brute_force(write_game, rules):
    jokers, aces_high, twos_wild, more = MELD_RULES[rules]
    declarations = "use melds\n" + JOKERS.format(jokers) + more + "replace define ace_may_be_high = yes\n" * aces_high
    if twos_wild:
        declarations += "replace define is_wild(card: Card) = original(card) or card.rank == two\n"
        declarations += "replace define card_points(card: Card) = if card.rank == two then 2 else original(card)\n"
    shown = "{deadwood(held)}|{is_meld(held)}|{laid_out(held)}|{[count(meld) for meld in answer]}|{together(answer)}"
    game = dealer(write_game, declarations, "0 to 11", "[laid_out(meld) for meld in best_melds(held)]", shown)
    referee = Melds(aces_high, twos_wild)
    for held, deadwood, is_meld, laid_out, sizes, melded in answers(game, so_many(12, 50)):
        held, laid_out, melded = map(cards_of, (held, laid_out, melded))
        assert int(deadwood) == referee.deadwood(held) == referee.points(held) - referee.points(melded), held
        assert (is_meld == "yes") == referee.is_meld(tuple(held)), held
        assert sorted(laid_out) == sorted(held) and (is_meld == "no" or referee.is_in_order(laid_out)), held
        assert Counter(melded) <= Counter(held)
        for size in map(int, re.findall(r"\d+", sizes)):
            meld, melded = tuple(melded[:size]), melded[size:]
            assert referee.is_meld(meld) and referee.is_in_order(meld), held
    assert not any(assert_agree(game, seed, 12, 1).has_faulted for seed in range(so_many(2, 20)))
