"""Several people at one keyboard."""

import random
from itertools import pairwise

import pytest
from helpers import as_dict, random_move
from sitting import drive, picker_of, pile, screen_text, until

import cardlang
from cardlang.table.hot_seat import HotSeat
from cardlang.table.interface import Refused
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp

PEOPLE = ["Ann", "Bob", "Cy", "Di"]
SECRETS = """
    game "Secrets"
    players 3
    cards Secret:
      | name                              |
      | each [apricot, walrus, xylophone] |
    zone deck: hidden
    zone hand per player: private
    phase main:
      move Secret to deck
      deal 1 from deck to hand
      take turns:
        active may wait
    action wait
    """


def hot_seat(game, people, players=None, seed=1):
    loaded = cardlang.load(game, players)
    state = loaded.start(seed, PEOPLE[: loaded.players])
    return HotSeat(Session(state, ["human"] * people + ["random"] * (loaded.players - people), seed, NO_WAITING))


def play(table, script):
    drive(TableApp(table, glance=0), script, (120, 36))


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await pilot.pause()


def test_nothing_of_one_person_is_left_for_the_next(write_game):
    def secrets(pilot):
        told = screen_text(pilot) + "".join(line.text for line in pilot.app.table_screen.presenter.narrator.lines)
        return [word for word in ("apricot", "walrus", "xylophone") if word in told]

    async def script(pilot):
        for name, secret in [("Ann", "xylophone"), ("Bob", "walrus"), ("Cy", "apricot"), ("Ann", "xylophone")]:
            assert f"Pass the keyboard to {name}" in screen_text(pilot)
            assert secrets(pilot) == []
            await press(pilot, "enter")
            assert secrets(pilot) == [secret]
            await press(pilot, "w")

    play(hot_seat(write_game(SECRETS), 3), script)


def test_a_key_pressed_once_too_often_does_not_lift_the_curtain(write_game):
    table = hot_seat(write_game(SECRETS), 3)

    async def script(pilot):
        await press(pilot, "enter", "p")
        assert "Pass the keyboard to Ann" in screen_text(pilot)
        assert table.session.steps == []

    drive(TableApp(table, glance=1000), script)


def test_a_person_may_pass_from_behind_the_curtain(write_game):
    table = hot_seat(write_game(SECRETS), 3)

    async def script(pilot):
        await press(pilot, "p")
        assert "Pass the keyboard to Bob" in screen_text(pilot)
        assert [(step.move["seat"], step.move["action"]) for step in table.session.steps] == [(0, "pass")]

    play(table, script)


@pytest.mark.parametrize(
    ("hand", "action", "is_called"),
    [
        ("Card(red, 1)", "choose card from my.hand where it.value == 3", True),  # stuck, but only Bob knows
        ("Card(red, 3)", "choose card from my.hand where it.value == 3", True),
        ("[]", "choose card from my.hand where it.value == 3", False),
        ("Card(red, 1)", "choose pair as 2 of my.hand", False),
        ("Card(red, 1)", "require my.score > 0", False),
    ],
)
def test_the_table_passes_for_someone_only_when_all_can_see_why(write_game, hand, action, is_called):
    deal = f"move {hand} to seat(2).hand" if hand != "[]" else "shuffle deck"
    path = write_game(f"phase main:\n  {deal}\n  seat(2) may act\n  seat(1) must wait\naction act:\n  {action}")
    table, updates = hot_seat(path, 2, 2), []
    updates.append(table.sit(updates.append, begin=False))
    table.session.play_on()
    assert updates[-1].curtain.waiting == ([1] if is_called else [0])


def test_secret_choices_are_made_one_person_after_another():
    table = hot_seat("hearts", 2)

    async def script(pilot):
        await until(pilot, lambda: table.session.state.to_move == [0, 1])
        for name in ("Ann", "Bob"):
            await pilot.pause()
            assert f"Pass the keyboard to {name}" in screen_text(pilot)
            await press(pilot, "enter")
            assert "(0 so far)" in screen_text(pilot)
            await press(pilot, "1", "2", "3", "d")
        assert [step.move["action"] for step in table.session.steps[:4]] == ["pass_three"] * 4

    play(table, script)


def test_people_trade_and_anyone_may_ask_for_the_keyboard(write_game):
    table = hot_seat(write_game('variant "Ann first" of bohnanza\nafter setup:\n  set active = seat(1)'), 3, 3)
    state = table.session.state

    async def script(pilot):
        await press(pilot, "enter", "1", "p", "o", "1", "t", "t", "enter")
        assert "Pass the keyboard to Cy" in screen_text(pilot)
        assert "Ann offers Cy" in screen_text(pilot)
        await press(pilot, "enter", "a")
        assert pile(state.view(None).to_dict(), "aside", 2)["count"] == 1
        await press(pilot, "p", "p")
        assert state.to_move == [0]
        await press(pilot, "k", "3")
        assert picker_of(pilot).view["seat"] == 2
        await press(pilot, "enter")
        assert picker_of(pilot).view["seat"] is None
        await press(pilot, "enter", "2")
        assert state.to_move == [2]
        await press(pilot, "k", "1", "h", "1", "y")
        assert (table.session.steps[-1].move["seat"], table.session.steps[-1].move["action"]) == (0, "harvest")
        assert picker_of(pilot).view["seat"] == 0

    play(table, script)


def test_undo_is_off_unless_chosen():
    table = hot_seat("terra", 2)
    with pytest.raises(Refused, match="choose it in the lobby"):
        table.undo()


@pytest.mark.parametrize("game", ["terra", "bohnanza", "hearts"])
def test_the_screen_is_given_one_persons_view_or_a_spectators_and_never_two_in_a_row(game):
    table, updates, rng = hot_seat(game, 3, 4), [], random.Random(1)
    state = table.session.state
    updates.append(table.sit(updates.append, begin=False))
    while len(table.session.steps) < 150 and not state.is_over:
        table.session.play_on()
        if (curtain := updates[-1].curtain) and curtain.waiting:
            table.hand_to(curtain.waiting[0])
        elif updates[-1].yours:
            move = next(m for m in iter(lambda: as_dict(random_move(state, rng)), 0) if m["seat"] == table._seat)
            table.submit(move["action"], move["args"], None)
        assert updates[-1].view == state.view(updates[-1].view["seat"]).to_dict()
    for before, update in pairwise(updates):
        seats = (before.view["seat"], update.view["seat"])
        assert seats[0] == seats[1] or (None in seats and update.anew)
    assert {update.view["seat"] for update in updates} == {None, 0, 1, 2}
