"""Before a game: who sits where, the variants and the settings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.table.interface import HUMAN, Refused
from cardlang.table.lobby_interface import (
    FRIEND,
    USUAL_PLAYERS,
    Listing,
    Lobby,
    Plan,
    PlannedSeat,
    SettingOption,
    fitted,
    names_of,
)
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Row, Run
from cardlang.tui.screens.list_screen import EntriesScreen, Entry, grouped
from cardlang.tui.screens.text_input import TypingSheet

T = TypeVar("T")
_KINDS = {
    HUMAN: N_("person"),
    FRIEND: N_("friend online"),
    "normal": N_("bot"),
    "strong": N_("strong bot"),
    "quick": N_("quick bot (easier)"),
    "random": N_("random bot"),
}


def player_counts(players: range) -> str:
    if len(players) > 1:
        return _("{least} to {most} players", least=players.start, most=players[-1])
    return _n(players.start, "1 player", "{n} players")


def _next(values: Sequence[T], value: T, by: int) -> T:
    return values[(values.index(value) + by) % len(values)] if value in values else values[0]


def _tick(is_on: bool) -> str:
    return "[✓]" if is_on else "[ ]"


class PlanningScreen(EntriesScreen):
    def __init__(self, lobby: Lobby, listing: Listing, listings: list[Listing]) -> None:
        """A house rule comes as its game with that rule ticked, so that others can be added to it."""
        super().__init__()
        self.lobby = lobby
        self.game = next((other for other in listings if other.path == listing.root), listing)
        self.variants = [other for other in listings if other.root == self.game.path != other.path]
        self.heading = self.game.title
        self.keys = {"down": ("↑↓", _("Move")), "right": ("←→", _("Change")), "enter": ("⏎", _("Pick"))}
        self.keys |= {"s": ("s", _("Start")), "escape": ("Esc", _("Back"))}
        ticked = (listing.path,) * (listing is not self.game)
        self._change(fitted(lobby, Plan(self.game.path, ticked, {}, (PlannedSeat(HUMAN),)).for_players(USUAL_PLAYERS)))

    def on_screen_resume(self) -> None:
        self.draw()

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.dismiss()
        elif key == "s":
            self._start()
        else:
            super().press(key)

    def _change(self, plan: Plan) -> None:
        self.plan, self.details = plan, self.lobby.examine(plan)
        self.warning = self.details.refusal or ""
        start = Entry("start", _("Start the game"), [], self.game.about, self._start)
        groups = {
            _("Seats"): self._seat_entries(),
            _("Variants"): list(map(self._variant_entry, self.variants)),
            _("Settings"): list(map(self._setting_entry, self.details.settings)),
        }
        self.lines = [start, *grouped(groups)]

    def _start(self) -> None:
        try:
            self.app.sit_at(self.lobby.start(self.plan))
        except Refused as refusal:
            self.warning = str(refusal)

    def _seat_entries(self) -> list[Entry]:
        plan = self.plan
        count = [Run(str(len(plan.seats)), palette.STRONG)]
        entries = [Entry("players", _("Players"), count, "", partial(self._recount, 1), self._recount)]
        for number, (seat, name) in enumerate(zip(plan.seats, names_of(plan.seats), strict=True)):
            kind: Row = [Run(translated(_KINDS[seat.kind]), palette.seat_style(number))]
            note = _("← and → choose a person, a friend online or a bot. Enter gives this seat a name.")
            rename, reseat = partial(self._ask_name, number, name), partial(self._reseat, number)
            entries.append(Entry(("seat", number), f"{number + 1}. {name}", kind, note, rename, reseat))
        if plan.is_hosted:
            note = _("The links then work on your network, unencrypted. Otherwise they work only on this computer.")
            toggle = partial(self._change, plan._replace(listens=not plan.listens))
            entries.append(Entry("listen", f"{_tick(plan.listens)} {_('Let other computers in')}", [], note, toggle))
        if plan.has_several_people:
            note = _("An undo can take back moves that the others have seen.")
            toggle = partial(self._change, plan._replace(undo=not plan.undo))
            entries.append(Entry("undo", f"{_tick(plan.undo)} {_('Allow undo')}", [], note, toggle))
        return entries

    def _recount(self, by: int) -> None:
        """Steps through the player counts of every variant, and says which variant a count needs."""
        counts = sorted({count for listing in [self.game, *self.variants] for count in listing.players})
        self._change(self.plan.for_players(_next(counts, len(self.plan.seats), by)))
        seats = len(self.plan.seats)
        if seats not in self.details.players and (fit := [v.title for v in self.variants if seats in v.players]):
            self.warning += " " + _("Tick {variant}.", variant=" / ".join(fit))

    def _reseat(self, number: int, by: int) -> None:
        seat = self.plan.seats[number]
        self._change(self.plan.with_seat(number, seat._replace(kind=_next(self.lobby.kinds, seat.kind, by))))

    def _ask_name(self, number: int, name: str) -> None:
        def rename(typed: str) -> None:
            seat = self.plan.seats[number]
            self._change(self.plan.with_seat(number, seat._replace(name=seat.name if typed == name else typed or None)))

        self.app.push_screen(TypingSheet(_("Who sits in seat {n}?", n=number + 1), name, rename))

    def _variant_entry(self, variant: Listing) -> Entry:
        is_on = variant.path in self.plan.variants
        value = [Run(player_counts(variant.players), palette.QUIET)] * (variant.players != self.game.players)
        return Entry(
            variant.path, f"{_tick(is_on)} {variant.title}", value, variant.about, partial(self._toggle, variant)
        )

    def _toggle(self, variant: Listing) -> None:
        self._change(fitted(self.lobby, self.plan.toggling(variant.path)))

    def _setting_entry(self, setting: SettingOption) -> Entry:
        def put(value: str) -> None:
            others = {name: old for name, old in self.plan.settings.items() if name != setting.name}
            self._change(self.plan._replace(settings=others | ({setting.name: value} if value else {})))

        def turn(by: int) -> None:
            put(_next(setting.others, setting.value, by) if setting.others else str(int(setting.value) + by))

        def pick() -> None:
            if setting.others:
                turn(1)
            else:
                self.app.push_screen(TypingSheet(setting.label, setting.value, put))

        value = [Run(setting.text, palette.ACCENT if setting.name in self.plan.settings else palette.STRONG)]
        can_turn = setting.others or setting.value.removeprefix("-").isdecimal()
        return Entry(
            ("setting", setting.name), setting.label, value, setting.description, pick, turn if can_turn else None
        )
