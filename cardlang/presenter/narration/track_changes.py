"""Words the changes that one move makes to points and other tracks."""

from __future__ import annotations

import re
from itertools import groupby

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import lower_first
from cardlang.interpreter.views.schema import Part, TrackEvent
from cardlang.presenter.naming import Namer, team_name
from cardlang.presenter.sentences import Piece, fill, joined, label_of, parts_of

FEWEST_TOGETHER = 3  # So many holders with the same change are named in one list.


class TrackChanges:
    def __init__(self, namer: Namer) -> None:
        self._namer = namer
        self._labels = {track["name"]: track["label"] for track in namer.view["game"]["tracks"]}
        self._spent: set[str] = set()  # These tracks have been seen to fall bit by bit, so 0 is no reset for them.

    def is_news(self, event: TrackEvent) -> bool:
        """A track that players are not shown is no news, and neither is one that starts again."""
        before, value = event["before"], event["value"]
        if type(before) is int and type(value) is int and value and value < before:
            self._spent.add(event["name"])
        is_reset = not value and not (event["name"] in self._spent and event["owner"] is not None)
        return self.is_shown(event) and not is_reset

    def is_shown(self, event: TrackEvent) -> bool:
        return bool(self._labels[event["name"]]) and event["text"] is not None and event["value"] is not False

    def counts_rounds(self, event: TrackEvent) -> bool:
        """Whether the game's main loop has counted one up, which is no result of the move before."""
        is_shared = (event["owner"], event["team"], event["card"]) == (None, None, None)
        is_one_more = type(event["before"]) is int and event["value"] == event["before"] + 1
        return is_shared and is_one_more and (event["cause"] or "").lower() == label_of(self._namer.view, "main")

    def is_said(self, event: TrackEvent, text: str) -> bool:
        """Whether a game's own sentence has this number with its unit, as "for 2 coins" has."""
        if type(event["value"]) is not int or type(event["before"]) is not int:
            return False
        unit, amount = re.escape(self._label(event).removesuffix("s")), abs(event["value"] - event["before"])
        return bool(re.search(rf"(?<!\d){amount} ?\D?{unit}|{unit} {event['value']}(?!\d)", text, re.IGNORECASE))

    def worded(self, events: list[TrackEvent], subject: int | None = None, *, is_a_note: bool = False) -> list[Part]:
        """The changes, summed and grouped by holder. The `subject` of the sentence that they join is not named."""
        holders: dict[str, dict[str, TrackEvent]] = {}
        for event in events:
            sums = holders.setdefault(repr(self._holder(event, is_first=True)), {})
            sums[event["name"]] = event | {"before": sums.get(event["name"], event)["before"]}
        names_seats = any(event["owner"] not in (None, subject) for event in events)
        named: list[tuple[Piece, list[Part]]] = []
        for first, *others in (sums.values() for sums in holders.values()):
            holder = self._holder(first, is_first=not (named or is_a_note))
            changes = joined([self._change(event, bool(holder)) for event in (first, *others)])
            named.append((holder if names_seats or first["owner"] is None else "", changes))
        groups: list[list[Part]] = []
        for changes, alike in groupby(named, lambda pair: pair[1]):
            names = [holder for holder, _changes in alike]
            names = [joined(names, with_and=True)] if len(names) >= FEWEST_TOGETHER and all(names) else names
            groups += [fill(_("{what}: {which}"), what=name, which=changes) if name else changes for name in names]
        return parts_of(*[piece for group in groups for piece in (_("; "), group)][1:])

    def _label(self, event: TrackEvent) -> str:
        return lower_first(self._labels[event["name"]] or "")

    def _holder(self, event: TrackEvent, *, is_first: bool) -> Piece:
        if event["owner"] is not None:
            return self._namer.who(event["owner"]) if is_first else self._namer.whom(event["owner"])
        if event["team"] is not None:
            return team_name(event["team"])
        return self._namer.cards([event["card"]]) if event["card"] else ""

    def _change(self, event: TrackEvent, has_holder: bool) -> str:
        label, before, value = self._label(event), event["before"], event["value"]
        if has_holder and type(value) is int and type(before) is int:
            is_one = abs(value - before) == 1 and re.fullmatch(r"([a-z]+ )?[a-z]+([^sieu]|[^sxzhioe]e)s", label)
            return f"{value - before:+} {label[:-1] if is_one else label}"
        return label if value is True else _("{what}: {which}", what=label, which=event["text"])
