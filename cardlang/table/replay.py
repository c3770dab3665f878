"""A game that has been played, to step through."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cardlang.api import REFEREE, State
from cardlang.interpreter.engine import RuleError, queries
from cardlang.interpreter.engine.score_history import score_history
from cardlang.interpreter.views.schema import ScoreHistory
from cardlang.saves.setup import Step
from cardlang.table.interface import HUMAN, Refused, Update, Viewer

if TYPE_CHECKING:
    from cardlang.saves.reading import Saved

EVENTS_SHOWN = 300


class LocalReplay:
    def __init__(self, first: State, steps: Sequence[Step], people: Sequence[int]) -> None:
        self._states = [first, *(step.state for step in steps)]
        self.length = len(steps)
        self.people = people

    @classmethod
    def of(cls, saved: Saved) -> LocalReplay:
        people = [number for number, seat in enumerate(saved.setup.seats) if seat.kind == HUMAN]
        return cls(saved.first, saved.steps, people)

    @cached_property
    def _history(self) -> ScoreHistory:
        return score_history(self._states)

    def at(self, moves: int, eyes: Viewer) -> Update:
        state, viewer = self._states[moves], REFEREE if eyes == "all" else eyes
        try:
            view = state.view(viewer).to_dict()
        except RuleError as error:
            raise Refused(str(error)) from None
        if view["result"]:
            view["result"]["history"] = self._history
        return Update(view, state.events(viewer, queries.event_count(state, viewer) - EVENTS_SHOWN), False, anew=True)
