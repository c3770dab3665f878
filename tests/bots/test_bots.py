"""The bots' play. That they never see a secret is among the interpreter's properties."""

from collections import Counter

import pytest
from helpers import loaded, move

import cardlang
from cardlang.analysis.play_game import play
from cardlang.bots import game_profile
from cardlang.bots.search_bot import SearchBot
from cardlang.bots.search_budgets import NORMAL, STRONG
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.table.session import NO_WAITING, Session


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


@pytest.mark.parametrize(("goal", "best"), [("highest", 9), ("lowest", 1)])
def test_normal_follows_the_goal(start_game, goal, best):
    state = start_game(f"""
        track gold per player = 0
        phase main:
          active must grab
        action grab:
          choose amount from 1 to 9
          add amount to my.gold
        goal {goal} my.gold
        """)
    assert cardlang.bot("normal", seed=1).choose(state, 0).to_dict()["args"] == {"amount": best}


def test_normal_would_rather_come_last_than_see_everyone_lose(start_game):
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
    assert cardlang.bot("normal", seed=1).choose(state, 0).action == "give_way"


def test_normal_takes_fewer_points_than_random_players_at_hearts():
    game = cardlang.load("hearts", settings={"max_deals": 1, "passing": False})
    scores = [play(game, ["normal", "random", "random", "random"], seed).result.scores for seed in range(8)]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    assert totals[0] < sum(totals[1:]) / 3


def test_a_seed_fixes_a_bots_play():
    game = cardlang.load("hearts")
    choices = [cardlang.bot("normal", seed=3).choose(game.start(seed=1), 0) for _ in range(2)]
    assert choices[0] == choices[1]


THINKERS = pytest.mark.parametrize("kind", ["normal", "strong"])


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


def test_the_study_of_a_dilemma_finds_what_endangers_everyone():
    risks = game_profile.dilemma(GameInfo(loaded("terra", 4))).risks
    assert max(risks, key=risks.get) == "hoard"
    assert game_profile.dilemma(GameInfo(loaded("hearts"))) is None


@THINKERS
def test_pretending_to_think_changes_no_later_move(kind):
    state = loaded("kuhn-poker").start(seed=1)
    honest, actor = cardlang.bot(kind, seed=1), cardlang.bot(kind, seed=1)
    (seat,) = state.to_move
    actor.spend_remaining_budget(state, seat, actor.choose(state, seat))
    honest.choose(state, seat)
    assert actor.rng.seed() == honest.rng.seed()


def test_strong_takes_fewer_playouts_where_moves_are_dear_but_no_fewer_than_normal(start_game):
    def playouts(budget, work):
        state = start_game(f"""
            track gold per player = 0
            phase main:
              active must grab
            action grab:
              choose amount from 1 to 2
              repeat {work} times:
                add amount to my.gold
            goal highest my.gold
            """)
        bot = SearchBot(1, budget._replace(avoids_overfitting=False))
        bot.spend_remaining_budget(state, 0, bot.choose(state, 0))
        return bot._search.spent

    assert playouts(STRONG, 1) == 3000
    assert 200 < playouts(STRONG, 400) < 1500
    assert playouts(STRONG, 5000) == playouts(NORMAL, 5000) == playouts(NORMAL, 1) == 200


def test_the_study_tells_short_deals_from_long_ones():
    assert game_profile.has_short_deals(GameInfo(loaded("leduc-poker")))
    assert not game_profile.has_short_deals(GameInfo(loaded("hearts")))
    assert not game_profile.has_short_deals(GameInfo(loaded("oh-hell")))


def test_strong_does_not_count_on_a_rival_to_blunder_in_a_short_deal(start_game):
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
    assert SearchBot(1, STRONG._replace(avoids_overfitting=False)).choose(state, 0).to_dict()["action"] == "bluff"
    assert cardlang.bot("strong", seed=1).choose(state, 0).to_dict()["action"] == "pass"


def test_strong_stays_as_hard_to_foresee_as_normal_in_a_game_of_guesses():
    state = loaded("goofspiel").start(seed=1)
    bids = {
        kind: [str(cardlang.bot(kind, seed).choose(state, 0)) for seed in range(6)] for kind in ("normal", "strong")
    }
    assert bids["strong"] == bids["normal"]
    assert len(set(bids["strong"])) > 1
    assert not any(game_profile.is_guesswork(GameInfo(loaded(name))) for name in ("hearts", "tall-poppies"))
