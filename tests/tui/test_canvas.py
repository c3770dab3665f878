"""A canvas keeps the lines that it has drawn, so each kind of change must still reach the screen."""

import asyncio

from textual.app import App
from textual.geometry import Region

from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Run
from cardlang.tui.widgets.canvas import Canvas, Pane, Sprite


def picture(*words):
    return Picture([Run(word)] for word in words)


def test_each_change_replaces_its_own_lines_and_no_others():
    palette.use(palette.DARK)
    pane = Pane()
    canvas = Canvas(pane)

    def lines():
        return canvas.render_lines(canvas.size.region)

    def texts():
        return [line.text.rstrip() for line in lines()]

    async def run():
        async with App().run_test(size=(8, 3)) as pilot:
            await pilot.app.mount(canvas)
            await pilot.pause()
            pane.show(picture("one", "two"), Region(0, 0, 4, 2))
            before = lines()
            pane.show(picture("one", "2"), Region(0, 0, 4, 2))
            assert texts() == ["one", "2", ""]
            assert [new is old for new, old in zip(lines(), before, strict=True)] == [True, False, True]

            pane.show(picture("a", "b", "c"), Region(2, 1, 4, 2))
            assert texts() == ["", "  a", "  b  ▼"]
            pane.scroll_rows(1)
            assert texts() == ["", "  b  ▲", "  c"]

            canvas.show_sprites([Sprite(Region(0, 2, 1, 1), [[Run("*")]])])
            assert texts()[2] == "* c"
            canvas.show_sprites([])
            assert texts()[2] == "  c"

            await pilot.resize_terminal(10, 3)
            await pilot.pause()
            assert [line.cell_length for line in lines()] == [10] * 3

            dark = lines()[0]
            palette.use(palette.LIGHT)
            light = lines()[0]
            palette.use(palette.DARK)
            assert light != dark

    asyncio.run(run())
