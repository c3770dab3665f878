"""Changes the names in a game that has begun. Texts that were made in play may hold a name, so it is played again."""

from __future__ import annotations

import asyncio

from cardlang.dsl.i18n.messages import _
from cardlang.network.translations import CANNOT_FOLLOW, Translations
from cardlang.saves import checksums
from cardlang.saves.setup import Setup
from cardlang.table.game_copy import GameCopy
from cardlang.table.interface import Refused


async def rename_in_play(translations: Translations, setup: Setup) -> None:
    """The caller holds `translations.copying`. Raises `Refused`, and then nothing has changed."""
    session = translations.session
    languages, steps = [session.language, *translations.games], list(session.steps)
    too_late = Refused(_("Only a player can take a name, and only before the game begins."))
    try:
        games = await asyncio.to_thread(lambda: {one: GameCopy(setup, one, steps) for one in languages})
        if session is not translations.session:
            raise Refused(_("The table has changed."))
        with session.changed:
            for game in games.values():
                game.follow(session.steps)
            renamed = games.pop(session.language)
            # A rule that compares texts could turn on a name.
            if checksums.of_position(renamed.state) != checksums.of_position(session.state):
                raise too_late
            translations.games = games
            session.rename(setup, renamed.first, renamed.steps)
    except CANNOT_FOLLOW:
        raise too_late from None
