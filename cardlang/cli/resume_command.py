"""`cardlang resume`: go on with a saved game."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from cardlang.cli import open_table, streams
from cardlang.cli.main import EXIT_FAULT
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, _n
from cardlang.saves.reading import Saved, open_save
from cardlang.saves.save_list import saved_games
from cardlang.table.session import Session


def main(options: Namespace) -> int:
    saved = open_save(options.file or _latest())
    if saved.damage and not confirm_damaged(saved):
        return EXIT_FAULT
    if options.browser:
        from cardlang.cli import browser_play

        browser_play.check(options)
        return browser_play.play(Session.resumed(saved))
    return open_table.run(options, open_table.lobby_for(options).resume(saved))


def _latest() -> Path:
    games = saved_games()
    if not games:
        raise refusal(_("There is no saved game."), _("Start one with: cardlang"))
    return next((game for game in games if not game.finished), games[0]).path


def confirm_damaged(saved: Saved) -> bool:
    offer = _n(len(saved.steps), "Go on from the one good move", "Go on from the {n} good moves")
    question = _("{offer}, in a new file? [y/n] ", offer=offer)
    return streams.ask(f"{saved.damage}\n{question}").lower() in ("y", "yes", _("yes"))
