"""The hosted game in each language that guests have asked for, other than the host's."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from cardlang.dsl.diagnostics import GameError
from cardlang.interpreter.engine import IllegalMove, RuleError
from cardlang.table.game_copy import GameCopy
from cardlang.table.session import Session

CANNOT_FOLLOW = (GameError, IllegalMove, RuleError)


class Translations:
    """The session's lock guards `games`. A language that cannot follow the game is left out, for the host's."""

    def __init__(self, session: Session) -> None:
        self.games: dict[str, GameCopy] = {}
        self.session = session
        self._tried = {session.language}
        self.copying = asyncio.Lock()  # Whoever holds it is playing the game again on another thread.

    async def load(self, language: str) -> None:
        """Loads the game and plays it up to date on another thread, unless that has been done."""
        if language in self._tried:
            return
        async with self.copying:
            while language not in self._tried:
                session = self.session
                assert session.setup
                try:
                    game = await asyncio.to_thread(GameCopy, session.setup, language, list(session.steps))
                    if session is not self.session:
                        continue
                    with session.changed:
                        game.follow(session.steps)
                        self.games[language] = game
                except CANNOT_FOLLOW:
                    pass
                self._tried.add(language)

    def switch_to(self, session: Session) -> None:
        """Follows a new game of the same rules, in which no move has been made."""
        assert session.setup
        languages, self.games, self.session = list(self.games), {}, session
        for language in languages:
            with suppress(*CANNOT_FOLLOW):
                self.games[language] = GameCopy(session.setup, language)

    def follow(self) -> bool:
        """Makes the session's latest moves in each language. Returns False if one had to be left out."""
        count = len(self.games)
        for language, game in list(self.games.items()):
            try:
                game.follow(self.session.steps)
            except CANNOT_FOLLOW:
                del self.games[language]
        return len(self.games) == count
