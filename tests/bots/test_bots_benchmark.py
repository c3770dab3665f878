"""The benchmark of the bots runs, its rule-of-thumb players are worth beating, and its sums are right."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "bots"


def benchmark(arguments):
    command = [sys.executable, BENCHMARK, "--jobs", "1", "--seed", "1", *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def evaluated(module, expression):
    """Its modules have common names, so they are imported in another process."""
    code = f"import json; from {module} import *; print(json.dumps({expression}))"
    return json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=BENCHMARK))


def figure(after, text):
    """The figure after some words, and the ends of its interval."""
    return [float(number) for number in re.search(rf"{after} (\S+?)%? \((\S+?)%? to (\S+?)%?\)", text).groups()]


@pytest.mark.parametrize(
    ("game", "games"), [("hearts", 24), ("gin-rummy", 10), ("go-fish", 24), ("bohnanza", 12), ("terra", 32)]
)
def test_a_rule_of_thumb_beats_random_players(game, games):
    _, low, _ = figure("leads by", benchmark(f"thumb --only {game} --bots thumb --against random --games {games}"))
    assert low > 0


def test_workers_change_no_figure():
    row = "thumb --only hearts --bots random --games 12"
    alone, shared = (benchmark(f"{row} --jobs {jobs}").rpartition(",")[0] for jobs in (1, 2))
    assert alone == shared
    assert alone.endswith("12 games on 3 seeds")


def test_the_best_reply_to_random_play_wins_what_theory_says():
    _, low, high = figure("wins", benchmark("best-reply --bots random --games 600"))
    assert low < 11 / 24 < high < low + 0.1


def test_no_reply_wins_from_an_equilibrium():
    """The opener never bets, and calls with a third of its queens. The other bluffs with a third of its jacks."""
    samples = """[{
        (0, 0): ("check", "fold"), (0, 1): ("check", call), (0, 2): ("check", "call"),
        (1, 0): (bluff, "fold"), (1, 1): ("check", call), (1, 2): ("bet", "call"),
    } for bluff, call in [("bet", "call"), ("check", "fold"), ("check", "fold")]]"""
    assert sum(evaluated("measures.best_reply", f"winnings({samples})")) == pytest.approx(0)


def test_sales_are_counted_as_the_log_tells_them():
    state = "play(__import__('games').Setup('bohnanza'), ['thumb', 'random'] * 2, 1)"
    counts = "list(tally_bohnanza(events)), [event['text'] for event in events if event.get('tells') == 'sell']"
    tally, log = evaluated("measures.self_play", f"[({counts}) for events in [{state}.events(cardlang.REFEREE)]][0]")
    unpaid, paid = (sum(words in line for line in log) for words in ("digs up", "sells"))
    assert unpaid and paid
    assert (tally.count("unpaid"), tally.count("sales")) == (unpaid, unpaid + paid)


def test_a_row_that_lacks_its_game_is_skipped():
    assert "skipped. It needs --deck-builder." in benchmark("thumb --only deck-builder")


@pytest.mark.parametrize("game", ["hearts", "gin-rummy"])
def test_both_engines_stay_in_lock_step(game):
    """The benchmark fails if they disagree on whose move it is, on whether it is legal, or on Hearts' scores."""
    pytest.importorskip("pyspiel", reason="OpenSpiel is not installed on this platform")
    assert figure("by", benchmark(f"openspiel --only {game} --bots thumb --games 8"))


@pytest.mark.parametrize(("game", "had_hint"), [("gin-rummy", True), ("go-fish", False)])
def test_a_game_is_measured_without_its_hint(game, had_hint):
    hints = f"[GameInfo(load(Setup({game!r}, has_hint=kept))).rules.hint is not None for kept in (True, False)]"
    assert evaluated("games", hints) == [had_hint, False]
