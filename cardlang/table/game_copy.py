"""A session's game, played a second time in another language or with other names, and kept in step with it."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.api import State
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import queries, saving
from cardlang.interpreter.engine.score_history import score_history
from cardlang.interpreter.views.schema import ScoreHistory
from cardlang.saves.setup import Setup, Step


class GameCopy:
    """It is only ever shown, and decides nothing. Once other threads know of it, the session's lock guards it."""

    def __init__(self, setup: Setup, language: str, steps: Sequence[Step] = ()) -> None:
        """Raises `GameError`, and all that `follow` does."""
        self.language = language
        with messages.using(language):
            self.first = setup.start()
            self.title = queries.GameInfo(self.first).rules.title
        self.steps: list[Step] = []
        self._history: tuple[State, ScoreHistory] | None = None  # with the last state that it covers
        self.follow(steps)

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.first

    def follow(self, steps: Sequence[Step]) -> None:
        """Takes back the moves that are not in `steps`, and makes the new ones. Raises `IllegalMove` or `RuleError`."""
        same = min(len(steps), len(self.steps))
        # Each step has a move object of its own, so games that share one share all those before it.
        while same and steps[same - 1].move is not self.steps[same - 1].move:
            same -= 1
        del self.steps[same:]
        with messages.using(self.language):
            for step in steps[same:]:
                after = self.state.clone()
                after.apply(step.move)
                saving.archive(after, self.state, step.move)
                self.steps.append(step._replace(state=after))

    def history(self) -> ScoreHistory:
        """The scores over time of a game that is over. They are worked out once for all seats."""
        if not self._history or self._history[0] is not self.state:
            self._history = self.state, score_history([self.first, *(step.state for step in self.steps)])
        return self._history[1]
