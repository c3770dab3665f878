"""Which language is current: by the locale, in a block, and on the threads that work for a table."""

import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardlang
from cardlang.analysis.batches import Batch, play_in_worker
from cardlang.analysis.reports.wording import side_name
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, _n, pgettext


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "zh-TW"),
        ({"LANG": "zh_HK.UTF-8"}, "zh-TW"),
        ({"LANG": "zh_CN.UTF-8"}, "en"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "zh-TW"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "zh_TW"}, "en"),
    ],
)
def test_the_locale_picks_the_language(environment, language):
    assert messages.of_locale(environment) == language


def test_latin_words_keep_apart_in_a_chinese_sentence():
    messages.set_default("zh-TW")
    assert messages.translated("{who} {does}", who="Cedar", does="calls") == "Cedar calls"


def test_a_block_overrides_the_default_until_it_ends():
    messages.set_default("zh-TW")
    with pytest.raises(KeyError), messages.using("en"):
        assert _("nobody") == "nobody"
        raise KeyError
    assert _("nobody") == "沒有人"


@pytest.mark.parametrize(
    ("language", "texts"), [("en", ["a card", "a card", "2 cards"]), ("zh-TW", ["一張牌", "1 張牌", "2 張牌"])]
)
def test_a_context_and_a_plural_keep_one_english_text_apart(language, texts):
    with messages.using(language):
        assert [pgettext("a hidden card", "a card"), *(_n(n, "a card", "{n} cards") for n in (1, 2))] == texts


def test_a_text_that_the_catalogue_lacks_stays_in_english():
    with messages.using("zh-TW"):
        assert [pgettext("no such context", "nobody"), messages.translated("")] == ["nobody", ""]


def test_english_reads_no_catalogue():
    code = (
        "from cardlang.cli.main import main; from cardlang.dsl.i18n.catalogues import catalogue;"
        "raise SystemExit(main(['rules', 'terra']) or catalogue.cache_info().misses)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_two_games_are_played_in_two_languages_on_two_threads():
    def play(language, wait):
        with messages.using(language):
            wait()
            state, views = cardlang.load("terra", 3).start(seed=1), []
            for _move in range(10):
                wait()
                seat = state.to_move[0]
                state.apply(state.legal_moves(seat)[0])
                views.append(state.view(seat).to_dict())
            return views, state.events(0)

    alone = [play(language, lambda: None) for language in messages.LANGUAGES]
    in_step = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(play, messages.LANGUAGES, [in_step.wait] * 2)) == alone
    assert [views[0]["names"][0] for views, _events in alone] == ["Player 1", "玩家 1"]


def test_a_wrapped_function_keeps_its_language_on_another_thread():
    with ThreadPoolExecutor(1) as pool, messages.using("zh-TW"):
        assert pool.submit(messages.in_current_language(messages.current)).result() == "zh-TW"


def test_a_simulation_worker_loads_its_game_in_the_language_that_it_is_given():
    batch = Batch(("random",) * 3, 1, range(1), 0)
    for language in messages.LANGUAGES:
        play_in_worker(pickle.dumps(load_and_note_the_title), None, batch, language)
    assert titles == ["Terra", "親親地球"]


titles = []


def load_and_note_the_title():
    game = cardlang.load("terra", 3)
    titles.append(game.title)
    return game


@pytest.mark.parametrize(("language", "names"), [("en", ["Seat 1", "Seats 1+3"]), ("zh-TW", ["座位 1", "座位 1+3"])])
def test_a_side_is_named_by_its_seats(language, names):
    with messages.using(language):
        assert [side_name((0,)), side_name((0, 2))] == names
