"""Keeps the bots' practice at 40% until a test lets it finish."""

import queue
import threading

from cardlang.interpreter.engine.practice import policy_of

LEARNING = "The bots are learning this game… 40%"


class HeldPractice:
    def __init__(self, monkeypatch):
        self.games = []  # Practice has started on each of these.
        self.given_up = queue.Queue()
        self._may_finish = threading.Event()
        monkeypatch.setattr("cardlang.table.practice.has_practised", lambda game: False)
        monkeypatch.setattr("cardlang.table.practice.policy_of", self._practise)

    def finish(self):
        self._may_finish.set()

    def _practise(self, game, report):
        self.games.append(game)
        try:
            while not self._may_finish.wait(0.01):
                report(0.4)
        except Exception:
            self.given_up.put(game)
            raise
        return policy_of(game, report)
