"""The host's half of one browser tab. It runs a presenter, sends its scenes, and carries out the page's requests."""

from __future__ import annotations

import re
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.interpreter.views.schema import View
from cardlang.presenter import changes
from cardlang.presenter.aids import hand_order
from cardlang.presenter.aids.tips import Tips
from cardlang.presenter.presenter import BoardPresenter, Presenter
from cardlang.table.interface import Hint, Refused, Replay, Table, Update
from cardlang.table.room_interface import RoomControl
from cardlang.web.encoding import Encoder
from cardlang.web.touches import Touches

Message = dict[str, Any]
_LINES_KEPT = 4  # The narrator may still rewrite its last lines. The page has all the earlier ones.
_MOST_TARGETS = 6  # A drag names a card, and then all that lies where it is dropped.
_NUMBER = re.compile(r"-?[0-9]{1,15}")


class WebScreen:
    """All its work is done on the thread that calls `run`. `request` and `stop` may be called from any other."""

    def __init__(self, table: Table, room: RoomControl, send: Callable[[Message], object]) -> None:
        self._table, self._room, self._send = table, room, send
        self._presenter = Presenter(table, messages.current(), tips=Tips(is_remembered=False))
        self._touches = Touches(self._presenter)
        self._work: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._updates: deque[Update] = deque()
        self._latest: View | None = None
        self._encoder: Encoder | None = None
        self._sent_board: Message | None = None
        self._replay: Replay | None = None
        self._chat_sent = self._lines_dropped = 0
        self._moves = 0  # This counts the picks that changed the table. A pick made before the latest is ignored.
        self._is_reading = False

    @property
    def backlog(self) -> int:
        return self._work.qsize()

    def request(self, message: Message) -> None:
        self._work.put(partial(self._answer, message))

    def stop(self) -> None:
        self._work.put(None)

    def run(self) -> None:
        """Returns when it is stopped, or when the table has closed."""
        self._room.subscribe(lambda: self._work.put(self._show_room))
        self._table.start_practice(lambda: self._work.put(self._draw))
        self._show_room()
        while not self._room.closed_reason and (work := self._work.get()):
            work()
        self._show_updates()

    def _show_room(self) -> None:
        room, chat = self._room.room, self._room.chat[self._chat_sent :]
        self._chat_sent += len(chat)
        seats = [seat._asdict() | {"status": seat.status} for seat in room.seats]
        self._send({"type": "room", "room": room._asdict() | {"seats": seats}, "chat": [one._asdict() for one in chat]})
        if self._latest is None and self._room.is_ready:
            self._updates.appendleft(self._table.sit(self._receive))
            self._show_updates()

    def _receive(self, update: Update) -> None:
        self._updates.append(update)
        self._work.put(self._show_updates)

    def _show_updates(self) -> None:
        while self._updates:
            update = self._updates.popleft()
            *glances, last = changes.split(self._latest, update) if self._latest and not update.anew else [update]
            self._latest = update.view
            for glance in glances:
                self._show(glance, is_a_glance=True)
            self._show(last, is_a_glance=False)

    def _show(self, update: Update, *, is_a_glance: bool) -> None:
        """A glance is a passing sight, such as a finished trick, which the page leaves up for a moment."""
        presenter, motions = self._presenter, None
        before = None if update.anew else presenter.view
        presenter.update(update)
        self._touches.lifted = None
        if before is None or self._encoder is None:
            self._encoder, self._lines_dropped, self._replay = Encoder(presenter.view), 0, None
            self._send(self._game(self._encoder))
        elif update.events:
            flights, counts, banners = presenter.motions(before, update.view, update.events)
            origins = self._encoder.plain([flight.origin for flight in flights])
            self._encoder.look_at(presenter.view)
            motions = self._encoder.plain({"flights": flights, "counts": counts, "banners": banners})
            for flight, origin in zip(motions["flights"], origins, strict=True):
                flight["origin"] = origin
        self._encoder.look_at(presenter.view)
        lines = presenter.narrator.lines
        news = {
            "log": {"from": self._lines_dropped, "lines": self._encoder.plain(lines)},
            "motions": motions,
            "result": self._encoder.plain(presenter.result()),
            "fault": update.fault,
            "is_a_glance": is_a_glance,
        }
        self._lines_dropped += len(lines[:-_LINES_KEPT])
        del lines[:-_LINES_KEPT]
        self._draw(news)

    def _game(self, encoder: Encoder) -> Message:
        presenter = self._presenter
        looks = presenter.board.looks
        game = {
            "title": presenter.board.title,
            "faces": encoder.faces(),
            "ink": looks.ink,
            "icon": looks.icon,
            "guide": encoder.plain(presenter.guide()),
            "rules": encoder.plain(presenter.rules()),
            "cards": [
                {"heading": one.heading, "faces": encoder.plain([card.face for card in one.cards])}
                for one in presenter.cards()
            ],
        }
        return {"type": "game", "game": game}

    def _draw(self, news: Message | None = None) -> None:
        if self._encoder is None:
            self._send({"type": "practice", "percent": self._table.practice_percent})
            return
        presenter, scene = self._presenter, self._presenter.scene()
        board, prompt = self._encoder.board(scene.board), self._encoder.prompt(self._touches.shown(scene.prompt))
        self._send(
            {
                "type": "scene",
                "board": board if news or board != self._sent_board else None,
                "prompt": prompt,
                "moves": self._moves,
                "yours": presenter.picker.yours,
                "can_sort": hand_order.can_sort(presenter.view),
                "can_go_back": presenter.picker.is_busy or bool(scene.prompt.chosen or self._touches.lifted),
                "news": news,
            }
        )
        self._sent_board = board
        self._table.hold(self._is_reading or presenter.picker.is_busy)

    def _answer(self, request: Message) -> None:
        try:
            if not self._ask_the_room(request) and self._encoder:
                self._ask_the_table(request, self._encoder)
                self._draw()
        except Refused as refusal:
            self._send({"type": "refused", "request": request["type"], "reason": str(refusal)})
        self._send({"type": "done"})

    def _ask_the_room(self, request: Message) -> bool:
        match request:
            case {"type": "say", "text": str(text)}:
                self._room.say(text)
            case {"type": "name", "name": str(name)}:
                self._room.rename(name)
            case {"type": "begin"}:
                self._room.begin()
            case {"type": "stand_in", "seat": int(seat), "on": bool(is_on)} if type(seat) is int:
                self._room.hand_to_a_bot(seat, is_on)
            case {"type": "rematch"}:
                self._table.rematch()
            case {"type": "pace", "stretch": int(stretch) | float(stretch)}:
                self._table.set_pace(float(stretch))
            case _:
                return False
        return True

    def _ask_the_table(self, request: Message, encoder: Encoder) -> None:
        presenter = self._presenter
        self._show_updates()
        match request:
            case {"type": "pick", "targets": [str(first), *others], "moves": int(moves)}:
                # An answer names its offer, so it means the same whatever has happened since.
                if moves != self._moves and not first.startswith("offer:"):
                    raise Refused(_("The table has changed."))
                self._pick(first, others[: _MOST_TARGETS - 1], encoder)
            case {"type": "back", "all": bool(is_all_the_way)}:
                self._touches.lifted = None
                presenter.back(is_all_the_way)
            case {"type": "number", "digits": str(digits)}:
                presenter.picker.set_number(int(digits) if _NUMBER.fullmatch(digits) else None)
            case {"type": "step", "by": int(by)}:
                presenter.step(by)
            case {"type": "sort"}:
                presenter.sort_hand()
            case {"type": "hold", "on": bool(is_on)}:
                self._is_reading = is_on
            case {"type": "hint"}:
                self._ask_for_a_hint()
            case {"type": "undo", "sure": bool(is_sure)}:
                self._undo(is_sure=is_sure)
            case {"type": "replay", "moves": int(moves), "eyes": int() | "all" | None as eyes}:
                self._show_replay(moves, eyes)

    def _pick(self, text: str, then: list[object], encoder: Encoder) -> None:
        picker, target = self._presenter.picker, encoder.target(text)
        if face := encoder.wanted_face(text):
            picker.remove_want(face)
        elif target is None:
            is_an_offer = text.startswith("offer:")
            raise Refused(_("Too late: that offer is no longer open.") if is_an_offer else _("The table has changed."))
        elif then and target.kind == "offer":
            self._touches.answer(target, str(then[0]).removeprefix("command:"))
        elif then:
            self._touches.drop(target, [place for place in map(encoder.target, then) if place])
        elif not self._touches.tap(target):
            self._send({"type": "no_pick", "target": text})
        # A table answers a move only after it has sent what came of it.
        self._moves += bool(self._updates)
        self._show_updates()

    def _ask_for_a_hint(self) -> None:
        def think(view: View) -> None:
            answer: Hint | Refused
            try:
                answer = self._table.hint()
            except Refused as refusal:
                answer = refusal
            self._work.put(partial(self._advise, view, answer))

        if not self._presenter.picker.yours:
            raise Refused(_("It is not your move."))
        if not self._presenter.is_awaiting_a_hint:
            self._presenter.await_hint()
            threading.Thread(target=in_current_language(think), args=[self._presenter.view], daemon=True).start()

    def _advise(self, asked_in: View, answer: Hint | Refused) -> None:
        if asked_in is self._presenter.view:
            self._presenter.picker.remark = []
            try:
                if isinstance(answer, Refused):
                    raise answer
                self._presenter.advise(answer)
            except Refused as refusal:
                self._presenter.picker.notice = str(refusal)
            self._draw()

    def _undo(self, *, is_sure: bool) -> None:
        if not is_sure and (warning := self._table.undo_warning()):
            self._send({"type": "undo_warning", "warning": warning})
        else:
            self._table.undo()

    def _show_replay(self, moves: int, eyes: Any) -> None:
        self._replay = replay = self._replay or self._table.replay()
        if eyes not in (None, "all", *range(len(self._presenter.view["names"]))) or isinstance(eyes, bool):
            return
        moves = max(0, min(int(moves), replay.length))
        update, presenter = replay.at(moves, eyes), BoardPresenter(self._presenter.language)
        presenter.show(update, sum(event["revision"] == moves > 0 for event in update.events))
        encoder, view = Encoder(presenter.view), presenter.view
        shown = {
            "moves": moves,
            "length": replay.length,
            "eyes": eyes,
            "heading": view["result"]["why"] if view["result"] else view["prompt"],
            "board": encoder.board(presenter.board),
            "lines": encoder.plain(presenter.narrator.lines),
        }
        self._send({"type": "replay", "replay": shown})
