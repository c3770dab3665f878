"""Sits a test at a table, and plays as a person would: by what is on the screen."""

import asyncio
import random

import cardlang
from cardlang.presenter.board import BoardBuilder
from cardlang.presenter.changes import Changes
from cardlang.presenter.narration import Narrator
from cardlang.presenter.presenter import Presenter
from cardlang.table.hot_seat import table_for
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp

NAMES = ["You", "Ash", "Birch", "Cedar", "Daisy", "Elm", "Fern"]


def started(game, players=None, seed=1, **options):
    loaded = cardlang.load(game, players, **options)
    return loaded.start(seed, NAMES[: loaded.players])


def advanced(state, until, seed=1):
    """Plays at random until the first seat's view is as wanted."""
    bot = cardlang.bot("random", seed)
    while not until(state.view(0).to_dict()):
        state.apply(bot.choose(state, state.to_move[0]))
    return state


def can(view, action):
    return any(entry["name"] == action and entry["allowed"] for entry in view["actions"])


def pile(view, name, owner=None):
    return next(zone for zone in view["zones"] if (zone["name"], zone["owner"]) == (name, owner))


def app_for(state, bots="random", pace=NO_WAITING):
    others = len(state.view(0).to_dict()["names"]) - 1
    return TableApp(table_for(Session(state, ["human"] + [bots] * others, 1, pace)), glance=0)


def drive(app, script, size=(80, 24)):
    async def run():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(pilot)

    asyncio.run(run())


def at_table(state, script, size=(80, 24), bots="random", pace=NO_WAITING):
    drive(app_for(state, bots, pace), script, size)


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def picker_of(pilot):
    return pilot.app.table_screen.presenter.picker


def cursor_of(pilot):
    return pilot.app.table_screen.cursor


def board_of(view):
    return BoardBuilder(view, Changes()).build()


def log_of(state, seat=0):
    narrator = Narrator(state.view(seat).to_dict())
    narrator.tell(state.events(seat))
    return [line.text for line in narrator.lines]


def presenter_of(state, seat):
    """It follows the table, at which nobody moves by themselves."""
    table = LocalTable(Session(state, ["human"] * len(state.view(0).to_dict()["names"]), 1, NO_WAITING), [seat])
    presenter = Presenter(table, "en")
    updates = [table.sit(lambda update: updates.append(update), begin=False)]
    pick = presenter.pick

    def catch_up():
        while updates:
            presenter.update(updates.pop(0))

    presenter.pick = lambda target: (pick(target), catch_up())[0]
    catch_up()
    return presenter


async def until(pilot, condition):
    for _ in range(6000):
        if condition():
            return
        await pilot.pause(0.01)
    raise AssertionError(f"Nothing more happens here:\n{screen_text(pilot)}")


async def click_on(pilot, text, row=None):
    """Clicks the last place on the screen that shows this text."""
    rows = screen_text(pilot).splitlines()
    y = max(y for y, line in enumerate(rows) if text in line and row in (None, y))
    await pilot.click(offset=(rows[y].rindex(text), y))


async def play_by_keys(pilot, seed=1):
    """To the end, picking at random among the lit keys. Gives the number of keys pressed."""
    rng, picker, presses = random.Random(seed), picker_of(pilot), 0
    while True:
        await until(pilot, lambda: picker.yours or picker.view["result"])
        if picker.view["result"]:
            await pilot.pause()
            return presses
        marks = cursor_of(pilot).marks
        lit = [o for o in picker.options if marks[o.target].state == "lit" and len(marks[o.target].key) == 1]
        done = [option for option in lit if option.label == "Done"]
        await pilot.press(marks[rng.choice(done or lit).target].key)
        presses += 1
