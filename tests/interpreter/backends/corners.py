"""Corners of the language that bundled games and generated programs miss. One game holds them all."""

from itertools import count
from textwrap import dedent, indent

from cardlang.interpreter.state import game_rng

HEAD = """game "Corners"
players 4
teams of 2
kind Colour:
  | name  | bonus | foe   | steps   | motto |
  | red   | -1    | green | [1, -1] | "é"   |
  | green | 2     | none  | []      | ""    |
  | blue  | 0     | red   | [1]     | "éa"  |
cards Card "{colour} {value}":
  | colour      | value        | copies | pays          | tags          | word |
  | each Colour | each -1 to 9 | 2      | {-1: 4, 3: 2} | [red, blue]   | "a"  |
  | green       | 20           | 1      | {0: -1}       | []            | "ab" |
  | none        | 21           | 1      | {0: -1}       | [red, none]   | "b"  |
cards Coin:
  | name            | worth | copies |
  | each [tin, ore] | 1     | 2      |
cards Ghost:
  | name | copies |
  | boo  | 0      |
zone deck: hidden
zone table: public, ordered
zone discard: top visible
zone purse: public, holds Coin
zone hand per player: private
zone brow per player: hidden from owner
zone rack per player: hidden from owner, ordered
zone chest per team: private
zone melds per player: public, 0 piles
zone lanes per team: top visible, 2 piles
zone board per player: public, 3 by 2
zone under per Coin: private
zone heaps per Coin: public, 0 piles
zone haunt per Ghost: public
track n = 0
track lit = no
track word = "start"
track nobody: Player = none
track nothing: Card = none
track trump: Colour = none
track score per player = 0
track shared per team = -1
track wear per Coin = 0
track notes per Coin: list of Text = []
track chill per Ghost = 0
track trail: list of Number = []
track grid: list of list of Number = [[-1], []]
track rate = {1: 1}
hidden track secret = 0
define depth(k: Number) = if k == 0 then 0 else 1 + depth(k - 1)
define evens(k: Number) = if k == 0 then [] else odds(k - 1) + [k]
define odds(k: Number) = if k == 0 then [-1] else evens(k - 1)
define climb(x: Number, k: Number) = if k == 0 then x else climb(x + 1000000000000, k - 1)
define among(p: Player, ps: list of Player) = count(ps where it == p)
define least(cs: list of Colour) = min(cs)
define value_of(card: Card) = card.value
define total(cards: list of Card) = sum(cards.value)
define long_scale = {LONG_SCALE}
action wait
action pick_hidden:
  choose card from left(me).hand
  move card to my.hand
action pick_several:
  choose cards as 0 to 2 of my.brow + left(me).hand + my.chest
  move cards to bottom of discard
action pick_twice:
  choose one from my.hand
  choose other from my.hand + table
  choose sign from [1, -1, 1]
  require one.value != other.value if possible
  add sign to n
action pick_values(limit: Number, who: Player):
  choose colour from [trump, red, blue.foe, green]
  choose numbers as 1 to 2 of [3, -1, 3, 2] where it < limit
  choose pile from [table, my.hand]
  choose flag from [lit, yes]
  if who is none:
    add sum(numbers) to my.shared
action pick_pair:
  choose cards as 2 of my.hand + my.rack
  reveal cards
  move first(cards) to left(me).hand
phase dive(k: Number):
  if k > 0:
    do dive(k - 1)
    add 1 to n
phase dive_and_ask(k: Number):
  if k == 0:
    active must wait
    stop
  do dive_and_ask(k - 1)
  add k to trail
rule dear on accept "Not that one":
  require count(give) + count(offer.give) != 3 and offer.partner != seat(2)
rule firm on withdraw "It stands":
  require offer.want is empty or offer.owner == me and offer in [offer]
rule modest on offer "Not those":
  require Card(green) not in want and not any(card is face up for card in want)
after accept:
  add count(distinct([offer, offer])) + position(offer, [offer]) to my.score
phase setup:
  move Card to deck
  move Coin to purse
  shuffle deck
phase finish:
  end game
goal highest my.score, then lowest my.shared
""".replace("LONG_SCALE", ", ".join(f"{step}: {step % 7}" for step in range(300)))
DEAL = "deal 6 from deck to hand\ndeal 2 from deck to brow\ndeal 2 from deck to rack\n"
TEXTS = '"a" == "b"'
BIG = "1000000000000"

# The values of these expressions are compared as they lie in the scope of a decision.
VALUES = f"""
n - 1 == -1; [n - 1] == [-1]; -1 in [n, n - 1]; position(n - 1, [0, -1]); distinct([n - 1, -1]); [n, n - 1] - [-1]
min(n - 1, 0); max(n - 1, -2); sorted([n, n - 1]); consecutive([n - 1, n]); first([n - 1]); item([n - 1], 1)
lowest(Colour by it.bonus); sorted(Colour by [it.bonus, it]); sorted(Colour by it.steps); highest(Colour by it.steps)
(n - 7) / 2; (n - 7) mod 2; 7 / (n - 2); 7 mod (n - 2); (n - 7) / -2; (n - 7) mod 3; n / 5; -n; (n - 8) / 4; n mod 1
nobody == none; nobody in everyone; nobody in [nobody]; [nobody] == [none]; everyone + [nobody] - [none]; trump != red
distinct([nobody, active, nobody]); most([nobody, nobody, active]); same([trump, green.foe]); different([nothing, none])
position(nobody, [active, nobody]); from_on(trump, Colour.foe); among(none, [none]); among(nobody, everyone)
nothing is Card(red); nothing is Coin; Card(red) in [nothing]; Card(trump); Card(green.foe, 21); nothing in Card(trump)
first(table); top(table); item(table, 1); item(everyone, 5); item(everyone, 0); highest(table by it is Coin); least([])
max(Colour where no); lowest(Colour where no by [it, it]); random(table); first(Colour where it.bonus > 5)
[]; [] == trail; count([]); sum([]); [] + []; [[]] + grid; any([]); all([]); same([]); most([]); consecutive([])
[] - []
together([]); together(grid); together([deck, purse]); subsets([], 0); distinct([]); sorted([]); n in []; sorted(table)
word == "start"; word != "star"; red.motto == "é"; "" in Colour.motto; distinct(Card.word); most(Card.word); Card.label
position("éa", Colour.motto); Colour.motto - ["é"]; red.ink; Card(word = word); Card(word = first(Card).word)
same(Card.word)
rate at 0; rate at 1; first(Card).pays at (n - 1); first(Card).pays at (n - 2); rate == last(Card).pays
distinct(Card.pays)
Card(pays = rate); Card(pays = last(Card).pays); [rate] - [{{1: 1}}]; long_scale at 150; long_scale at {BIG}
grid == [[n - 1], []]; [-1] in grid; [] in grid; distinct(grid + grid); grid - [[]]; from_on([], grid)
most([grid, grid])
subsets(grid, 1); subsets(1 to 5, 3); subsets(everyone, 5); subsets(everyone, -1); subsets([1, 1], 2)
different(Card.tags)
Card.tags; red.steps + green.steps; together(Colour.steps); Card(tags = last(Card).tags); Card(tags = Colour - Colour)
Card(value = n - 1); Card(red, value = n + 99); Card(first(Colour), value = n); Card(green, value = n + 20); Coin(tin)
value_of(Card(green, value = n + 20)); total(Card(value = n)); total(purse + table where it is Card)
value_of(top(deck))
[random(1 to 99) for p in everyone]
[random(1 to k) for k in [random(1 to 99) for p in everyone] where random([yes, no])]
highest(1 to 9 by random(1 to 99)); sorted(1 to 20 by random(1 to 3))
lowest(1 to 9 by [random(1 to 2), random(1 to 9)])
any(random(1 to 3) == 1 for k in 1 to 9); all(random(1 to 9) > 1 for k in 1 to 9); random(1 to 9) in random(1 to 9) to 9
random(1 to 5) in [random(1 to 5) for k in 1 to 3]; count(1 to 9 where random([yes, no]))
max(random(1 to 9), random(1 to 9))
subsets([random(1 to 9), random(1 to 9)], random(1 to 2)); distance(random(everyone), random(everyone)); random(grid)
Card(random(Colour)) in [random(deck) for k in 1 to 3]; random(deck) is Card(random(Colour)); random(Colour).bonus
n <= 0; n <= -1; n >= 0; n >= 1; n > -1; n < 0; red < blue; green.steps != red.steps
left(active, -5); right(active, {BIG}); following(active); around(seat(3)); distance(seat(4), seat(2)); seat(n + 4)
n + {BIG}; n - {BIG}; (n + 1000000) * 1000000; (n - 1000000) * 1000000; sum([{BIG}, {BIG}, -{BIG}]); n + {BIG} + 5
climb(0, 9); n + n; count(1 to 10000); (n + {BIG}) to {BIG}; 5 to n; n in -{BIG} to {BIG}; (n + {BIG} + 1) / 2
depth(99); evens(6); odds(6); evens(2) == odds(3); any([lit, not lit]); all([lit, yes]); lit or not lit
lit and n / n == 1
active.shared; everyone.chest; seat(3).lanes; top(purse).under; top(purse).heaps; purse.wear; top(purse).under.owner
top(deck).owner; active.hand.owner; active.chest.owner; top(deck) is face up; sorted(deck); if lit then purse else table
sorted(deck by [it.value mod 2 == 0, -it.value]); highest(everyone by [it.score, it]); sorted(everyone by it == active)
[n - 1] < [n]; [n, 1] >= [n]; trail < [n - 1]; grid > [[n - 1]]; [red, blue] <= Colour; max(grid); min(Colour.steps)
max([n], [n, -1]); sorted(Colour.steps); sorted([grid, []]); highest(Colour by [1, it.steps]); min([Colour, [blue]])
lowest(grid by [count(it), it]); sorted(Colour by [[it], n]); highest(grid)
groups(deck by it.colour); groups(trail); groups([n - 1, 2, -1]); groups(Colour by it.foe); groups(Card by it.word)
groups(deck by [it.value, it.tags, it.colour]); groups(1 to 20 by random(1 to 3)); groups(grid + grid)
rows(active.board); columns(seat(2).board); columns(together(everyone.board)); rows(active.board where no)
[neighbours(pile) for pile in seat(3).board]; [neighbours(pile) for pile in active.lanes]
"""
# Both back ends must fail on each of these.
FAULTY_VALUES = f"""
1 / n; 1 mod n; seat(n); seat(n + 5); item(trail, 1); item([1], n); first(trail); last(grid where no); max(trail)
random(trail); first(Colour.motto where no); highest(trail by it); lowest(trail by [it, it]); first([])
nobody.score; nobody.hand; nobody.shared; nobody.chest; nobody.melds; nothing.value; nothing.owner; trump.bonus
nothing is face up; left(nobody); right(nobody); following(nobody); around(nobody); distance(nobody, active)
distance(active, nobody); trump < red; red >= trump; max(trump, red); min(Colour.foe); least([red, none])
nothing + table
consecutive([trump]); sorted(Colour.foe); sorted([nothing, nothing]); highest(Colour by it.foe)
sorted(Card by it.tags + [blue])
sorted(Colour by [1, it.foe]); highest(Colour by [it.foe, 1])
lowest(everyone by [n, if it == active then it else nobody])
top(deck).worth; top(deck).under; top(deck).wear; top(deck).chill; value_of(top(purse + table)); total(purse + deck)
value_of(Card(value = n)); count([1 / k for k in [1, n]]); count([1, n] where 1 / it > 0); 1 in [1 / k for k in [1, n]]
[1 / k for k in [1, n]] is empty; first([1, 1 / n]); any([yes, 1 / n > 0]); 1 in [1, 1 / n]
(n + 1000001) * 1000000; (n + {BIG}) * {BIG}; (n + 4294967296) * 4294967296; sum([{BIG}, n + 1]); (n + {BIG}) + (n + 1)
(n - {BIG}) - (n + 1); sum(climb(0, 9) for k in 1 to 9); 0 to (n + 10000); (1 to 10000) + [n]
together([1 to 10000, [n]])
subsets(1 to 30, 15 + n); depth(100); depth(-1)
[trump] < [red]; max(grid where no); max([trump], Colour); sorted([[red], [trump]]); highest(Colour by [1, [it.foe]])
rows([table]); columns(active.lanes + active.board); neighbours(first([table]))
"""
STATEMENTS = {
    "tracks": """
        set word = red.motto
        add [n - 1] to grid
        add [1, 2] to trail
        set rate = last(Card).pays
        add "x" to top(purse).notes
        add 2 to top(purse).wear
        add 3 to seat(3).shared
        active must wait
        reset notes
        reset wear
        reset chill
        reset grid
        reset rate
        reset seat(1).shared
        """,
    "rows": """
        move 3 from deck to new pile in active.melds
        move table to new pile in top(purse).heaps
        add new pile to seat(4).lanes
        move first(active.melds) + top(deck) + top(deck) to bottom of last(seat(2).lanes)
        move 5 from deck to bottom of deck
        move at most 9 from purse to bottom of table
        move table to table
        add new pile to seat(4).lanes
        let beside = [neighbours(pile) for pile in seat(4).lanes]
        """,
    "cards under cards": DEAL
    + """
        move first(Coin) to active.hand
        move last(Coin) to first(Coin).under
        move 4 from deck to last(Coin).under
        move 2 from deck to first(Coin).under
        repeat 2 times:
          trade among everyone:
            give from first(Coin).under + last(Coin).under + [nothing]
            receive into my.chest
            limit 2
          move first(Coin) to last(Coin).under
        """,
    "blind picks": DEAL
    + """
        repeat 8 times:
          reveal random(left(active).hand) to active
          active may pick_hidden or pick_several
          otherwise:
            turn first(active.brow) face up
          active may pick_pair or pick_twice
          set active = following(active)
        """,
    "clues": DEAL
    + """
        repeat 8 times:
          reveal colour of left(active).hand to active
          reveal whether it.value < 0 of active.brow + active.rack
          reveal value of (left(active).hand where it.value < 4) to everyone - [seat(2)]
          turn [card for card in active.hand where card.value == 3] face up
          active may pick_hidden or pick_several or pick_pair
          turn active.hand face down
          shuffle right(active).hand
          set active = right(active)
        """,
    "a clue about a missing value, or about -1": """
        move Card(value = 21) + Card(red, value = -1) + top(purse) to left(active).hand
        reveal colour of (Card where it in left(active).hand)
        active must pick_hidden
        reveal value of (Card where it in left(active).hand)
        active must pick_hidden
        """,
    "choices of values": """
        repeat 6 times:
          active must pick_values(3, nobody) or pick_values(9, active)
          [active, seat(3), active] may pick_values(0, none) or wait at once
          (everyone where no) must wait at once
        """,
    "rules on trading": DEAL
    + """
        move purse to active.hand
        trade among everyone:
          give from my.hand + my.brow
          receive into my.hand
        trade between seat(2) and everyone:
          give from my.hand
          receive into first(my.lanes)
          limit 4
        trade among [active]:
          give from my.hand
          receive into table
          limit -1
        """,
    "turns": """
        take turns until n > 8:
          add 1 to n
          if n == 1:
            reverse turns
            give turn to seat(3)
          else if n == 4:
            give turn to active
            end turn
          deal 1 from deck to hand
          take turns:
            active may wait
            otherwise:
              end turn
            if n == 7:
              stop
            add 1 to n
        """,
    "recursion": "do dive(99)\ndo dive_and_ask(99)",
    "loops": """
        for card in [top(deck) for p in everyone] where card is not none:
          for k in [n, n - 1] where k < 0:
            repeat k times:
              active must wait
            active must wait
        for row in grid:
          for k in row:
            add k to trail
        say "{grid} {word} {rate} {nobody} {deck} {Colour.motto}"
        """,
    "parts of a loop that are the same for all items": """
        let a = count(deck where it.value < sum(deck.value))
        let b = [k + depth(20) for k in 1 to 50]
        let c = table where it.value > 1 / n
        let d = [k for k in 1 to 3 where k > 5 and 1 / n > 0]
        let e = [1 / n for k in 1 to 3 where k > 5]
        let f = [if k > 5 then nobody.score else k for k in 1 to 3]
        """,
    "the same long list for all items": "let x = count(1 to 99 where it in (1 to 99) + trail)",
    "the same call for all items": "let x = [k + depth(50) for k in 1 to 99]",
    "the same text for all items": "let x = count(1 to 999 where word == red.motto)",
    "a long scale": "repeat 50 times:\n  add long_scale at n to n",
    "many texts": f"repeat 200 times:\n  let x = {' or '.join([TEXTS] * 10)}",
    "players who are out": DEAL
    + """
        eliminate [seat(1), seat(3)]
        deal 2 from deck to hand
        move 2 from deck to discard
        deal 1 from discard to hand
        set trail = [count(around(seat(3))), count(remaining), distance(seat(1), following(seat(4)))]
        bring back seat(3)
        deal 1 from seat(2).hand to hand
        """,
    "a swap, and cards from a list": DEAL
    + """
        reveal seat(1).hand to seat(3)
        swap seat(1).hand with seat(2).hand
        move 2 from (deck where it is Card(red)) to table
        move at most 99 from (deck where it is Card(blue)) to bottom of table
        reveal secret to active
        """,
    "a team wins": "seat(2) wins",
    "all lose": "everyone loses",
    "the end": "set seat(2).shared = -2\nend game",
}
FAULTY_STATEMENTS = f"""
move nothing to table; move [nothing] to table; move deck to purse; move top(deck) to purse; move 1 from deck to purse
move 1 from table to deck; move n - 1 from deck to table; deal n - 1 from deck to hand; deal 99 from deck to hand
reveal nothing; reveal [nothing]; reveal deck to nobody; reveal deck to [nobody]; reveal value of [nothing]
turn [nothing] face up; reveal whether 1 / it.value > 0 of Card(red); set active = nobody; give turn to nobody
nobody wins; [nobody] wins; nobody must wait; [nobody] may wait at once; active must pick_hidden; do dive(100)
do dive_and_ask(100); set n = n + {BIG} + 1; add n - {BIG} - 1 to active.shared
say "{{1 / n}}"; say "{{[deck for k in 1 to 9999]}}"; set top(deck).wear = 1; set top(deck).chill = 1
set nobody.shared = 1; eliminate nobody; eliminate [nobody]; reveal secret to nobody; say "x" to [nobody]
swap deck with purse; move 1 from (table where yes) to deck; move at most n - 1 from (deck where yes) to table
"""


def _parts(text):
    return [part for line in text.strip().splitlines() for part in line.split("; ")]


def _lines(text):
    return DEAL + dedent(text.removeprefix(DEAL)) if text.startswith(DEAL) else dedent(text)


SOUND = {value: f"let x = {value}" for value in _parts(VALUES)} | {name: _lines(s) for name, s in STATEMENTS.items()}
FAULTY = {value: f"let x = {value}" for value in _parts(FAULTY_VALUES)} | {s: s for s in _parts(FAULTY_STATEMENTS)}
_CORNERS = {**SOUND, **FAULTY}
_NAMES = [*_CORNERS]


def text():
    """The game's first random number picks a corner."""
    phases = [
        f"phase corner{number}:\n{indent(lines.strip(), '  ')}\n  active must wait\n"
        for number, lines in enumerate(_CORNERS.values())
    ]
    calls = [f"  if corner == {number}:\n    do corner{number}\n" for number in range(len(_NAMES))]
    return "".join([HEAD, *phases, f"phase main:\n  let corner = random(0 to {len(_NAMES) - 1})\n", *calls])


def seeds_for(name):
    return (seed for seed in count() if game_rng.pick(_NAMES, seed, 2) == name)
