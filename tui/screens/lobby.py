"""The first screen: a game to start, or one to go back to."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cardlang.dsl.i18n.messages import _, _n
from cardlang.table.interface import Refused, Table
from cardlang.table.lobby_interface import Listing, Lobby, Opened, SavedGame
from cardlang.tui.drawing import pages, palette
from cardlang.tui.drawing.picture import Run
from cardlang.tui.screens.game_setup import PlanningScreen, player_counts
from cardlang.tui.screens.list_screen import EntriesScreen, Entry, grouped
from cardlang.tui.screens.page import Answer, Sheet
from cardlang.tui.screens.text_input import TypingSheet

RECENT = 3


class LobbyScreen(EntriesScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self.lobby = lobby
        self.heading = _("cardlang: what shall we play?")
        self.keys = {"down": ("↑↓", _("Move")), "enter": ("⏎", _("Pick")), "q": ("q", _("Quit"))}
        self._shows_all = False

    def on_mount(self) -> None:
        self._listings, self._kept = self.lobby.listings(), self.lobby.kept()
        self._list()

    def on_screen_resume(self) -> None:
        self.draw()

    def _list(self) -> None:
        recent = [kept for kept in self._kept if not kept.finished][:RECENT]
        others = [kept for kept in self._kept if kept not in recent]
        bundled = [one for one in self._listings if one.is_bundled and one.root == one.path]
        more = Entry(
            "more", _("All saved games…"), [Run(str(len(others)), palette.QUIET)], "", partial(self._more, others)
        )
        about_friends = _("Paste a friend's link. To host, pick a game and give a seat to a friend online.")
        groups = {
            _("Go on with a game"): list(map(self._kept_entry, recent)),
            _("In this folder"): [self._game_entry(one) for one in self._listings if not one.is_bundled],
            _("Start a game"): list(map(self._game_entry, bundled)),
            _("With friends"): [Entry("join", _("Join a table…"), [], about_friends, self._ask_for_link)],
            _("Earlier games"): list(map(self._kept_entry, others)) if self._shows_all else [more] * bool(others),
        }
        self.lines = grouped(groups)

    def _more(self, others: list[SavedGame]) -> None:
        self._shows_all, self.cursor = True, others[0].path
        self._list()

    def _game_entry(self, listing: Listing) -> Entry:
        if listing.fault:
            heading = _("This file has a fault")
            show = partial(self._show_fault, heading, listing.fault)
            return Entry(listing.path, listing.title, [Run(f"✗ {heading}", palette.WARNING)], "", show)
        variants = sum(other.root == listing.path != other.path for other in self._listings)
        facts = [player_counts(listing.players), _n(variants, "a variant", "{n} variants") * bool(variants)]
        value = [Run(" · ".join(filter(None, facts)), palette.QUIET)]
        return Entry(listing.path, listing.title, value, listing.about, partial(self._plan, listing))

    def _show_fault(self, heading: str, fault: str) -> None:
        self.app.push_screen(Sheet(heading, partial(pages.fault_sheet, fault)))

    def _plan(self, listing: Listing) -> None:
        self.app.push_screen(PlanningScreen(self.lobby, listing, self._listings))

    def _kept_entry(self, kept: SavedGame) -> Entry:
        state = _("finished") if kept.finished else _n(kept.moves, "1 move", "{n} moves")
        value = [Run(f"{kept.when:%Y-%m-%d %H:%M} · ", palette.QUIET)]
        value.append(Run(_("damaged"), palette.WARNING) if kept.fault else Run(state, palette.QUIET))
        note = kept.fault or _(", ").join(kept.names)
        return Entry(kept.path, kept.title, value, note, partial(self._open, kept))

    def _open(self, kept: SavedGame) -> None:
        try:
            opened = self.lobby.open(kept.path)
        except Refused as refusal:
            self._show_fault(_("This save cannot be opened"), str(refusal))
            return
        if opened.damage:
            use = _n(opened.moves, "Go on from the one good move", "Go on from the {n} good moves")
            page = partial(pages.paragraph, opened.damage)
            self.app.push_screen(Sheet(_("This save is damaged"), page, [Answer("y", use, partial(self._sit, opened))]))
        else:
            self._sit(opened)

    def _sit(self, opened: Opened) -> None:
        self._sit_or_say_why(opened.resume)

    def _ask_for_link(self) -> None:
        def join(link: str) -> None:
            self._sit_or_say_why(partial(self.lobby.join, link))

        self.app.push_screen(TypingSheet(_("Paste the link:"), "", join))

    def _sit_or_say_why(self, table: Callable[[], Table]) -> None:
        try:
            self.app.sit_at(table())
        except Refused as refusal:
            self._show_fault(_("You cannot sit down"), str(refusal))

    def press(self, key: str) -> None:
        if key == "q":
            self.app.exit()
        else:
            super().press(key)
