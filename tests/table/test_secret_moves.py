"""Games that differ only in their secrets look the same at a hot seat, and those who have a secret can read it."""

import random
from collections import deque

import pytest
import quiet_nights
from helpers import so_many
from sitting import can, log_of, presenter_of, started

import cardlang
from cardlang.plain.log import Log
from cardlang.presenter.aids.tips import Tips
from cardlang.presenter.presenter import Presenter
from cardlang.presenter.sentences import text_of
from cardlang.table.hot_seat import HotSeat
from cardlang.table.interface import Refused
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session

PEOPLE = ["Ann", "Bob", "Cy", "Di"]
DEALT = ["You draw villager", "The cards are dealt"]


def hot_seat(game, seed=1):
    return HotSeat(Session(game.start(seed, PEOPLE[: game.players]), ["human"] * game.players, seed, NO_WAITING))


def private(lines):
    return [line for line in lines if line.startswith("For your eyes only")]


def shown_at_a_hot_seat(game, seed):
    """For each viewer, all that the full screen and the prompts are given while the keyboard is theirs."""
    table, rng, updates = hot_seat(game, seed), random.Random(seed), deque()
    state, presenter = table.session.state, Presenter(table, "en")
    update = table.sit(updates.append, begin=False)
    log, shown = Log(update, table.people), {viewer: [] for viewer in (None, 0, 1, 2, 3, "order")}
    presenter.update(update)
    while True:
        seat = update.view["seat"]
        shown[seat].append((update, presenter.scene(), list(presenter.narrator.lines), log.unread()))
        shown["order"].append(seat)
        if state.is_over:
            for person in table.people:
                printed = [line for *_rest, lines in shown[person] for line in lines]
                assert private(printed) == private(log_of(state, person)), "Each is printed once."
            shown[None].append(presenter.result())
            return shown, quiet_nights.secrets_of(state)
        assert not table.session.has_work(), "The table must pass for nobody."
        if update.curtain:
            table.hand_to(update.curtain.waiting[0])
        else:
            table.submit(*quiet_nights.next_move(state, seat, rng), None)
        while updates:
            presenter.update(update := updates.popleft())
            log.hear(update)


def test_a_hot_seat_shows_the_same_whatever_the_secrets_are(write_game):
    game = cardlang.load(write_game(quiet_nights.GAME), 4)
    (first, *others), secrets = zip(*(shown_at_a_hot_seat(game, seed) for seed in range(so_many(4, 40))), strict=True)
    assert len(set(secrets)) == len(secrets)
    for shown in others:
        for viewer in ("order", None, 0):
            assert shown[viewer] == first[viewer]
        assert shown[1] != first[1] or shown[2] != first[2]


@pytest.mark.parametrize(
    ("decision", "rule", "may_pass"),
    [
        ("everyone may play secretly", "", True),
        ("[seat(3)] must play secretly", "", False),
        ("seat(1) may play", "require count(my.hand) < 2", True),
        ("seat(1) may play", "require blue not in my.hand.colour", False),
        ("seat(1) must only_blue", "", False),
    ],
)
def test_the_curtain_offers_a_pass_only_if_anyone_could_tell_that_it_is_allowed(write_game, decision, rule, may_pass):
    text = f"""
    phase main:
      move Card to deck
      shuffle deck
      move (deck where it is Card(red, 1)) to seat(1).hand
      {decision}
    action only_blue:
      choose card from my.hand where it.colour == blue
    free action fidget alongside only_blue
    rule keen on pass "No":
      {rule or "require yes"}
    """
    table = hot_seat(cardlang.load(write_game(text), 3))
    assert table.sit(lambda update: None, begin=False).curtain.may_pass is may_pass
    if not may_pass:
        with pytest.raises(Refused):
            table.pass_unseen(0)


def test_a_person_keeps_the_keyboard_to_read_what_their_move_has_shown_them(write_game):
    text = """
    phase main:
      move Card(red, 1) to seat(2).hand
      seat(1) must peek
      seat(2) must wait
    action peek:
      reveal seat(2).hand to me
    """
    table, updates = hot_seat(cardlang.load(write_game(text), 2)), []
    table.sit(updates.append, begin=False)
    table.hand_to(0)
    table.submit("peek", {}, None)
    assert (updates[-1].view["seat"], updates[-1].yours) == (0, False)
    table.hand_to(None)
    assert updates[-1].curtain.waiting == [1]


@pytest.fixture
def night(write_game):
    """The first seat is a villager and the second the seer, who has just counted the first seat's cash."""
    game = cardlang.load(write_game(quiet_nights.GAME), 4)
    states = (game.start(seed, PEOPLE) for seed in range(50))
    state = next(state for state in states if "seer" in str(state.view(1).to_dict()["zones"]))
    while len(state.to_move) < 4 or not can(state.view(1).to_dict(), "pry"):
        state.apply(state.legal_moves(state.to_move[0])[0])
    for seat in range(4):
        state.apply(
            {"seat": seat, "action": "pry", "args": {"who": 0}} if seat == 1 else {"seat": seat, "action": "pass"}
        )
    return state


def test_private_lines_are_marked_and_a_secret_decision_leaves_no_other_line(night):
    assert log_of(night, 1)[-3:] == [
        "For your eyes only: You choose Pry: Ann",
        "For your eyes only: Cash shown to you: Ann 9",
        "For your eyes only: You count Ann's cash.",
    ]
    assert log_of(night, 0) == DEALT


def test_what_was_told_in_private_stays_in_the_prompt_until_the_next_action(night):
    told = presenter_of(night, 1).scene().prompt.told
    assert text_of(told) == "For your eyes only: Cash shown to you: Ann 9 · You count Ann's cash."
    for seat in range(4):
        night.apply(night.legal_moves(seat)[0])
    assert not presenter_of(night, 1).scene().prompt.told


def test_a_hidden_track_shows_the_value_that_was_last_shown(night):
    def cash(seat):
        return [one.area.tracks[0].text for one in presenter_of(night, seat).board.seats]

    assert cash(0) == ["9", "?", "?", "?"] and cash(1) == ["9", "9", "?", "?"]
    for seat in range(4):
        night.apply(night.legal_moves(seat)[0])
    assert cash(1) == ["? (was 9)", "9", "?", "?"]


def test_a_secret_decision_names_nobody_who_is_waited_for(night):
    night.apply(night.legal_moves(1)[0])
    idle, done = presenter_of(night, 1).scene(), presenter_of(night, 2).scene()
    assert text_of(idle.prompt.waiting) == "Everyone is choosing in secret…"
    assert not any(seat.is_to_move for seat in idle.board.seats) and not idle.board.turn
    assert done.prompt.is_secret and [seat.is_to_move for seat in done.board.seats] == [False, False, True, False]


def test_each_person_gets_the_tip_of_a_secret_move(write_game):
    text = 'phase main:\n  everyone must wait secretly\ntip wait "Be patient."'
    table, tips = hot_seat(cardlang.load(write_game(text), 2)), []
    presenter = Presenter(table, "en", tips=Tips())
    presenter.update(table.sit(presenter.update, begin=False))
    for seat in range(2):
        table.hand_to(seat)
        tips.append(presenter.scene().prompt.tip)
        table.submit("wait", {}, None)
    assert tips == ["Be patient."] * 2


def test_a_lone_villager_is_passed_for_without_a_line(write_game):
    table = LocalTable(Session(started(write_game(quiet_nights.GAME), 4), ["human", *["random"] * 3], 1, NO_WAITING))
    updates = []
    log = Log(table.sit(updates.append, begin=False), table.people)
    table.session.play_on()
    for update in updates:
        log.hear(update)
    assert can(updates[-1].view, "boast") and log.unread() == DEALT
