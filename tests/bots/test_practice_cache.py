"""What practice depends on, and how its result is kept."""

import threading

import pytest

import cardlang
from cardlang.dsl.i18n import messages
from cardlang.interpreter.backends.wasm import practice as in_webassembly
from cardlang.interpreter.engine import practice
from cardlang.interpreter.engine.queries import GameInfo

GRAB = """
    phase main:
      active must grab
    action grab:
      choose amount from 1 to {most}
      add amount to my.score
    goal highest my.score
    """


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty folder for policies. The compiled runtime is loaded first, since it is slow to make again."""
    in_webassembly.new_machine(cardlang.load("kuhn-poker")._program)
    monkeypatch.setattr("cardlang.dsl.disk_cache.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


def learn(game):
    """The policy, and whether it had to be practised."""
    reports = []
    return practice.policy_of(GameInfo(game), reports.append), bool(reports)


def test_a_policy_is_cached_by_what_the_rules_say(write_game, cache):
    first, is_new = learn(cardlang.load(write_game(GRAB.format(most=3)), 2))
    assert is_new
    assert learn(cardlang.load(write_game("\n    # A comment" + GRAB.format(most=3), "copy"), 2)) == (first, False)
    assert learn(cardlang.load(write_game(GRAB.format(most=4)), 2))[1]
    assert learn(cardlang.load(write_game(GRAB.format(most=3)), 3))[1]


def test_practice_gives_the_same_each_time_and_in_any_language(cache):
    first, _ = learn(cardlang.load("terra"))
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:-10])
    with messages.using("zh-TW"):
        assert learn(cardlang.load("terra")) == (first, True)


def test_progress_rises_to_the_whole(cache):
    reports = []
    practice.policy_of(GameInfo(cardlang.load("hearts")), reports.append)
    assert len(reports) > 5
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_practice_that_is_given_up_leaves_nothing_behind(cache):
    def give_up(share):
        raise KeyboardInterrupt

    game = cardlang.load("hearts")
    with pytest.raises(KeyboardInterrupt):
        practice.policy_of(GameInfo(game), give_up)
    assert not practice.has_practised(GameInfo(game))
    assert learn(game)[1]


def test_threads_share_one_practice(cache):
    game, found = cardlang.load("hearts"), []
    threads = [threading.Thread(target=lambda: found.append(learn(game))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(is_new for _, is_new in found) == [False, False, True]


def test_only_the_newest_policies_are_kept(write_game, cache, monkeypatch):
    monkeypatch.setattr(practice, "_MOST_CACHED", 2)
    for most in range(2, 6):
        learn(cardlang.load(write_game(GRAB.format(most=most)), 2))
    assert len([*cache.iterdir()]) == 2


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("A file is in the way.")
    assert learn(cardlang.load("hearts"))[0]


@pytest.mark.parametrize("percent", ["plenty", "", "nan", "inf"])
def test_an_amount_of_practice_that_is_no_number_is_ignored(monkeypatch, percent):
    monkeypatch.setenv("CARDLANG_PRACTICE", percent)
    assert practice._work() == practice._WORK
