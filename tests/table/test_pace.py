"""The table's pauses, on a stand-in clock."""

import pytest
from sitting import advanced, started

from cardlang.interpreter.engine import queries
from cardlang.table.session import Pace, Session

ROUND = """
    phase main:
      seat(1) must wait
      {news} "News"
      for player in everyone where it != seat(1):
        player may wait
      seat(1) must wait
    """


class Passer:
    def choose(self, state, seat):
        return queries.read_move(state, {"seat": seat, "action": "pass"})


class ClockedSession(Session):
    now = 0.0

    def __init__(self, state):
        kinds = ["human"] + ["random"] * (len(queries.names(state)) - 1)
        super().__init__(state, kinds, 1, Pace(1, 2, 50))
        self.bots = {seat: Passer() for seat in self.bots}

    def _now(self):
        return self.now

    def _sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(("news", "stretch", "wait"), [("say", 1, 3), ("announce", 1, 8), ("announce", 2, 16)])
def test_a_round_of_passes_takes_one_pause(write_game, news, stretch, wait):
    session = ClockedSession(started(write_game(ROUND.format(news=news)), 4))
    session.stretch = stretch
    session.apply({"seat": 0, "action": "wait"})
    session.play_on()
    assert (len(session.steps), session.now) == (4, wait)


@pytest.fixture
def offer_between_bots():
    state = advanced(started("bohnanza", 3), lambda view: view["trade"] and view["active"] == 1)
    session = ClockedSession(state)
    want = state.options(1, "offer", {"partner": 2, "give": []}, [])["items"][0]["value"]
    session.apply({"seat": 1, "action": "offer", "args": {"partner": 2, "give": [], "want": [want]}})
    return session


def test_a_bot_with_an_offer_open_to_it_waits_for_a_person_even_if_it_declines(offer_between_bots):
    session = offer_between_bots
    while session.steps[-1].move["seat"] != 2:
        session._step()
    assert session.now == 50


def test_a_person_who_has_passed_is_not_waited_for(offer_between_bots):
    session = offer_between_bots
    session.apply({"seat": 0, "action": "pass"})
    while session.steps[-1].move["seat"] != 2:
        session._step()
    assert session.now == 3


def test_plain_prompts_let_a_person_speak_before_a_bot_answers_an_offer(offer_between_bots):
    offer_between_bots.play_on()
    assert 2 not in [step.move["seat"] for step in offer_between_bots.steps]
