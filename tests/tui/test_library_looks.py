"""Every bundled game at the generic table."""

import re

import pytest
from sitting import advanced, at_table, board_of, click_on, log_of, picker_of, pile, screen_text, started

from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.presenter.narration import Narrator
from cardlang.tui.drawing import board
from cardlang.tui.drawing.context import Context

GAMES = [
    name for name in bundled_names() if not name.startswith(("terra", "bohnanza")) and not FileStack(name).is_library
]


@pytest.mark.parametrize("game", GAMES)
def test_it_fits_80_by_24_and_a_picture_that_is_kept_is_never_stale(game):
    state = started(game)
    context = Context(board_of(state.view(0).to_dict()))

    def check(view):
        context.update(board_of(view), {})
        pictures, regions = board.arrange(context, 80, 20)
        assert all(p.height <= regions[n].height and p.width <= regions[n].width for n, p in pictures.items())
        afresh = board.arrange(Context(board_of(view)), 80, 20).pictures
        assert {n: p.rows for n, p in pictures.items()} == {n: p.rows for n, p in afresh.items()}
        return view["result"] or view["revision"] > 50

    advanced(state, check)
    narrator = Narrator(state.view(0).to_dict())
    narrator.tell(state.events(0))
    assert narrator.lines


def test_a_card_that_you_cannot_see_shows_its_clues(write_game):
    path = write_game("""
        zone rack per player: hidden from owner, ordered
        phase main:
          move Card(red, 1) + Card(blue, 2) to seat(1).rack
          reveal whether it.colour == blue of seat(1).rack
          reveal whether it.value == 2 of seat(1).rack
          seat(1) must wait
        """)

    async def script(pilot):
        text = screen_text(pilot)
        assert all(re.search(f"│ *{words} *│", text) for words in ("not blue", "not 2", "blue 2"))
        assert "red 1" not in text
        assert "A clue about your rack: card 1 is red/green, 1/3/9; card 2 is blue, 2" in " ".join(
            line.text for line in pilot.app.table_screen.presenter.narrator.lines
        )

    at_table(started(path, 2), script, size=(120, 40))


def test_a_click_on_a_card_begins_the_only_move_that_takes_it(write_game):
    path = write_game("""
        phase main:
          move Card(red, 1) to seat(1).hand
          move Card(blue, 2) to table
          seat(1) must play or take
        action take:
          choose card from table
          move card to my.hand
        """)
    state = started(path, 2)

    async def script(pilot):
        assert picker_of(pilot).builder is None
        await click_on(pilot, "│blue")
        assert pile(state.view(0).to_dict(), "hand", 0)["count"] == 2

    at_table(state, script)


def test_a_bid_is_typed_and_confirmed():
    state = advanced(started("spades"), lambda view: 0 in view["to_move"])

    async def script(pilot):
        await pilot.press("0")
        assert "You bid nil" not in log_of(state)
        await pilot.press("enter")
        assert "You bid nil" in log_of(state)

    at_table(state, script)


def test_resigning_asks_first():
    state = started("klondike")

    async def script(pilot):
        await pilot.press("r")
        assert not state.is_over
        assert "Resign?" in screen_text(pilot) and "This will happen: You give up" in screen_text(pilot)
        await pilot.press("y")
        assert state.is_over

    at_table(state, script)


def test_a_top_visible_pile_stays_a_stack_with_a_face_up_card_in_it(write_game):
    path = write_game("""
        zone heap: top visible
        phase main:
          move Card(red, 1) to heap
          turn heap face up
          move Card(red, 2) to heap
          move Card(blue, 3) to heap
          seat(1) must wait
        """)
    state = started(path, 2)

    async def script(pilot):
        await pilot.pause()
        table = pilot.app.table_screen.areas["centre"].picture
        assert {target.kind for target in table.targets() if "heap" in str(target.key)} == {"pile"}

    at_table(state, script, size=(120, 40))
    assert not [line for line in log_of(state) if line.startswith("Turned up")]


def test_a_track_that_starts_again_does_not_read_as_a_penalty(write_game):
    path = write_game("""
        track tricks per player = 0 "Tricks"
        phase main:
          add 5 to seat(2).tricks
          reset tricks
          seat(1) must wait
        """)
    assert log_of(started(path, 2)) == ["Ash: +5 tricks"]
