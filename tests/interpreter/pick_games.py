"""Generates games whose one action picks several cards, under random requirements."""

import random

HEAD = """game "Picks"
players 2
use french_deck
cards Card:
  | rank | suit | label   | copies |
  | none | none | "Joker" | 2      |
zone deck: hidden
zone table: public, ordered
zone hand per player: private
track wanted = 0
define is_wild(card: Card) = card.rank is none
define plain(cs: list of Card) = cs where not is_wild(it)
define worth(card: Card) = if is_wild(card) then -3 else card.rank.number
define spread(cs: list of Card) =
  if plain(cs) is empty then 0 else max(plain(cs).rank.number) - min(plain(cs).rank.number)
define shape(cs: list of Card) =
  if same(cs.rank) then clubs else if same(cs.suit) and count(cs) > 2 then hearts else none
define length(cs: list of Card) = if cs is empty then 0 else 1 + length(cs - [first(cs)])
phase main:
  move (Card where is_wild(it) or it.rank.number < 6) to deck
  repeat 4 times:
    move table + active.hand to deck
    shuffle deck
    move {hand} from deck to active.hand
    move random(0 to 2) from deck to table
    set wanted = random(0 to 9)
    active may play
goal highest count(my.hand)
action play:
"""


class _Writer:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.other = "wanted"

    def one(self, *forms):
        """Each word in braces is the name of a method, which gives what stands there."""
        return self.luck.choice(forms).format_map(self)

    def __getitem__(self, name):
        return getattr(self, name)()

    def cards(self):
        return self.one(
            *["cards", "plain(cards)"] * 4,
            "(cards where it.suit == {suit})",
            "(cards - plain(cards))",
            "(cards - Card({suit}))",
            "(cards + table)",
            "plain(table + {cards})",
            "sorted({cards} by worth(it))",
            "(if wanted > 4 then cards else {cards})",
            "(cards where worth(it) < count(cards))",
        )

    def suit(self):
        return self.one("clubs", "hearts")

    def sign(self):
        return self.one("==", "!=", "<", "<=", ">", ">=")

    def fixed(self):
        return self.one("0", "1", "2", "3", "5", "wanted", "count(table)", self.other)

    def number(self):
        return self.one(
            *["count({cards})", "sum(worth(card) for card in {cards})"] * 2,
            "most({cards}.rank)",
            "count(distinct({cards}.suit))",
            "spread({cards})",
            "length({cards})",
            "({number} - {number})",
            "({number} + {fixed})",
            "(2 * {number})",
            "({number} / 2)",
            "(-{number})",
            "(if {fact} then {number} else {fixed})",
        )

    def fact(self):
        return self.one(
            *["{number} {sign} {fixed}"] * 4,
            "{number} {sign} {number}",
            "{number} in (1 to 3)",
            "{number} in [1, 3, wanted]",
            "same({cards}.rank)",
            "same({cards}.suit)",
            "different({cards}.rank)",
            "consecutive(plain({cards}).rank)",
            "{cards} is empty",
            "any(is_wild(card) for card in {cards})",
            "all(worth(card) > 1 for card in {cards})",
            "(cards is empty or all(card.suit == first(cards).suit for card in {cards}))",
            "Card({suit}) in {cards}",
            "three in {cards}.rank",
            "shape({cards}) is not none",
            "shape(cards) == shape(table)",
            # Each of these would fault but for its first part.
            "(not any(is_wild(card) for card in cards) and sum(cards.rank.number) {sign} 8)",
            "(plain(table) is empty or {number} {sign} max(plain(table).rank.number))",
            "(plain(cards) is not empty and min(plain(cards).rank) > two)",
            "(table is not empty and top(table).suit in cards.suit)",
            *["({fact} and {fact})", "({fact} or {fact})", "(not {fact})"] * 2,
            "(if {fact} then {fact} else {fact})",
        )


def generated(seed, hand=8):
    writer = _Writer(seed)
    choose = "  choose cards as " + writer.one("0 to 3", "1 to 4", "2 to 8", "3", "3 to 5", "5 to 9") + " of my.hand"
    lines = writer.luck.choice(
        [[choose]] * 4 + [["  choose n from [1, 3]", choose], [choose, "  choose n from [1, 3]"]]
    )
    writer.other = "n" if len(lines) > 1 else "wanted"
    lines += ["  move cards to deck"]
    for number in range(writer.luck.choice([1, 1, 2, 3])):
        lines += [f'rule rule{number} on play "Rule {number}":']
        lines += [
            writer.one(*["  require {fact}"] * 5, "  require {fact} if possible", "  if {fact}:\n    require {fact}")
        ]
    return HEAD.format(hand=hand) + "\n".join(lines) + "\n"
