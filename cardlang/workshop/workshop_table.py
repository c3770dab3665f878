"""An author's table, which reloads the rules whenever one of the game's files is saved."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardlang.api import REFEREE, State, fresh_seed, game_of
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.dsl.load import FileStack
from cardlang.dsl.spreadsheet_warnings import warnings_in_brief
from cardlang.interpreter.engine import RuleError, authoring, queries
from cardlang.interpreter.views.schema import View
from cardlang.saves import disk
from cardlang.saves.setup import Step
from cardlang.table.interface import Excerpt, Reload, Update
from cardlang.table.lobby import refusing, setup_of
from cardlang.table.lobby_interface import Plan
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Pace, Session
from cardlang.workshop import scenario_export
from cardlang.workshop.file_watcher import WatchedFiles
from cardlang.workshop.replay_after_edit import replay

_LINES_AROUND = 6
_SHORT_SEEDS = 1_000_000


def short_seed() -> int:
    """A random seed that is small enough for a scenario to hold."""
    return fresh_seed() % _SHORT_SEEDS


class WorkshopTable(LocalTable):
    """A table that is also its own `Workshop`. It switches to whichever of the author's seats is to move."""

    def __init__(
        self, plan: Plan, seed: int, files: WatchedFiles, pace: Pace | None = None, path: Path | None = None
    ) -> None:
        """Raises `GameError` or `RuleError`."""
        self._plan, self._files = plan._replace(undo=True), files
        stack = self._load()
        session = Session.of(
            setup_of(self._plan, stack, seed), pace, path, game_of(stack, len(plan.seats), plan.settings)
        )
        super().__init__(session, session.people[:1])
        self.reloads: list[Reload] = []
        self.shows_all = False
        self._warnings = warnings_in_brief([stack])  # A reload tells only of new ones.
        self._played = list(session.people)
        # This is the game as it was before new rules refused one of its moves.
        self._before_divergence: tuple[State, list[Step]] | None = None
        self._diverged_after = 0  # This is the number of moves that were still legal then.
        self._has_left = False

    @property
    def workshop(self) -> WorkshopTable:
        return self

    def sit(self, listener: Callable[[Update], None], *, begin: bool = True) -> Update:
        self._turn_to_the_mover()
        if begin:
            threading.Thread(target=in_current_language(self._watch), name="workshop", daemon=True).start()
        return super().sit(listener, begin=begin)

    def leave(self) -> None:
        self._has_left = True
        super().leave()

    def rematch(self) -> WorkshopTable:
        with refusing():
            return WorkshopTable(self._plan, short_seed(), WatchedFiles(), self.session.pace)

    def undo(self) -> None:
        self._before_divergence = None
        super().undo()

    def reload(self) -> None:
        session, plan = self.session, self._plan
        try:
            stack = self._load()
            setup = setup_of(plan, stack, session.seed)
            first = game_of(stack, len(plan.seats), plan.settings).start(session.seed, queries.names(session.first))
            first.view(self._seat).to_dict()
        except (GameError, RuleError) as error:
            has_gone = not self._game.exists()
            session.stop(_("{path} has gone.", path=disk.shown(self._game)) if has_gone else str(error))
            return
        with session.changed:
            if self._has_left:
                return
            played = session.first, list(session.steps)
            steps, report = replay(first, *played)
            if (
                self._before_divergence
                and len((restored := replay(first, *self._before_divergence)).steps) > self._diverged_after
            ):
                played, (steps, report), self._before_divergence = self._before_divergence, restored, None
            if report.divergence and not self._before_divergence:
                self._before_divergence, self._diverged_after = played, len(steps)
            earlier, self._warnings = self._warnings, warnings_in_brief([stack])
            fresh = [warning for warning in self._warnings if warning not in earlier]
            self.reloads.append(report._replace(summary=" ".join([report.summary, *fresh])))
            session.change_rules(setup, first, steps)

    def show_all(self, shown: bool) -> None:
        with self.session.changed:
            self.shows_all = shown
            self._tell(anew=True)

    def play(self, seat: int | None) -> None:
        with self.session.changed:
            seats = range(len(self._plan.seats))
            self._played = list(seats) if seat is None else [seat]
            for other in seats:
                self.session.hand_to_a_bot(other, other not in self._played)
            self._sit_in(self._played[0])
            self._tell(anew=True)

    def source(self, refusal: str | None = None) -> Excerpt | None:
        state, span = self.session.state, None
        if refusal and self._seat is not None:
            with suppress(RuleError):
                span = authoring.refusal_line(state, self._seat, refusal)
        if not (span := span or authoring.decision_line(state)):
            return None
        first, lines = max(1, span.line - _LINES_AROUND), span.source.text.removesuffix("\n").split("\n")
        shown = [line.expandtabs(2) for line in lines[first - 1 : span.line + _LINES_AROUND]]
        return Excerpt(f"{Path(span.source.name).name}:{span.line}", first, shown, span.line)

    def write_scenario(self) -> str:
        return scenario_export.write(self.session, self._plan, self._game)

    def _load(self) -> FileStack:
        stack = FileStack(self._plan.game, self._plan.variants, self._files.loader())
        self._game = Path(stack.game.source.name)
        return stack

    def _watch(self) -> None:
        while self._files.wait_for_a_change(is_broken=bool(self.session.fault), has_stopped=lambda: self._has_left):
            self.reload()

    def _sit_in(self, seat: int) -> None:
        self._seat, self.people = seat, [seat]

    def _turn_to_the_mover(self) -> bool:
        asked = [seat for seat in self.session.state.to_move if seat in self._played]
        if turns := bool(asked) and self._seat not in asked:
            self._sit_in(asked[0])
        return turns

    def _undoers(self) -> list[int]:
        return self._played

    def _move(self, move: Mapping[str, Any]) -> None:
        self._before_divergence = None
        super()._move(move)

    def _tell(self, step: Step | None = None, *, anew: bool = False) -> None:
        super()._tell(step, anew=self._turn_to_the_mover() or anew)

    def _current_view(self, events_sent: int | None) -> View:
        if not self.shows_all:
            return super()._current_view(events_sent)
        state = self.session.state
        view = authoring.view_with_all_cards(state, self._seat)
        if not any(track.get("hidden") for track in view["tracks"]):
            return view
        known = {(one["name"], one["owner"], one["team"]): one for one in state.view(REFEREE).to_dict()["tracks"]}
        tracks = [known[one["name"], one["owner"], one["team"]] if one.get("hidden") else one for one in view["tracks"]]
        return view | {"tracks": tracks}
