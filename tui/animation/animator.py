"""Places the presenter's motions on the canvas, and moves them on with the clock."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.geometry import Offset, Region
from textual.timer import Timer

from cardlang.interpreter.views.schema import Part
from cardlang.presenter.motion import Count, Flight, Motions
from cardlang.presenter.targets import Target
from cardlang.tui.animation import effects
from cardlang.tui.animation.effects import Effect
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Run, row_width
from cardlang.tui.widgets.canvas import Canvas, Pane, Sprite

FRAME = 1 / 30
# These are seconds at the usual pace. A flight and its delay fit within a bot's pause after a move.
FLIGHT, BETWEEN_FLIGHTS, LONGEST_DELAY, COUNT, BANNER = 0.42, 0.09, 0.36, 1.4, 2.6
SHORTEST_BANNER = 1.3  # at any pace, and even if others are waiting
MOST_WAITING = 2  # banners


class Placed(NamedTuple):
    """A pane's picture, and where it stood at some time."""

    picture: Picture
    frame: Region
    top: int

    def on_canvas(self, y: int, x: int) -> Offset:
        return Offset(self.frame.x + x, self.frame.y + y - self.top)


def snapshot(canvas: Canvas) -> list[Placed]:
    return [Placed(pane.picture, pane.frame, pane.top) for pane in canvas.panes]


class Animator:
    def __init__(self, canvas: Canvas, log: Pane) -> None:
        """Banners lie over the oldest lines of `log`, where they hide nothing that a player decides on."""
        self._canvas, self._log = canvas, log
        self._timer: Timer | None = None
        self._stretch = 1.0
        self._due: list[tuple[Callable[[], Motions], list[Placed], list[Placed]]] = []
        self._flights: list[Effect] = []
        self._counts: list[tuple[Count, float]] = []  # each with its start
        self._banners: deque[list[Part]] = deque(maxlen=MOST_WAITING + 1)
        self._banner: tuple[list[Part], float] | None = None
        self._numbers: tuple[list[Placed], dict[Count, tuple[Offset, int] | None]] = [], {}

    @property
    def is_playing(self) -> bool:
        return bool(self._due or self._flights or self._counts or self._banner)

    def play(self, motions: Callable[[], Motions], before: list[Placed], stretch: float) -> None:
        """Only notes what to play. The work is left to the first tick, so that the key's own frame does not wait."""
        self._due.append((motions, before, snapshot(self._canvas)))
        self._stretch = stretch
        self._timer = self._timer or self._canvas.set_interval(FRAME, lambda: self.tick(time.monotonic()))

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._banner, self._due, self._flights, self._counts = None, None, [], [], []
        self._banners.clear()
        self._canvas.show_sprites([])

    def tick(self, now: float) -> None:
        for motions, before, after in self._due:
            self._begin(motions(), before, after, now)
        self._due = []
        self._flights = [flight for flight in self._flights if now < flight.start + flight.seconds]
        self._counts = [(count, start) for count, start in self._counts if now < start + COUNT * self._stretch]
        playing = [*self._flights, *self._count_effects(), *self._banner_effect(now)]
        self._canvas.show_sprites([draw((now - start) / seconds) for start, seconds, draw in playing if start <= now])
        if not self.is_playing:
            self.stop()

    def _begin(self, motions: Motions, before: list[Placed], after: list[Placed], now: float) -> None:
        routes = [route for flight in motions.flights if (route := self._route(flight, before, after))]
        delay = min(BETWEEN_FLIGHTS, LONGEST_DELAY / max(1, len(routes))) * self._stretch
        self._flights += [Effect(now + n * delay, FLIGHT * self._stretch, route) for n, route in enumerate(routes)]
        self._counts += [(count, now) for count in motions.counts]
        self._banners += motions.banners

    def _route(self, flight: Flight, before: list[Placed], after: list[Placed]) -> Callable[[float], Sprite] | None:
        origin, destination = _place(flight.origin, before), _place(flight.destination, after)
        if origin is None or destination is None or origin == destination:
            return None
        bounds = self._canvas.size.region
        return partial(effects.flight, effects.card(flight.face, bounds.height), origin, destination, bounds)

    def _count_effects(self) -> Iterator[Effect]:
        """The numbers are looked for again whenever the board has been redrawn, since they may have shifted."""
        if (panes := snapshot(self._canvas)) != self._numbers[0]:
            self._numbers = panes, {}
        found = self._numbers[1]
        for count, start in self._counts:
            if count not in found:
                found[count] = _number(count, panes)
            if place := found[count]:
                yield Effect(start, COUNT * self._stretch, partial(effects.counter, count, *place))

    def _banner_effect(self, now: float) -> list[Effect]:
        seconds = max(SHORTEST_BANNER, BANNER * self._stretch)
        if self._banner and now >= self._banner[1] + (SHORTEST_BANNER if self._banners else seconds):
            self._banner = None
        if not self._banner and self._banners:
            self._banner = self._banners.popleft(), now
        if not self._banner:
            return []
        parts, start = self._banner
        frame = self._log.frame if self._log.frame.area else Region(0, 0, self._canvas.size.width, 1)
        return [Effect(start, seconds, partial(effects.banner, parts, frame))]


def _place(targets: list[Target], panes: list[Placed]) -> Offset | None:
    """Where the first of these targets begins that is in view."""
    for target in targets:
        for pane in panes:
            if (at := pane.picture.targets().get(target)) and pane.frame.contains_point(place := pane.on_canvas(*at)):
                return place
    return None


def _number(count: Count, panes: list[Placed]) -> tuple[Offset, int] | None:
    """Where the board shows this changed number, and how many cells after it are blank.

    The board marks each number that has just changed. Of equal ones, it is the nearest after the seat's name.
    """
    name = None if count.seat is None else _place([Target("seat", count.seat)], panes)
    found = []
    for pane in panes:
        for y, row in enumerate(pane.picture.rows):
            for index, run in enumerate(row):
                if run.text == str(count.after) and run.style == palette.FRESH:
                    at = pane.on_canvas(y, row_width(row[:index]))
                    if pane.frame.contains_point(at) and (name is None or (at.y >= name.y and at.x >= name.x)):
                        found.append((at, _blanks(row[index + 1 :], pane.frame.right - at.x - len(run.text))))
    return min(found, key=lambda place: (place[0].y, place[0].x), default=None)


def _blanks(row: list[Run], most: int) -> int:
    """The edge of a frame counts as blank, since a seat's score is let into it."""
    words = "".join(run.text for run in row)
    rest = words.lstrip(" ─")
    return min(most, len(words) - len(rest)) if rest else most
