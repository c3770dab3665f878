"""Puts one seat's updates into another language, by asking a copy of the game for the same view and events."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import RuleError, queries
from cardlang.interpreter.views.schema import Event, OfferTerms, View
from cardlang.table.game_copy import GameCopy
from cardlang.table.interface import Remarks, Update


class UpdateTranslator:
    """It reuses parts of its last view, so it must be replaced when moves are taken back."""

    def __init__(self, game: GameCopy, seat: int | None) -> None:
        self.game, self._seat = game, seat
        self._last: tuple[View, int] | None = None  # with the number of events by then

    def translated(self, update: Update) -> Update:
        """`update` must be of the position that the copy has reached."""
        with messages.using(self.game.language):
            count = queries.event_count(self.game.state, self._seat)
            events = self.game.state.events(self._seat, count - len(update.events))
            view = self._view(update.view, count)
        for event, original in zip(events, update.events, strict=False):
            if (event["kind"] == "pass" or event["kind"] == "sealed") and original.get("forced"):
                event["forced"] = True
        return update._replace(view=view, events=events, remarks=_remarks(update, view, events))

    def _view(self, original: View, event_count: int) -> View:
        state, seat = self.game.state, self._seat
        try:
            view = queries.updated_view(state, seat, *self._last, None) if self._last else state.view(seat).to_dict()
        except RuleError:
            return self._last[0] if self._last else original
        self._last = view, event_count
        if view["result"]:
            view = view | {"result": view["result"] | {"history": self.game.history()}}
        # The table may have withheld a seat's actions, or collected its move.
        return view | {"actions": view["actions"] if original["actions"] else [], "to_move": original["to_move"]}


def _remarks(update: Update, view: View, events: list[Event]) -> Remarks:
    """A remark names only faces that are in its offer."""
    if not update.remarks:
        return update.remarks
    pairs = zip(_offers(update.view, update.events), _offers(view, events), strict=False)
    faces = {
        old["id"]: list(zip(old["give"] + old["want"], new["give"] + new["want"], strict=True)) for old, new in pairs
    }
    return {
        (seat, offer): remark._replace(
            faces=[next((new for old, new in faces.get(offer, []) if old == face), face) for face in remark.faces]
        )
        for (seat, offer), remark in update.remarks.items()
    }


def _offers(view: View, events: list[Event]) -> Iterator[OfferTerms]:
    yield from view["offers"]
    yield from (event["offer"] for event in events if event["kind"] == "offer" or event["kind"] == "decline")
