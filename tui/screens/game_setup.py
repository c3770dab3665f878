"""Before a game: who sits where, the variants and the settings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.table.interface import HUMAN, Refused
from cardlang.table.lobby_interface import FRIEND, Listing, Lobby, Place, Plan, SettingOption, names_of
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Row, Run
from cardlang.tui.screens.list_screen import EntriesScreen, Entry, grouped
from cardlang.tui.screens.text_input import TypingSheet

T = TypeVar("T")
USUAL_PLAYERS = 4
USUAL_BOT = Place("normal")
_KINDS = {
    HUMAN: N_("person"),
    FRIEND: N_("friend online"),
    "normal": N_("bot"),
    "strong": N_("strong bot"),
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
        self._change(Plan(self.game.path, ticked, {}, (Place(HUMAN), *[USUAL_BOT] * (USUAL_PLAYERS - 1))), refit=True)

    def on_screen_resume(self) -> None:
        self.draw()

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.dismiss()
        elif key == "s":
            self._start()
        else:
            super().press(key)

    def _change(self, plan: Plan, *, refit: bool = False) -> None:
        """With `refit`, the variants have changed, and the seats and settings follow."""
        if refit and (bare := self.lobby.examine(plan._replace(settings={}))).players:
            names = [dial.name for dial in bare.dials]
            plan = _for_so_many(plan, min(bare.players, key=lambda count: abs(count - len(plan.seats))))
            plan = plan._replace(settings={k: v for k, v in plan.settings.items() if k in names or not names})
        self.plan, self.prospect = plan, self.lobby.examine(plan)
        self.warning = self.prospect.refusal or ""
        start = Entry("start", _("Start the game"), [], self.game.about, self._start)
        groups = {
            _("Seats"): self._seat_entries(),
            _("Variants"): list(map(self._variant_entry, self.variants)),
            _("Settings"): list(map(self._setting_entry, self.prospect.dials)),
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
        if plan.has_company:
            note = _("An undo can take back moves that the others have seen.")
            toggle = partial(self._change, plan._replace(undo=not plan.undo))
            entries.append(Entry("undo", f"{_tick(plan.undo)} {_('Allow undo')}", [], note, toggle))
        return entries

    def _recount(self, by: int) -> None:
        """Through the counts of every variant, since a refusal then says which to tick."""
        counts = sorted({count for listing in [self.game, *self.variants] for count in listing.players})
        self._change(_for_so_many(self.plan, _next(counts, len(self.plan.seats), by)))
        seats = len(self.plan.seats)
        if seats not in self.prospect.players and (fit := [v.title for v in self.variants if seats in v.players]):
            self.warning += " " + _("Tick {variant}.", variant=" / ".join(fit))

    def _with_seat(self, number: int, seat: Place) -> None:
        seats = self.plan.seats
        self._change(self.plan._replace(seats=(*seats[:number], seat, *seats[number + 1 :])))

    def _reseat(self, number: int, by: int) -> None:
        seat = self.plan.seats[number]
        self._with_seat(number, seat._replace(kind=_next(self.lobby.kinds, seat.kind, by)))

    def _ask_name(self, number: int, name: str) -> None:
        def rename(typed: str) -> None:
            seat = self.plan.seats[number]
            self._with_seat(number, seat._replace(name=seat.name if typed == name else typed or None))

        self.app.push_screen(TypingSheet(_("Who sits in seat {n}?", n=number + 1), name, rename))

    def _variant_entry(self, variant: Listing) -> Entry:
        ticked, is_on = self.plan.variants, variant.path in self.plan.variants
        then = tuple(path for path in ticked if path != variant.path) if is_on else (*ticked, variant.path)
        value = [Run(player_counts(variant.players), palette.QUIET)] * (variant.players != self.game.players)
        toggle = partial(self._change, self.plan._replace(variants=then), refit=True)
        return Entry(variant.path, f"{_tick(is_on)} {variant.title}", value, variant.about, toggle)

    def _setting_entry(self, dial: SettingOption) -> Entry:
        def put(value: str) -> None:
            others = {name: old for name, old in self.plan.settings.items() if name != dial.name}
            self._change(self.plan._replace(settings=others | ({dial.name: value} if value else {})))

        def turn(by: int) -> None:
            put(_next(dial.others, dial.value, by) if dial.others else str(int(dial.value) + by))

        def pick() -> None:
            if dial.others:
                turn(1)
            else:
                self.app.push_screen(TypingSheet(dial.label, dial.value, put))

        value = [Run(dial.text, palette.ACCENT if dial.name in self.plan.settings else palette.STRONG)]
        can_turn = dial.others or dial.value.removeprefix("-").isdecimal()
        return Entry(("setting", dial.name), dial.label, value, dial.description, pick, turn if can_turn else None)


def _for_so_many(plan: Plan, players: int) -> Plan:
    return plan._replace(seats=(*plan.seats, *[USUAL_BOT] * players)[:players])
