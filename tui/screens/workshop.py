"""The table with an author's tools."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.sentences import parts_of
from cardlang.table.interface import Table, Update, Workshop
from cardlang.table.room_interface import ChatMessage
from cardlang.tui.drawing import bars, palette
from cardlang.tui.drawing.code import excerpt_sheet
from cardlang.tui.drawing.picture import Picture, Run, crop, line, row_width
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.keys import DIGITS
from cardlang.tui.screens.page import Answer, Menu, Sheet
from cardlang.tui.screens.table import TableScreen


class WorkshopScreen(TableScreen):
    def __init__(self, table: Table, workshop: Workshop, glance: float) -> None:
        super().__init__(table, glance)
        self.workshop = workshop
        self._reloads_told = 0
        self._decision: object = None

    def footer(self) -> Picture:
        words = {"*": _("hide cards") if self.workshop.shows_all else _("all cards"), ">": _("seat")}
        words |= {"=": _("source"), "#": _("scenario")}
        keys = [
            Run(piece, style, bars.shortcut(key))
            for key, word in words.items()
            for piece, style in ((f"  {key}", palette.ACCENT), (f" {word}", palette.QUIET))
        ]
        room = self.app.size.width - row_width(keys) - 2
        where = self.workshop.source(self.presenter.picker.notice)
        status = crop(
            [Run(_("Workshop"), palette.STRONG), Run(f"  {where.place if where else ''}", palette.TEXT)], room
        )
        return line(Run(" "), *status, Run(" " * (room - row_width(status))), *keys)

    def _show(self, update: Update, *, keep_picks: bool = False) -> None:
        has_reloaded = update.anew and len(self.workshop.reloads) > self._reloads_told
        if has_reloaded or update.is_stopped:
            while self.app.screen is not self:
                self.app.pop_screen()
        # A move that is being built outlasts a reload, if the same decision is still to be made.
        decision = update.view["seat"], update.view["revision"], update.view["to_move"]
        keep_picks, self._decision = decision == self._decision, decision
        super()._show(update, keep_picks=keep_picks)
        if has_reloaded:
            self._reloads_told, reload = len(self.workshop.reloads), self.workshop.reloads[-1]
            self.presenter.narrator.add_chat(ChatMessage(reload.summary))
            self._remark(parts_of(reload.summary))
            if reload.divergence:
                self.open(reload.summary, partial(pages.fault_sheet, reload.divergence))

    def press(self, key: str) -> None:
        if self.presenter.picker.remark in (parts_of(reload.summary) for reload in self.workshop.reloads[-1:]):
            self.presenter.picker.remark = []
        super().press(key)

    def _show_fault(self) -> None:
        page = f"{self.fault}\n\n{_('Mend the file and save it, and the game goes on.')}"
        answers, heading = [Answer("q", _("Quit"), self.app.exit)], _("The game file has a fault")
        self.app.push_screen(Sheet(heading, partial(pages.fault_sheet, page), answers, close=_("See the table")))

    def _commands(self) -> list[Answer]:
        return [
            Answer("*", _("Show or hide all cards"), lambda: self.workshop.show_all(not self.workshop.shows_all)),
            Answer(">", _("Play another seat"), self._ask_for_a_seat),
            Answer("=", _("The line behind this decision or refusal"), self._show_source),
            Answer("#", _("Write this position as a scenario"), partial(self._refusable, self._write_scenario)),
            *super()._commands(),
        ]

    def _ask_for_a_seat(self) -> None:
        seats = zip([*DIGITS, *"bcdefghijk"], enumerate(self.view["names"]), strict=False)
        answers = [Answer(key, name, partial(self.workshop.play, seat)) for key, (seat, name) in seats]
        answers.append(Answer("a", _("Every seat"), partial(self.workshop.play, None)))
        self.app.push_screen(Menu(_("Which seat will you play?"), answers))

    def _show_source(self) -> None:
        if excerpt := self.workshop.source(self.presenter.picker.notice):
            self.open(excerpt.place, partial(excerpt_sheet, excerpt))
        else:
            self.presenter.picker.notice = _("Nobody is being asked for a move.")

    def _write_scenario(self) -> None:
        said = self.workshop.write_scenario()
        self.open(_("Scenario"), partial(pages.fault_sheet if "\n" in said else pages.paragraph, said))
