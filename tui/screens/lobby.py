"""The first screen: a game to start, or one to go back to."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from threading import Thread

from textual.message import Message

from cardlang.dsl.i18n.messages import _, _n, in_current_language
from cardlang.table.interface import Refused, Table
from cardlang.table.lobby_interface import Listing, Lobby, Opened, Preview, SavedGame
from cardlang.tui.drawing import palette, previews
from cardlang.tui.drawing.picture import Picture, Run
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.screens.game_setup import PlanningScreen, player_counts
from cardlang.tui.screens.list_screen import EntriesScreen, Entry, grouped
from cardlang.tui.screens.page import Answer, Sheet
from cardlang.tui.screens.text_input import TypingSheet

RECENT = 3
_NARROWEST_WITH_A_PICTURE = 70
_SETTLING_TIME = 0.08  # A game is loaded only once the cursor has rested on it for so many seconds.


class Previewed(Message):
    def __init__(self, listing: Listing, preview: Preview) -> None:
        super().__init__()
        self.listing, self.preview = listing, preview


class LobbyScreen(EntriesScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__()
        self.lobby = lobby
        self.heading = _("cardlang: what shall we play?")
        self.keys = {"down": ("↑↓", _("Move")), "enter": ("⏎", _("Pick")), "q": ("q", _("Quit"))}
        self._shows_all = False
        self._games: dict[Hashable, Listing] = {}  # by the name of each entry that has a picture
        self._previews: dict[Listing, Preview | None] = {}  # None while one is being worked out
        self._pictures: dict[Hashable, Picture] = {}

    def on_mount(self) -> None:
        self._listings, self._kept = self.lobby.listings(), self.lobby.kept()
        self._games = {listing.path: listing for listing in self._listings if not listing.fault}
        roots = {listing.title: listing for listing in self._games.values() if listing.root == listing.path}
        self._games |= {kept.path: game for kept in self._kept if (game := roots.get(kept.title.split(" + ")[0]))}
        self._list()

    def on_screen_resume(self) -> None:
        self.draw()

    def side_width(self, room: int) -> int:
        return room // 2 if room >= _NARROWEST_WITH_A_PICTURE else 0

    def side_picture(self, width: int, height: int) -> Picture:
        # Drawing cards sets their look for every screen, so it must not happen behind a table.
        if not self.is_active or not (listing := self._games.get(self.pointed.name)):
            return Picture()
        if listing not in self._previews:
            self.set_timer(_SETTLING_TIME, partial(self._start_preview, listing))
        preview = self._previews.get(listing)
        key = (listing, bool(preview), width, height, palette.look)
        if key not in self._pictures:
            variants = sum(other.root == listing.path != other.path for other in self._listings)
            facts = [player_counts(listing.players), _n(variants, "a variant", "{n} variants") * bool(variants)]
            self._pictures[key] = previews.panel(listing.title, " · ".join(filter(None, facts)), preview, width, height)
        return self._pictures[key]

    def _start_preview(self, listing: Listing) -> None:
        if self.is_active and listing not in self._previews and listing == self._games.get(self.pointed.name):
            self._previews[listing] = None
            work = in_current_language(lambda: self.post_message(Previewed(listing, self.lobby.preview(listing))))
            Thread(target=work, name="preview", daemon=True).start()

    def on_previewed(self, message: Previewed) -> None:
        self._previews[message.listing] = message.preview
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
            return Entry(listing.path, listing.title, [Run(f"✗ {heading}", palette.WARNING)], heading, show)
        value = [Run(player_counts(listing.players), palette.QUIET)]
        return Entry(listing.path, listing.title, value, listing.about, partial(self._plan, listing))

    def _show_fault(self, heading: str, fault: str) -> None:
        self.app.push_screen(Sheet(heading, partial(pages.fault_sheet, fault)))

    def _plan(self, listing: Listing) -> None:
        self.app.push_screen(PlanningScreen(self.lobby, listing, self._listings))

    def _kept_entry(self, kept: SavedGame) -> Entry:
        state = _("finished") if kept.finished else _n(kept.moves, "1 move", "{n} moves")
        value = [Run(_("damaged"), palette.WARNING) if kept.fault else Run(state, palette.QUIET)]
        note = f"{kept.when:%Y-%m-%d %H:%M} · {kept.fault or _(', ').join(kept.names)}"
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
