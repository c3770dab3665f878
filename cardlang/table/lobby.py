"""The games and saves of this machine, for a lobby to offer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardlang.api import fresh_seed
from cardlang.bots.registry import KINDS
from cardlang.dsl import limits
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.diagnostics import GameError, RequestError
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.rules import Rules, Setting
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, FileLoader
from cardlang.dsl.loading.translation_lookup import title_and_about
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.values import Symbol, written
from cardlang.interpreter.engine import RuleError
from cardlang.saves.setup import Seat, Setup, seat_name_fault
from cardlang.table.hot_seat import table_for
from cardlang.table.interface import HUMAN, Refused, Table
from cardlang.table.lobby_interface import (
    Listing,
    Opened,
    Plan,
    PlanDetails,
    PlannedSeat,
    Preview,
    SavedGame,
    SettingOption,
    names_of,
)
from cardlang.table.session import Pace, Session

if TYPE_CHECKING:
    from cardlang.saves.reading import Saved


class LocalLobby:
    kinds: tuple[str, ...] = ("normal", HUMAN, *(kind for kind in reversed(KINDS) if kind != "normal"))

    def __init__(self, pace: Pace | None = None) -> None:
        self._pace = pace
        self._stacks: dict[tuple[str, ...], FileStack] = {}

    def listings(self) -> list[Listing]:
        self._stacks = {}
        own = sorted(Path().glob(f"*{SUFFIX}"))[: limits.FILES] if Path().resolve() != BUNDLED.resolve() else []
        loader = FileLoader(scenarios=False)
        found = [_listing(path, loader) for path in sorted(BUNDLED.glob(f"*{SUFFIX}"), key=lambda path: path.stem)]
        return list(filter(None, [*found, *(_listing(path, FileLoader(scenarios=False)) for path in own)]))

    def kept(self) -> list[SavedGame]:
        from cardlang.saves.save_list import saved_games

        return [SavedGame(*summary) for summary in saved_games()]

    def preview(self, listing: Listing) -> Preview:
        from cardlang.table.previews import preview

        return preview(listing)

    def examine(self, plan: Plan) -> PlanDetails:
        players, options = range(0), list[SettingOption]()
        try:
            stack = self._stack(plan)
            players = stack.player_counts
            try:
                options = _setting_options(
                    stack.rules(len(plan.seats) if len(plan.seats) in players else None, plan.settings)
                )
            except GameError:
                # The settings stay on offer, so that the one at fault can be put right.
                with suppress(GameError):
                    options = [_as_asked(option, plan) for option in _setting_options(stack.rules())]
                raise
        except GameError as error:
            return PlanDetails(players, options, _reason(error))
        return PlanDetails(players, options, _wrong_count(players, len(plan.seats)) or seats_fault(plan.seats))

    def start(self, plan: Plan) -> Table:
        if refusal := self.examine(plan).refusal:
            raise Refused(refusal)
        with refusing():
            return table_for(Session.of(setup_of(plan, self._stack(plan), fresh_seed()), self._pace))

    def open(self, path: Path) -> Opened:
        from cardlang.saves.reading import open_save

        with refusing():
            saved = open_save(path)
        return Opened(saved.damage, len(saved.steps), lambda: self.resume(saved))

    def resume(self, saved: Saved) -> Table:
        return table_for(Session.resumed(saved, self._pace))

    def _stack(self, plan: Plan) -> FileStack:
        key = (plan.game, *plan.variants)
        if key not in self._stacks:
            self._stacks[key] = FileStack(plan.game, plan.variants, FileLoader(scenarios=False))
        return self._stacks[key]


def setup_of(plan: Plan, stack: FileStack, seed: int) -> Setup:
    seats = tuple(Seat(name, seat.kind) for name, seat in zip(names_of(plan.seats), plan.seats, strict=True))
    return Setup(Bundle.of(stack), dict(plan.settings), seats, seed, plan.undo)


def seats_fault(seats: tuple[PlannedSeat, ...]) -> str | None:
    names = [seat.name for seat in seats if seat.name]
    twice = (_("Two seats are called {name}.", name=name) for name in names if names.count(name) > 1)
    return next(filter(None, [*map(seat_name_fault, names), *twice]), None)


def _wrong_count(players: range, seats: int) -> str | None:
    if seats in players:
        return None
    counts = f"{players.start}–{players[-1]}" if len(players) > 1 else players.start
    return _("These rules are for {counts} players, not {n}.", counts=counts, n=seats)


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except (GameError, RuleError) as error:
        raise Refused(_reason(error)) from None


def _reason(error: GameError | RuleError) -> str:
    """A refusal is for a player, and needs no place in a file."""
    if isinstance(error, RequestError):
        return " ".join(filter(None, [error.diagnostics[0].message, error.diagnostics[0].hint]))
    return str(error)


def _listing(path: Path, loader: FileLoader) -> Listing | None:
    is_bundled = path.parent == BUNDLED
    try:
        stack = FileStack(path, loader=loader)
        if isinstance(stack.game.header, d.LibraryHeader):
            return None
        title, about = title_and_about(stack.game)
        return Listing(str(path), title, about, stack.player_counts, str(stack.game.root.source.path), is_bundled)
    except GameError as error:
        return Listing(str(path), path.name, "", range(0), str(path), is_bundled, str(error))


def _setting_options(rules: Rules) -> list[SettingOption]:
    return [_setting_option(setting, rules) for setting in rules.settings]


def _setting_option(setting: Setting, rules: Rules) -> SettingOption:
    value, book = setting.value, rules.phrasebook
    others = ["no", "yes"] if isinstance(value, bool) else []
    if isinstance(value, Symbol):
        others = [symbol.name for symbol in rules.symbols if symbol.type == value.type]
    typed = value if isinstance(value, str) else written(value)
    return SettingOption(
        setting.name, book.title(setting.name), setting.description or "", typed, book.shown(value), others
    )


def _as_asked(option: SettingOption, plan: Plan) -> SettingOption:
    asked = plan.settings.get(option.name, option.value)
    return option if asked == option.value else option._replace(value=asked, text=asked)
