"""The way in to play by numbered prompts, and every way out."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout, suppress

from cardlang.plain.console import Quit
from cardlang.plain.game_loop import LocalPlay
from cardlang.plain.lobby import Host
from cardlang.plain.network_game_loop import SharedPlay
from cardlang.plain.replay import Review
from cardlang.plain.waiting_room import Gathering
from cardlang.table.interface import Refused, Replay, Table
from cardlang.table.lobby_interface import Lobby
from cardlang.table.local_table import LocalTable
from cardlang.table.room_interface import RoomControl, unreadable


def sit(lobby: Lobby, table: Table | None, replay: Replay | None) -> tuple[Table | None, str | None]:
    """Gives the table that was played at, and the fault that stopped play. With neither, it begins in the lobby."""
    play = fault = None
    try:
        with suppress(Quit, KeyboardInterrupt):
            if replay:
                Review(replay).run()
            elif (table := table or Host(lobby).run()).company:
                fault = _share(table, table.company)
            else:
                assert isinstance(table, LocalTable)
                play = LocalPlay(table)
                play.run()
    except Refused as refusal:
        return table, str(refusal)
    finally:
        if table:
            table.leave()
    if play:
        play.hide()
    return table, play.fault if play else fault


def _share(table: Table, company: RoomControl) -> str | None:
    gathering = Gathering(company)
    if not company.room.is_host:
        try:
            return _play(table, gathering)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration) as error:
            return unreadable(error)
    gathering.show_links()
    if table.people:
        fault = _play(table, gathering)
    else:
        with redirect_stdout(sys.stderr):
            gathering.wait_for_the_start()
            fault = gathering.look_after(table)
    company.see_everyone_out()
    return fault


def _play(table: Table, gathering: Gathering) -> str | None:
    gathering.wait_for_the_start()
    play = SharedPlay(table, gathering)
    play.run()
    return play.fault
