"""`run --watch`: reloading, the author's tools, and positions written as scenarios."""

import random
from pathlib import Path

import pytest
from held_practice import LEARNING, HeldPractice
from helpers import TESTS, move
from sitting import drive, picker_of, pile, screen_text, until

import cardlang
from cardlang.cli.main import main
from cardlang.dsl.load import FileStack
from cardlang.interpreter.scenarios.runner import run_scenario
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.session import NO_WAITING
from cardlang.tui.app import TableApp
from cardlang.workshop.file_watcher import WatchedFiles
from cardlang.workshop.workshop_table import WorkshopTable

GAME = """
    setting least = 1
    phase main:
      move Card(red, 1) + Card(red, 2) + Card(red, 3) to seat(1).hand
      move Card(blue, 1) + Card(blue, 2) + Card(blue, 3) to seat(2).hand
      repeat 3 times:
        seat(1) must play
        seat(2) must play
    rule high_enough on play "Too low":
      require card.value >= least if possible
    after play:
      add card.value to my.score
    """


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardlang.workshop.file_watcher.POLL_SECONDS", 0.01)


def opened(game, kinds, seed=1, variants=(), **settings):
    return WorkshopTable(
        Plan(str(game), variants, settings, tuple(map(PlannedSeat, kinds))), seed, WatchedFiles(), NO_WAITING
    )


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def play(table, *values):
    for value in values:
        (seat,) = table.session.state.to_move
        card = {"face": {"values": {"colour": ["red", "blue"][seat], "value": value}}}
        table.session.apply(move(seat, "play", card=card))


async def sees(pilot, text):
    await until(pilot, lambda: text in " ".join(screen_text(pilot).replace("│", " ").split()))


def test_a_save_replays_the_moves_says_where_they_diverge_and_can_be_taken_back(write_game):
    path = write_game(GAME)
    table = opened(path, ["human", "human"])
    play(table, 3, 2, 1)

    async def script(pilot):
        edit(path, "add card.value", "add 10 * card.value")
        await sees(pilot, "All 3 moves still stand. The table differs from move 1 on.")
        assert [track["value"] for track in picker_of(pilot).view["tracks"][:2]] == [40, 20]
        edit(path, "least = 1", "least = 3")
        await sees(pilot, "Move 2 of 3 can no longer be made (Player 2, Play: blue 2). Too low")
        assert "require card.value >= least" in screen_text(pilot)
        assert len(table.session.steps) == 1
        edit(path, "least = 3", "least = 1")
        await sees(pilot, "All 3 moves still stand.")

    drive(TableApp(table, glance=0), script)


def test_a_fault_lies_over_the_table_until_it_is_mended(write_game):
    path = write_game(GAME)
    table = opened(path, ["human", "random"])

    async def script(pilot):
        edit("kit.game", "my.hand", "my.hnad")
        await sees(pilot, "Did you mean `hand`?")
        edit("kit.game", "my.hnad", "my.hand")
        edit(path, "add card.value", "add 1 / (card.value - card.value)")
        await until(pilot, lambda: picker_of(pilot).yours and pilot.app.screen is pilot.app.table_screen)
        await until(pilot, lambda: "1 / (" in table.session.setup.bundle.files[-1].text)
        await pilot.press("1")
        await sees(pilot, "Mend the file and save it")
        edit(path, "1 / (card.value - card.value)", "1")
        await until(pilot, lambda: pilot.app.screen is pilot.app.table_screen)
        await pilot.press("1")
        await until(pilot, lambda: len(table.session.steps) == 2)

    drive(TableApp(table, glance=0), script)


def test_an_offer_in_the_making_outlasts_a_reload_and_a_lost_file(write_game):
    trade = "trade among everyone:\n        give from my.hand\n        receive into my.hand\n      repeat 3"
    path = write_game(GAME.replace("repeat 3", trade))
    table = opened(path, ["human", "human"])

    async def script(pilot):
        await pilot.press("o", "1")
        edit(path, "least = 1", "least = 2")
        await sees(pilot, "Reloaded.")
        assert len(picker_of(pilot).trade.draft.give) == 1
        path.unlink()
        await sees(pilot, "has gone.")

    drive(TableApp(table, glance=0), script)


def test_a_card_that_has_only_shifted_is_still_played(write_game):
    path = write_game(GAME)
    table = opened(path, ["human", "human"])
    play(table, 3)
    edit(path, "Card(red, 1) + Card(red, 2)", "Card(red, 2)")
    table.reload()
    assert table.reloads[-1] == ("Reloaded. The one move still stands. The table differs from the start.", None)


def test_the_authors_tools(write_game):
    path = write_game(GAME)
    table = opened(path, ["human", "random"], least="2")
    lines = path.read_text(encoding="utf-8").split("\n")

    def place(text):
        return f"test.game:{next(number for number, line in enumerate(lines, 1) if text in line)}"

    async def script(pilot):
        assert place("seat(1) must play") in screen_text(pilot)
        await pilot.press("left", "enter")
        assert "Too low" in screen_text(pilot) and place("require") in screen_text(pilot)
        await pilot.press("=")
        assert [line for line in screen_text(pilot).splitlines() if "▶" in line and "require card.value" in line]
        await pilot.press("escape")
        assert not any(pile(picker_of(pilot).view, "hand", 1)["cards"])
        await pilot.press("*")
        assert all(pile(picker_of(pilot).view, "hand", 1)["cards"])
        await pilot.press("*", ">", "a")
        await pilot.pause()
        await pilot.press("1")
        assert (picker_of(pilot).view["seat"], picker_of(pilot).yours) == (1, True)
        await pilot.press("#")
        await sees(pilot, "cardlang test test-move-1.game")
        await pilot.press("escape", ">", "1")
        await until(pilot, lambda: len(table.session.steps) == 2)

    drive(TableApp(table, glance=0), script)
    assert "with least = 2:\n  start with seed 1\n  seat(1) chooses play(Card(red, 2))\n" in (
        Path("test-move-1.game").read_text(encoding="utf-8").replace("value = ", "")
    )
    assert main(["test", "test-move-1.game"]) == 0
    edit(path, "add card.value", "add 2 * card.value")
    assert main(["test", "test-move-1.game"]) == 1


@pytest.mark.parametrize(
    ("game", "players", "variants", "moves"),
    [
        ("terra", 4, ("terra-partners",), 1000),
        ("bohnanza-high-bohn", 4, (), 400),
        *((game, 4, (), 60) for game in ("hearts", "cheat", "go-fish", "president", "tall-poppies", "fog-harbour")),
        ("klondike", 1, (), 30),
        ("goofspiel", 2, (), 7),
    ],
)
def test_a_written_scenario_reaches_the_very_position(game, players, variants, moves, monkeypatch):
    table, bot = opened(game, ["human"] * players, variants=variants), cardlang.bot("random", 2)
    session, rng = table.session, random.Random(1)
    session.autosave = None
    while len(session.steps) < moves and not session.state.is_over:
        seat = rng.choice(session.state.to_move)
        offers = [
            one for one in session.state.view(seat).to_dict()["offers"] if seat in set(one["to"]) - set(one["declined"])
        ]
        chosen = (
            move(seat, "pass", offer=offers[0]["id"])
            if offers and rng.random() < 0.2
            else bot.choose(session.state, seat)
        )
        if getattr(chosen, "action", "") != "resign":
            session.apply(chosen)
    assert "\n" not in table.write_scenario()
    reached = []
    monkeypatch.setattr(
        "cardlang.interpreter.scenarios.runner.ScenarioRunner._expect", lambda scene, *line: reached.append(scene.s)
    )
    stack = FileStack(next(Path().glob("*-move-*.game")), variants)
    assert run_scenario(stack.scenario_rules(stack.scenarios[0])) is None
    real = session.state._position
    assert (reached[0].piles, reached[0].tracks, reached[0].revision) == (real.piles, real.tracks, real.revision)


def test_a_scenario_is_never_written_over_another():
    table = opened("kuhn-poker", ["human", "random"])
    assert [table.write_scenario().split()[-1] for _time in range(2)] == [
        "kuhn-poker-move-0.game",
        "kuhn-poker-move-0-2.game",
    ]


def test_a_seed_must_come_first_and_only_in_a_scenario(write_game, capsys):
    late = write_game(GAME + 'scenario "S" for 2 players:\n      put Card(red, 1) in deck\n      start with seed 1\n')
    assert main(["test", str(late)]) == 1
    assert "begins with every card in the box" in capsys.readouterr().err
    with pytest.raises(cardlang.GameError, match="scenario"):
        cardlang.load(write_game("phase main:\n  start with seed 1\n"), 2)


def test_the_workshop_needs_a_screen(capsys):
    assert main(["run", "terra", "--watch", "--plain"]) == 2
    assert "needs the full screen" in capsys.readouterr().err


def test_an_edit_gives_practice_up_and_starts_it_on_the_new_rules(write_game, monkeypatch):
    held, path = HeldPractice(monkeypatch), write_game(GAME)
    table = opened(path, ["human", "normal"])
    play(table, 3)

    async def script(pilot):
        await sees(pilot, LEARNING)
        edit(path, "add card.value", "add 10 * card.value")
        await until(pilot, lambda: len(held.games) == 2 and not held.given_up.empty())
        assert held.given_up.get() is held.games[0]
        await sees(pilot, LEARNING)
        held.finish()
        await until(pilot, lambda: len(table.session.steps) == 2)

    drive(TableApp(table, glance=0), script)


@pytest.mark.parametrize("game", ["masquerade", "skirmish"])
def test_a_game_with_secrets_or_effects_is_written_as_a_scenario_that_passes(game):
    table, bot = opened(TESTS / "interpreter" / "games" / f"{game}.game", ["human"] * 4), cardlang.bot("random", 2)
    state = table.session.state
    for _move in range(45):
        table.session.apply(bot.choose(state, state.to_move[-1]))
    assert "\n" not in table.write_scenario()


def test_showing_all_cards_shows_the_secret_tracks_too():
    table, updates = opened(TESTS / "interpreter" / "games" / "masquerade.game", ["human"] * 4), []
    updates.append(table.sit(updates.append, begin=False))
    table.show_all(True)
    cash = [[track["value"] for track in update.view["tracks"] if track["name"] == "cash"] for update in updates]
    assert cash == [[6, None, None, None], [6, 6, 6, 6]]
