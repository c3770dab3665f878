"""The way in to play by numbered prompts, and every way out."""

from __future__ import annotations

from contextlib import suppress

from cardlang.plain.console import Quit
from cardlang.plain.lobby import Host
from cardlang.plain.playing import Play
from cardlang.plain.replaying import Review
from cardlang.table.local import LocalTable
from cardlang.table.plans import Lobby
from cardlang.table.protocol import Refused, Replay


def sit(lobby: Lobby, table: LocalTable | None, replay: Replay | None) -> tuple[LocalTable | None, str | None]:
    """Gives the table that was played at, and the fault that stopped play. With neither, it begins in the lobby."""
    play = None
    try:
        with suppress(Quit, KeyboardInterrupt):
            if replay:
                Review(replay).run()
            else:
                table = table or _from_the_lobby(lobby)
                play = Play(table)
                play.run()
    except Refused as refusal:
        return table, str(refusal)
    finally:
        if table:
            table.leave()
    if play:
        play.hide()
    return table, play.fault if play else None


def _from_the_lobby(lobby: Lobby) -> LocalTable:
    table = Host(lobby).run()
    assert isinstance(table, LocalTable)
    return table
