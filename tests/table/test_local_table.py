"""The table behind the screen."""

import queue
import threading

import pytest
from sitting import advanced, can, pile, started

import cardlang
from cardlang.interpreter.engine.playouts import Samples
from cardlang.presenter import changes
from cardlang.presenter.narration import Narrator
from cardlang.table.interface import Refused, Update
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Pace, Session


def test_bots_play_on_their_own_thread_and_a_spectator_sees_no_hand():
    updates = queue.Queue()
    table = LocalTable(Session(started("terra"), ["random"] * 4, 1, NO_WAITING))
    table.sit(lambda update: updates.put((threading.current_thread(), update)))
    while True:
        thread, update = updates.get(timeout=60)
        assert thread is not threading.current_thread()
        assert not any(face for seat in range(4) for face in pile(update.view, "hand", seat)["cards"])
        if update.view["result"]:
            break
    with pytest.raises(Refused, match="watching"):
        table.submit("pass", {}, 0)


def test_a_bot_with_no_choice_thinks_as_much_as_one_with_a_choice(monkeypatch):
    """Otherwise the time that it takes would tell what it holds."""
    work = []
    try_moves = Samples.try_moves

    def counted(samples, moves, seeds, horizon):
        outcomes = try_moves(samples, moves, seeds, horizon)
        work.append(outcomes.work)
        return outcomes

    monkeypatch.setattr(Samples, "try_moves", counted)
    counts = []
    for has_choice in (False, True):
        state = advanced(
            started("terra"), lambda view, h=has_choice: view["to_move"] == [0] and can(view, "relieve") == h
        )
        work.clear()
        session = Session(state, ["normal"] * 4, 1, Pace(1, 1))
        session._think(session.bots[0], state, 0)
        counts.append(sum(work))
    assert counts[0] == pytest.approx(counts[1], rel=0.15)
    assert counts[0] > 0


@pytest.mark.parametrize("has_choice", [False, True])
def test_a_bot_that_does_not_search_waits_as_long_with_a_choice_as_without(monkeypatch, has_choice):
    state = advanced(started("terra"), lambda view: view["to_move"] == [0] and can(view, "relieve") == has_choice)
    session, clock = Session(state, ["quick"] * 4, 1, Pace(1, 1)), [0.0]
    monkeypatch.setattr(session, "_now", lambda: clock[0])
    monkeypatch.setattr(session, "_sleep", lambda seconds: clock.append(clock.pop() + seconds))
    session._think(session.bots[0], state, 0)
    assert clock == [0.04]


def test_the_last_card_of_a_trick_is_seen_before_the_trick_is_taken():
    state = advanced(started("hearts"), lambda view: pile(view, "trick")["count"] == 3)
    before, told = state.view(0).to_dict(), len(state.events(0))
    state.apply(cardlang.bot("random", 1).choose(state, state.to_move[0]))
    update = Update(state.view(0).to_dict(), state.events(0, told), False)
    glance, after = changes.split(before, update)
    assert (pile(glance.view, "trick")["count"], pile(after.view, "trick")["count"]) == (4, 0)
    assert glance.events + after.events == update.events


def test_the_log_reads_as_sentences(write_game):
    path = write_game("""
        track gold per player = 0 "Gold"
        phase main:
          move Card(red, 1) + Card(blue, 2) to deck
          take turns until deck is empty:
            move 1 from deck to active.hand
            active must carry_off
            for player in everyone where it != active:
              player may wait
        action carry_off:
          move my.hand to table
          add 2 to my.gold
        """)
    state = started(path, 3)
    while not state.is_over:
        state.apply(state.legal_moves(state.to_move[0])[-1])
    narrator = Narrator(state.view(0).to_dict())
    narrator.tell(state.events(0))
    assert [line.text for line in narrator.lines] == [
        "Your turn",
        "You draw blue 2",
        "You carry off: blue 2 (+2 gold)",
        "Ash's turn",
        "Ash draws a card",
        "Ash carries off: red 1 (+2 gold)",
        "The game is over",
    ]
