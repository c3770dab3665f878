"""The bots' play. That they never see a secret is among the interpreter's properties."""

from collections import Counter

import pytest
from helpers import loaded, move

import cardlang
from cardlang.analysis.play_game import play
from cardlang.bots.practised_bot import NORMAL, PractisedBot
from cardlang.table.session import NO_WAITING, Session

pytestmark = pytest.mark.usefixtures("some_practice")
THINKERS = pytest.mark.parametrize("kind", ["quick", "normal", "strong"])


def test_random_picks_evenly_among_the_legal_moves(start_game):
    state = start_game("""
        phase main:
          move Card(red, 1) + Card(blue) to active.hand
          active may lay
        action lay:
          choose card from my.hand
        """)
    bot, moves = cardlang.bot("random", seed=1), state.legal_moves(0)
    counts = Counter(moves.index(bot.choose(state, 0)) for _ in range(200 * len(moves)))
    assert sorted(counts) == list(range(len(moves)))
    assert all(150 < count < 250 for count in counts.values())


@THINKERS
@pytest.mark.parametrize(("goal", "best"), [("highest", 9), ("lowest", 1)])
def test_a_bot_follows_the_goal(start_game, kind, goal, best):
    state = start_game(f"""
        track gold per player = 0
        phase main:
          active must grab
        action grab:
          choose amount from 1 to 9
          add amount to my.gold
        goal {goal} my.gold
        """)
    assert cardlang.bot(kind, seed=1).choose(state, 0).to_dict()["args"] == {"amount": best}


@THINKERS
def test_a_bot_would_rather_come_last_than_see_everyone_lose(start_game, kind):
    state = start_game("""
        track gold per player = 0
        phase main:
          active must grab or give_way
        action grab:
          add 9 to my.gold
          everyone loses
        action give_way:
          add 1 to left(me).gold
        goal highest my.gold
        """)
    assert cardlang.bot(kind, seed=1).choose(state, 0).action == "give_way"


@pytest.mark.parametrize("kind", ["quick", "normal"])
def test_a_bot_takes_far_fewer_points_than_random_players_at_hearts(kind):
    game = cardlang.load("hearts", settings={"max_deals": 1, "passing": False})
    scores = [play(game, [kind, "random", "random", "random"], seed).result.scores for seed in range(16)]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    assert totals[0] < sum(totals[1:]) / 3 / 2


def test_a_seed_fixes_a_bots_play():
    game = cardlang.load("hearts")
    choices = [cardlang.bot("normal", seed=3).choose(game.start(seed=1), 0) for _ in range(2)]
    assert choices[0] == choices[1]


@THINKERS
def test_a_partners_gain_is_its_own(start_game, kind):
    state = start_game(
        """
        teams of 2
        track gold per team = 0
        phase main:
          active must give
        action give:
          choose player from everyone where it != me
          add 1 to player.gold
        goal highest my.gold
        """,
        players=4,
    )
    assert cardlang.bot(kind, seed=1).choose(state, 0).to_dict()["args"] == {"player": 2}


@THINKERS
def test_a_secret_choice_is_made_without_a_look_at_the_others(start_game, kind):
    answers = []
    for sealed in (1, 2, 3):
        state = start_game("""
            track number per player = 0
            phase main:
              everyone must guess at once
            action guess:
              choose amount from 1 to 3
              set my.number = amount
            define score(player: Player) = if player.number == left(player).number then 1 else 0
            goal highest score(me) * count(everyone where it == me and it == active)
            """)
        state.apply(move(1, "guess", amount=sealed))
        answers.append(cardlang.bot(kind, seed=1).choose(state, 0).to_dict())
    assert answers[0] == answers[1] == answers[2]


SNATCH = """
    track gold per player = 0
    track prize = 1
    phase main:
      active must wait
      active must wait
    anytime action snatch:
      add prize to my.gold
      set prize = 0
    rule still_there on snatch "It has gone":
      require prize > 0
    goal highest my.gold
    """


@THINKERS
def test_a_bot_at_the_table_moves_out_of_turn_where_that_pays(start_game, kind):
    session = Session(start_game(SNATCH), ["human", kind], 1, NO_WAITING)
    session.apply(move(0, "wait"))
    session.play_on()
    assert [(step.move["seat"], step.move["action"]) for step in session.steps] == [(0, "wait"), (1, "snatch")]


@THINKERS
def test_pretending_to_think_changes_no_later_move(kind):
    state = loaded("kuhn-poker").start(seed=1)
    honest, actor = cardlang.bot(kind, seed=1), cardlang.bot(kind, seed=1)
    (seat,) = state.to_move
    actor.spend_remaining_budget(state, seat, actor.choose(state, seat))
    honest.choose(state, seat)
    assert actor.rng.seed() == honest.rng.seed()


def test_an_easy_choice_is_made_to_take_as_much_work_as_a_hard_one(start_game):
    state = start_game("""
        phase main:
          active must grab
        action grab:
          choose amount from 1 to 2
          add amount to my.score
        goal highest my.score
        """)
    bot = PractisedBot(1, NORMAL)
    chosen = bot.choose(state, 0)
    assert bot._search.spent < NORMAL.work / 2
    bot.spend_remaining_budget(state, 0, chosen)
    assert NORMAL.work <= bot._search.spent < 1.1 * NORMAL.work


@THINKERS
def test_a_bot_does_not_count_on_a_rival_to_blunder(start_game, kind):
    """Against a random answer, the bluff gains 6 on average. Against a sensible one it loses 8."""
    state = start_game("""
        track gold per player = 0
        phase main:
          active may bluff
        action bluff:
          left(me) must give_in or see_through
        action give_in:
          add -20 to my.gold
        action see_through:
          add 8 to my.gold
        goal highest my.gold
        """)
    assert cardlang.bot(kind, seed=1).choose(state, 0).action == "pass"


@pytest.mark.parametrize("kind", ["quick", "normal"])
def test_a_bot_mixes_its_play_at_rock_paper_scissors(start_game, kind):
    state = start_game("""
        track sign per player = 0
        phase main:
          everyone must throw at once
          for player in everyone where (it.sign - left(it).sign + 3) mod 3 == 1:
            add 1 to player.score
        action throw:
          choose number from 0 to 2
          set my.sign = number
        goal highest my.score
        """)
    signs = Counter(cardlang.bot(kind, seed).choose(state, 0).to_dict()["args"]["number"] for seed in range(60))
    assert len(signs) == 3
    assert max(signs.values()) < 36


def test_normal_finds_by_search_what_practice_has_not_shown(start_game, monkeypatch):
    monkeypatch.setenv("CARDLANG_PRACTICE", "0")
    state = start_game("""
        track mine per player = 0
        phase main:
          active must sow
          add active.mine * (7 - active.mine) * (active.mine - 1) to active.score
        action sow:
          choose amount from 1 to 7
          set my.mine = amount
        goal highest my.score
        """)
    assert cardlang.bot("quick", seed=1).choose(state, 0).to_dict()["args"] != {"amount": 5}
    assert cardlang.bot("normal", seed=1).choose(state, 0).to_dict()["args"] == {"amount": 5}


def test_a_bot_keeps_out_of_a_bid_that_it_is_sure_to_miss(start_game, full_practice):
    """The dealer holds the ace of trumps, so a bid of 0 must fail, and the hook forbids a bid of 1."""
    state = start_game(
        """
        variant "Sure trick" of oh-hell
        replace phase main:
          set hand_size = 3
          do new_deal
          move [Card(ace, spades), Card(two, hearts), Card(three, clubs)] to seat(4).hand
          move Card(five, spades) to turned_up
          set trumps = spades
          shuffle deck
          for player in everyone - [seat(4)]:
            move 3 from deck to player.hand
          do bidding
          repeat hand_size times:
            do one_trick
          do scoring
        """,
        players=4,
    )
    for amount in (1, 1, 0):
        state.apply(
            next(one for one in state.legal_moves(state.to_move[0]) if amount in one.to_dict()["args"].values())
        )
    assert state.to_move == [3]
    bids = {
        bid for seed in range(10) for bid in cardlang.bot("normal", seed).choose(state, 3).to_dict()["args"].values()
    }
    assert 0 not in bids
