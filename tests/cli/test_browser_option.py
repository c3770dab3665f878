"""`--browser`: one person plays in a browser on their own computer."""

import signal
import subprocess
import sys

import pytest
from hosts import running, wait_for
from tabs import BareTab, fetch

from cardlang.cli.main import main
from cardlang.network.hosting import HostedGame
from cardlang.saves.reading import open_save
from cardlang.table.lobby import LocalLobby
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.session import NO_WAITING, Session

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def take_the_hint(tab):
    scene = tab.latest.get("scene")
    if not (scene and scene["yours"]):
        tab.next("scene", lambda scene: scene["yours"])
    scene = tab.ask("hint")
    if not scene["prompt"]["suggested"]:
        scene = tab.next("scene", lambda scene: scene["prompt"]["suggested"])
    moves = scene["moves"]
    while scene["moves"] == moves:
        scene = tab.ask("pick", targets=[scene["prompt"]["suggested"]], moves=moves)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal, and its browser is a shell command.")
def test_it_opens_a_browser_ends_with_ctrl_c_and_leaves_an_ordinary_save(tmp_path, monkeypatch):
    save, opened = tmp_path / "mine.yaml", tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo %s > {opened}'")
    words = ["run", "kuhn-poker", "--browser", "--seats", "human,random", "--seed", 3, "--save", save]
    with running(*words, "--lang", "zh-TW", **PIPES) as process:
        link = process.stdout.readline().strip()
        assert link.startswith("http://127.0.0.1:")
        assert wait_for(lambda: opened.exists() and opened.read_text()).strip() == link
        page = fetch(link, **{"Accept-Language": "en"}).read().decode()
        assert 'lang="zh-TW"' in page and '"asks_for_a_name": false' in page
        with BareTab(link) as tab:
            room = tab.next("room")["room"]
            assert room["has_begun"] and room["is_host"] and room["allows_undo"] and room["seat"] == 0
            assert not (room["watch_link"] or room["reach"])
            take_the_hint(tab)
            process.send_signal(signal.SIGINT)
            assert "closed in the terminal" in tab.next("closed")["reason"]
        assert process.wait(60) == 0
    saved = open_save(save)
    assert saved.setup.seed == 3 and saved.steps[0].move["seat"] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.yaml", "opened"]
    with running("resume", save, "--browser", **PIPES) as process, BareTab(process.stdout.readline().strip()) as tab:
        assert tab.next("scene")["news"]["log"]["lines"]


def test_alone_there_is_undo_pace_and_a_rematch():
    table = LocalLobby().start(Plan("kuhn-poker", seats=(PlannedSeat("human"), PlannedSeat("random"))))
    table.leave()
    hosted = HostedGame(Session.of(table.session.setup._replace(seed=1), NO_WAITING), None)
    try:
        with BareTab(hosted.host_link) as tab:
            take_the_hint(tab)
            assert hosted.session.steps
            tab.ask("undo", sure=True)
            assert not hosted.session.steps
            tab.ask("pace", stretch=0.5)
            wait_for(lambda: hosted.session.stretch == 0.5)
            first = hosted.session
            with first.changed:
                while not first.state.is_over:
                    first.apply(first.state.legal_moves(first.state.to_move[0])[0])
            tab.ask("rematch")
            assert hosted.session is not first
            take_the_hint(tab)
            assert any(step.move["seat"] == 0 for step in hosted.session.steps)
    finally:
        hosted.close()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("run kuhn-poker --browser --plain", "--plain is for the terminal"),
        ("--plain run kuhn-poker --browser", "--plain is for the terminal"),
        ("run kuhn-poker --browser --watch", "--watch is for the terminal"),
        ("run kuhn-poker --browser --seats human,human", "use cardlang host"),
    ],
)
def test_what_does_not_go_with_it_is_refused(words, expected, capsys, a_home_of_its_own):
    assert main(words.split()) == 2
    assert expected in capsys.readouterr().err
    assert not list(a_home_of_its_own.glob("saves/*"))
