"""The guide before a first game, tips, and numbers by key and by mouse."""

from sitting import at_table, click_on, drive, screen_text, started, until

from cardlang.table.hot_seat import table_for
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp
from cardlang.tui.widgets.canvas import Canvas


def first_game():
    session = Session(started("terra", 4, seed=7), ["human", *["random"] * 3], 1, NO_WAITING)
    return session, TableApp(table_for(session), glance=0.01, teaches=True)


def test_the_guide_opens_once_and_the_bots_wait_for_it():
    session, app = first_game()

    async def read(pilot):
        assert "The aim" in screen_text(pilot)
        await pilot.press("enter")
        assert "The aim" not in screen_text(pilot) and "Skip" in screen_text(pilot)
        assert not session.steps
        await pilot.press("escape")
        await until(pilot, lambda: " Tip " in screen_text(pilot))
        assert app.table_screen.presenter.scene().prompt.tip in " ".join(screen_text(pilot).split())

    async def play_again(pilot):
        assert "Skip" not in screen_text(pilot)

    drive(app, read)
    drive(first_game()[1], play_again)


def test_the_guide_never_hides_the_whole_table(monkeypatch):
    sizes, render_lines = set(), Canvas.render_lines

    def recording(canvas, crop):
        if canvas.is_layered:
            sizes.add(canvas.size)
        return render_lines(canvas, crop)

    async def script(pilot):
        assert "The aim" in screen_text(pilot)
        assert sizes and pilot.app.size not in sizes

    monkeypatch.setattr(Canvas, "render_lines", recording)
    drive(first_game()[1], script)


def test_a_number_by_keys_and_by_mouse(write_game):
    path = write_game("""
        track bid = 0 "Bid"
        phase main:
          repeat 3 times:
            seat(1) must stake or wait
        action stake "Put chips in the pot":
          choose amount from 2 to 98
          set bid = amount
        """)

    async def script(pilot):
        assert "Stake" in next(row for row in screen_text(pilot).splitlines() if "Put chips in the pot" in row)
        await pilot.press("2", "5", "+", "up", "left", "enter")
        assert "Bid 35" in screen_text(pilot)
        await pilot.press("s")
        await click_on(pilot, "+10")
        await click_on(pilot, "Confirm")
        await until(pilot, lambda: "Bid 12" in screen_text(pilot))

    at_table(started(path, 2), script)
