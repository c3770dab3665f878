"""Runs play by numbered prompts, from the lobby, a table or a replay, and cleans up however it ends."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout, suppress

from cardlang.plain.console import Quit
from cardlang.plain.game_loop import LocalPlay
from cardlang.plain.lobby import LobbyPrompts
from cardlang.plain.network_game_loop import SharedPlay
from cardlang.plain.replay import ReplayPrompts
from cardlang.plain.waiting_room import RoomPrompts
from cardlang.table.interface import Refused, Replay, Table
from cardlang.table.lobby_interface import Lobby
from cardlang.table.local_table import LocalTable
from cardlang.table.room_interface import RoomControl, unreadable


def sit(lobby: Lobby, table: Table | None, replay: Replay | None) -> tuple[Table | None, str | None]:
    """Returns the table and the fault that stopped play, if any. With no table or replay, it begins in the lobby."""
    play = fault = None
    try:
        with suppress(Quit, KeyboardInterrupt):
            if replay:
                ReplayPrompts(replay).run()
            elif (table := table or LobbyPrompts(lobby).run()).room_control:
                fault = _share(table, table.room_control)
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


def _share(table: Table, room_control: RoomControl) -> str | None:
    room_prompts = RoomPrompts(room_control)
    if not room_control.room.is_host:
        try:
            return _play(table, room_prompts)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration) as error:
            return unreadable(error)
    room_prompts.show_links()
    table.start_practice(lambda: None)
    if table.people:
        fault = _play(table, room_prompts)
    else:
        with redirect_stdout(sys.stderr):
            room_prompts.wait_for_the_start()
            fault = room_prompts.look_after(table)
    room_control.wait_for_guests()
    return fault


def _play(table: Table, room_prompts: RoomPrompts) -> str | None:
    room_prompts.wait_for_the_start()
    play = SharedPlay(table, room_prompts)
    play.run()
    return play.fault
