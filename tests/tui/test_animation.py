"""Motion over the board, on a clock that the test turns; and the chart on the result page."""

import pytest
from sitting import advanced, at_table, can, cursor_of, picker_of, pile, screen_text, started
from textual.geometry import Offset

import cardlang
from cardlang.presenter.motion import Count, Motions
from cardlang.presenter.story import Series, Story
from cardlang.table import preferences
from cardlang.tui.animation import animator, effects
from cardlang.tui.drawing.sheets.chart import chart


@pytest.fixture
def animated(monkeypatch):
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")
    monkeypatch.setattr(animator, "FRAME", 3600)
    monkeypatch.setattr("cardlang.table.session.Session.begin", lambda session: None)


def to_follow():
    return advanced(started("hearts"), lambda view: can(view, "play") and pile(view, "trick")["count"] == 1)


async def play_a_card(pilot):
    await pilot.press(next(m.key for t, m in cursor_of(pilot).marks.items() if t.kind == "card" and m.state == "lit"))
    assert pile(picker_of(pilot).view, "trick")["count"] == 2


def test_a_card_travels_over_the_final_board_and_leaves_no_trace(animated):
    async def script(pilot):
        await play_a_card(pilot)
        screen, final, rows = pilot.app.table_screen, screen_text(pilot), []
        for now in (0, 0.2, 0.4):
            screen.animator.tick(now)
            await pilot.pause()
            rows += [sprite.region.y for sprite in screen.canvas.sprites]
        assert rows[0] > rows[1] > rows[2]
        assert screen_text(pilot) != final
        screen.animator.tick(1)
        await pilot.pause()
        assert screen_text(pilot) == final
        assert not screen.animator.is_playing

    at_table(to_follow(), script)


def test_a_key_ends_the_motion_and_still_acts(animated):
    async def script(pilot):
        await play_a_card(pilot)
        screen = pilot.app.table_screen
        screen.animator.tick(0)
        assert screen.canvas.sprites
        await pilot.press("-")
        assert (screen.canvas.sprites, screen.animator.is_playing, pilot.app.pace) == ([], False, "slow")

    at_table(to_follow(), script)


@pytest.mark.parametrize(("keys", "kept"), [("%", False), ("++", None)], ids=["turned off", "fastest pace"])
def test_no_motion(animated, keys, kept):
    async def script(pilot):
        await pilot.press(*keys)
        await play_a_card(pilot)
        assert not pilot.app.table_screen.animator.is_playing
        assert preferences.read().get("motion") is kept

    at_table(to_follow(), script)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_banners_take_turns_and_cover_only_the_log(animated, size):
    async def script(pilot):
        screen = pilot.app.table_screen
        screen.animator.play(lambda: Motions([], [], [[{"text": "First!"}], [{"text": "很長的一句話" * 40}]]), [], 1)
        for times, words in [((0, 1), "First!"), ((2, 3), "很長的一句話")]:
            for now in times:
                screen.animator.tick(now)
            await pilot.pause()
            assert words in screen_text(pilot)
            assert [screen.game_log.frame.contains_region(one.region) for one in screen.canvas.sprites] == [True]

    at_table(to_follow(), script, size)


def test_a_score_counts_up_where_it_stands(animated):
    async def script(pilot):
        screen, bot = pilot.app.table_screen, cardlang.bot("random", 1)
        while not any(t["name"] == "score" and t["value"] for t in screen.view["tracks"]):
            screen.animator.stop()
            state = screen.table.session.state
            screen.table.session.apply(bot.choose(state, state.to_move[0]))
            screen.on_table_screen_changed()
        screen.animator.tick(0)
        await pilot.pause()
        score = max(t["value"] for t in screen.view["tracks"] if t["name"] == "score")
        assert f"0 +{score}" in screen_text(pilot)
        screen.animator.tick(1.3)
        await pilot.pause()
        assert f"{score} +{score}" in screen_text(pilot)

    at_table(started("terra", 4, 4), script)


def test_a_counter_is_never_wider_than_its_room():
    drawn = [effects.counter(Count(0, 100, 7), Offset(), 0, share / 10) for share in range(11)]
    assert {sprite.region.width for sprite in drawn} == {1}


@pytest.mark.parametrize(("sides", "height"), [(1, 6), (2, 6), (4, 8), (7, 8), (7, 20)])
def test_the_chart_fits_and_names_every_side_with_its_last_score(sides, height):
    series = [Series(f"Seat{n}", n, [0, -n, 3 * n, 20 - n // 2]) for n in range(sides)]
    picture = chart(Story("Scores", [0, 1, 5, 9], series, [], "Turn 9"), 72, height)
    rows = ["".join(run.text for run in row).rstrip() for row in picture.rows]
    assert picture.width <= 72
    assert picture.height <= height
    labelled = [row for row in rows if "Seat" in row]
    assert all(one.name in row and row.endswith(str(one.scores[-1])) for one, row in zip(series, labelled, strict=True))
