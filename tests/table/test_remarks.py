"""What bots say in a trade."""

import pytest
from helpers import face, move
from sitting import drive, screen_text, started, until

from cardlang.bots.practised_bot import PractisedBot
from cardlang.bots.remarks import remarks_on
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import queries
from cardlang.interpreter.engine.playouts import CannotThink, Samples
from cardlang.plain import table_text
from cardlang.plain.log import Log
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp

MARKET = """
    phase main:
      move Card(red, 1) to seat(1).hand
      move Card(blue, 2) to seat(2).hand
      trade among everyone:
        give from my.hand
        receive into my.hand
      seat(1) must wait
    """
RED, BLUE, GREEN = face("red", 1), face("blue", 2), face("green", 3)


def offer(seat, partner, give, want):
    return move(seat, "offer", partner=partner, give=[{"face": one} for one in give], want=want)


@pytest.fixture
def scripted(monkeypatch):
    """Bots make the moves in this list, and then pass."""
    moves = []

    def choose(bot, state, seat):
        is_next = moves and moves[0]["seat"] == seat
        return queries.read_move(state, moves.pop(0) if is_next else move(seat, "pass"))

    monkeypatch.setattr(PractisedBot, "choose", choose)
    return moves


class Listener:
    def __init__(self, path, kinds):
        self.session = Session(started(path, len(kinds)), kinds, 1, NO_WAITING)
        self.table = LocalTable(self.session)
        self.update = self.table.sit(self._hear, begin=False)
        self.log = Log(self.update, self.table.people)

    def _hear(self, update):
        self.update = update
        self.log.hear(update)

    @property
    def offers(self):
        return table_text.offers(self.update.view, self.update.remarks)


@pytest.mark.parametrize(
    ("give", "want", "gains", "words"),
    [
        ([RED], [BLUE], False, "I have no use for red 1."),
        ([RED], [BLUE, BLUE], True, "Tempting, but I have no blue 2 to spare for that."),
        ([RED], [], True, "I can't fit red 1 in just now."),
        ([], [GREEN, BLUE], True, "I have no green 3 and blue 2 to give away."),
    ],
)
def test_a_bot_tells_a_person_why_it_declines(write_game, scripted, monkeypatch, give, want, gains, words):
    monkeypatch.setattr(Samples, "seems_to_gain_from", lambda samples, offer: gains)
    you = Listener(write_game(MARKET), ["human", "quick"])
    you.session.apply(offer(0, 1, give, want))
    you.session.play_on()
    assert you.log.unread()[-1] == f"Ash declines your offer: “{words}”"
    assert "“" not in repr([you.session.state.events(0), you.update.events, you.session.steps])


def test_a_bot_that_cannot_think_declines_in_silence(write_game, scripted, monkeypatch):
    def fail(samples, offer):
        raise CannotThink

    monkeypatch.setattr(Samples, "seems_to_gain_from", fail)
    you = Listener(write_game(MARKET), ["human", "quick"])
    you.session.apply(offer(0, 1, [RED], [BLUE]))
    you.session.play_on()
    assert you.log.unread()[-1] == "Ash declines your offer"


def test_a_bot_that_lacks_the_card_says_what_one_that_holds_it_says():
    """The samples of the offer's maker differ in the bot's hand, and in nothing that is public."""
    state = started("bohnanza", 3)
    while not queries.is_trading(state):
        state.apply(state.legal_moves(state.to_move[0])[0])
    maker = queries.active_seat(state)
    bot = (maker + 1) % 3
    wanted = state.options(maker, "offer", {"partner": bot, "give": []}, [])["items"][0]["value"]
    for item in state.options(maker, "offer", {"partner": bot}, [])["items"]:
        offered, said = state.clone(), {True: [], False: []}
        offered.apply(move(maker, "offer", partner=bot, give=[item["value"]], want=[wanted]))
        for seed in range(30):
            twin = offered.sample(maker, seed)
            holds = any(one.action == "accept" for one in twin.legal_moves(bot))
            said[holds].append([*remarks_on(twin, queries.read_move(twin, move(bot, "pass")), [maker])])
        assert said[True][0] and said[False]
        assert all(one == said[True][0] for one in said[True] + said[False])


def test_among_bots_remarks_stand_by_the_offers_and_stay_out_of_the_log(write_game, scripted):
    you = Listener(write_game(MARKET), ["human", "quick", "quick"])
    scripted += [offer(1, None, [BLUE], [RED])]
    you.session.play_on()
    assert you.offers == ["Offer 1: Ash offers anyone blue 2 for red 1. “I'm after red 1.”"]
    with messages.using("zh-TW"):
        assert you.offers[0].endswith("。「我想要 red 1。」")
    scripted += [offer(1, 2, [BLUE], [])]
    you.session.apply(move(0, "pass"))
    you.session.play_on()
    log = "\n".join(you.log.unread())
    assert "Birch declines Ash's offer" in log and "“" not in log


def test_an_undo_takes_a_remark_back(write_game, scripted):
    you = Listener(write_game(MARKET), ["human", "quick"])
    scripted += [offer(1, 0, [BLUE], [])]
    you.session.play_on()
    assert you.offers[0].endswith("“I'd like to be rid of blue 2.”")
    you.session.rewind(0)
    you.session.apply(offer(1, 0, [BLUE], [RED]))
    assert you.offers == ["Offer 1: Ash offers you blue 2 for red 1"]


def test_the_screen_shows_a_remark_by_its_offer_and_a_refusal_in_the_log(write_game, scripted):
    session = Session(started(write_game(MARKET), 2), ["human", "quick"], 1, NO_WAITING)
    scripted += [offer(1, 0, [BLUE], [RED])]

    async def script(pilot):
        await until(pilot, lambda: "“I'm after red 1.”" in screen_text(pilot))
        session.apply(offer(0, 1, [], [GREEN]))
        await until(pilot, lambda: "declines your offer: “I have no" in screen_text(pilot))

    drive(TableApp(LocalTable(session), glance=0), script, (140, 30))
