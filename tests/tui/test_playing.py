"""The table, driven by keys and the mouse."""

import pytest
from helpers import so_many
from sitting import (
    advanced,
    at_table,
    board_of,
    can,
    click_on,
    cursor_of,
    picker_of,
    pile,
    play_by_keys,
    screen_text,
    started,
    until,
)

from cardlang.tui.drawing import board
from cardlang.tui.drawing.context import Context


def contributing(players=4):
    """A looming crisis, with cards in hand that fit it and cards that do not."""

    def is_mixed(view):
        return can(view, "contribute") and len({face["ink"] for face in pile(view, "hand", 0)["cards"]}) > 1

    return advanced(started("terra", players, seed=7), is_mixed)


@pytest.mark.parametrize(
    ("game", "players", "seed", "why"),
    [("terra", 6, 3, None), ("terra-partners", 4, 5, None), ("hearts", 4, 1, "someone has 20 points")],
)
def test_a_whole_game_by_keys_alone(game, players, seed, why):
    state = started(game, players, seed, settings={"target": 20} if game == "hearts" else None)

    async def script(pilot):
        assert await play_by_keys(pilot) > 10
        result, text = state.view(0).to_dict()["result"], screen_text(pilot)
        assert result["why"] in text
        assert why is None or why in text
        (row,) = (line for line in text.splitlines() if "│  Score" in line or "│  Team score" in line)
        assert sorted(int(word) for word in row.split("│")[1].split() if word.isdigit()) == sorted(result["scores"])
        await pilot.press("q")
        assert pilot.app.return_code == 0

    at_table(state, script)


def test_a_refused_card_gives_the_rules_reason_and_changes_nothing():
    state = contributing()

    async def script(pilot):
        picker, before = picker_of(pilot), state.view(0)
        refused = next(option for option in picker.options if option.reason)
        while cursor_of(pilot).target != refused.target:
            await pilot.press("right")
        await pilot.press("enter")
        assert "✗ A solution must be of the crisis's colour" in screen_text(pilot)
        assert state.view(0) == before

    at_table(state, script)


def test_the_mouse_picks_cards_and_buttons():
    state = started("hearts")

    async def script(pilot):
        await until(pilot, lambda: state.to_move == [0])
        await pilot.pause()
        gift = [face["label"] for face in pile(state.view(0).to_dict(), "hand", 0)["cards"][2:11:4]]
        await click_on(pilot, "Done")
        assert "✗ Not yet" in screen_text(pilot)
        for label in gift:
            await click_on(pilot, label)
        assert screen_text(pilot).count("✓") == 3
        await click_on(pilot, "Done")
        passed = next(e for e in state.events(0) if e["kind"] == "move" and e["from"]["owner"] == 0)
        assert [face["label"] for face in passed["cards"]] == gift

    at_table(state, script)


def test_escape_takes_back_a_pick():
    async def script(pilot):
        await pilot.press("1", "2")
        assert "(2 so far)" in screen_text(pilot)
        await pilot.press("escape")
        assert "(0 so far)" in screen_text(pilot)

    at_table(started("hearts"), script)


def test_a_forced_pass_is_made_for_you_and_logged():
    state = advanced(
        started("terra", 3, seed=2), lambda view: [a["name"] for a in view["actions"] if a["allowed"]] == ["pass"]
    )
    assert [move.action for move in state.legal_moves(0)] == ["pass"]

    async def script(pilot):
        lines = pilot.app.table_screen.presenter.narrator.lines
        await until(pilot, lambda: any(line.text == "You have no move, so you pass" for line in lines))

    at_table(state, script)


def test_help_shows_the_keys_and_the_rules():
    async def script(pilot):
        await pilot.press("?")
        text = screen_text(pilot)
        assert "Take back a pick" in text
        assert "A solution must be of the crisis's colour" in text
        assert "Seven crises rage: everyone loses" in text
        await pilot.press("escape")
        assert "How to play" not in screen_text(pilot)

    at_table(contributing(), script, size=(100, 90))


def test_leaving_an_unfinished_game_asks_first():
    async def script(pilot):
        await pilot.press("q", "escape")
        assert pilot.app.return_code is None
        await pilot.press("q", "q")
        assert pilot.app.return_code == 0

    at_table(contributing(), script)


def test_any_window_size_is_survived_and_the_move_goes_on():
    state = contributing(6)

    async def script(pilot):
        before = screen_text(pilot)
        for size in [(200, 60), (120, 40), (40, 12), (10, 4), (1, 1), (110, 20), (80, 24)]:
            await pilot.resize_terminal(*size)
            await pilot.press("?", "escape")
        assert screen_text(pilot) == before
        revision = state.view(0).to_dict()["revision"]
        await pilot.press("1")
        assert state.view(0).to_dict()["revision"] > revision

    at_table(state, script)


@pytest.mark.parametrize(("game", "players"), [("terra", 6), ("terra-partners", 6), ("hearts", 4)])
def test_the_whole_table_fits_80_by_24(game, players):
    def check(view):
        if view["revision"] % 4 == 0:
            pictures, regions = board.arrange(Context(board_of(view)), 80, 20)
            assert all(p.height <= regions[n].height and p.width <= regions[n].width for n, p in pictures.items())
            assert regions["log"].height >= 3
            assert regions["log"].width >= 28
        return view["result"] or view["revision"] > 400

    for seed in range(so_many(1, 3)):
        advanced(started(game, players, seed), check, seed)


def test_text_from_a_game_file_stays_text(write_game):
    path = write_game("""
        game "[bold red]Title[/]"
        players 2
        cards Card "[b]{value}":
          | value       |
          | each 1 to 4 |
        zone hand per player "[@click=app.quit]Hand": private
        phase main "[/oops] :smile:":
          move Card to seat(1).hand
          say "[link=x]said"
          seat(1) must play
        action play:
          choose card from my.hand
        """)

    async def script(pilot):
        text = screen_text(pilot)
        for written in ["[bold red]Title[/]", "[b]3", "[/oops] :smile:", "[link=x]said", "[@click=app.quit]Hand"]:
            assert written in text

    at_table(started(path), script, size=(120, 40))


def test_choices_that_are_not_on_the_table_become_buttons(write_game):
    path = write_game("""
        track bid = 0 "Bid"
        phase main:
          move Card to deck
          deal 2 from deck to hand
          seat(1) must rob
          seat(1) must wait
        action rob:
          choose victim from everyone where it != me
          choose loot from victim.hand
          choose amount from 5 to 7
          choose colour from Colour
          move loot to my.hand
          set bid = amount
        """)
    state = started(path, 3)

    async def script(pilot):
        await pilot.press("2")
        assert "pick a card from Birch's hand" in screen_text(pilot)
        await pilot.press("2")
        assert "pick a number" in screen_text(pilot)
        await pilot.press("6", "enter")
        await click_on(pilot, "green")
        await pilot.pause()
        assert "You rob Birch: 6, green" in screen_text(pilot)
        assert [pile(state.view(0).to_dict(), "hand", seat)["count"] for seat in range(3)] == [3, 2, 1]

    at_table(state, script, size=(120, 40))


def test_a_fault_in_the_game_file_is_shown_with_its_line_and_the_game_is_kept(write_game):
    path = write_game("phase main:\n  seat(1) may slip\naction slip:\n    move 1 from deck to table")

    async def script(pilot):
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.table_screen.fault)
        await pilot.pause()
        assert "move 1 from deck to table" in screen_text(pilot)
        assert "test.game:7:5: error: `deck` is empty" in pilot.app.table_screen.fault
        await pilot.press("escape", "p")
        await until(pilot, lambda: picker_of(pilot).view["result"])

    at_table(started(path, 2), script)
