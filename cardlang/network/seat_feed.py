"""The host's table for one seat, or for the spectators, which sends each update to the guests there."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.engine import IllegalMove, State, queries
from cardlang.interpreter.views.schema import Pile
from cardlang.network import protocol
from cardlang.network.connected_guest import Guest
from cardlang.network.protocol import Message
from cardlang.network.translations import Translations
from cardlang.table.game_copy import GameCopy
from cardlang.table.interface import Refused, Update
from cardlang.table.replay import LocalReplay
from cardlang.table.session import Session
from cardlang.table.shared_table import SharedTable
from cardlang.table.update_translator import UpdateTranslator


class PileTexts:
    """The JSON of each pile as the spectators last saw it, which is how most seats see it too."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Pile, str]] = {}

    def joined(self, piles: list[Pile], *, is_public: bool) -> str:
        texts = []
        for place, pile in enumerate(piles):
            known = self._known.get(place)
            text = known[1] if known and known[0] is pile else protocol.encode(pile)
            if is_public:
                self._known[place] = pile, text
            texts.append(text)
        return ",".join(texts)


class SeatFeed(SharedTable):
    """It answers a request in the current language, and sends each guest updates in that guest's."""

    def __init__(
        self, session: Session, seat: int | None, piles: PileTexts, translations: Translations | None = None
    ) -> None:
        super().__init__(session, [] if seat is None else [seat])
        # An undo or a restart starts a new era, which may reuse revisions, so a move must name its era too.
        self.era = _new_era()
        self._guests: list[Guest] = []
        self._piles = piles
        self._translations = translations or Translations(session)
        self._translators: dict[str, UpdateTranslator] = {}
        self._zones: tuple[object, str] = (None, "")
        self._held_at, self._held_until = -1, 0.0
        self.sit(self._send, begin=False)

    @property
    def is_asked(self) -> bool:
        session = self.session
        return self._seat in session.state.to_move and self._seat not in (*session.bots, *session.collected)

    def attach(self, guest: Guest, era: str | None = None, events: int = 0) -> None:
        """Starts sending updates to a guest. If it already has `events` events of this era, it gets only the rest."""
        with self.session.changed:
            anew = era != self.era or not 0 <= events <= self._events_sent
            update, missed = self._update(), self.session.state.events(self._seat, 0 if anew else events)
            remarks = self.session.remarks_for(missed, update.view["offers"])
            guest.send(self._text(update._replace(events=missed, anew=anew, remarks=remarks), guest.language))
            self._guests.append(guest)

    def detach(self, guest: Guest) -> None:
        with self.session.changed:
            if guest in self._guests:
                self._guests.remove(guest)
                self.hold(False)

    def refresh(self, *, anew: bool = False) -> None:
        with self.session.changed:
            self._tell(anew=anew)

    def replay(self) -> LocalReplay:
        game = self._translation()
        return LocalReplay(game.first, game.steps, self.people) if game else super().replay()

    def hold_briefly(self, held: bool) -> None:
        """Pauses the bots for a limited time, which asking again before the next move does not extend."""
        held &= not queries.is_secret(self.session.state)  # The pause would show that somebody has a real choice.
        if held and self._held_at != len(self.session.steps):
            self._held_at, self._held_until = len(self.session.steps), time.monotonic() + protocol.LONGEST_HOLD
            asyncio.get_running_loop().call_later(protocol.LONGEST_HOLD, self._release_hold, self._held_until)
        self.hold(held and bool(self.people) and time.monotonic() < self._held_until)

    def undo_warning(self) -> str | None:
        return None if self._seat in self.session.collected else super().undo_warning()

    def undo(self) -> None:
        """A secret move that has only been collected is taken back without anyone else hearing of it."""
        with self.session.changed:
            if self._seat in self.session.collected:
                del self.session.collected[self._seat]
                self._tell()
            else:
                super().undo()

    def warn(self, notice: str) -> None:
        """Does nothing, since only the host is warned about the save."""

    def _release_hold(self, due: float) -> None:
        if due == self._held_until:
            self.hold(False)

    @contextmanager
    def _refusing(self) -> Iterator[int]:
        if self._seat in self.session.bots:
            raise Refused(_("A bot plays your seat, until the host gives it back."))
        if self._seat in self.session.collected:
            raise Refused(_("It is not your move."))
        with super()._refusing() as seat:
            yield seat

    def _move(self, move: Mapping[str, Any]) -> None:
        try:
            super()._move(move)
        except IllegalMove:
            if game := self._translation():
                queries.read_move(game.state, move)  # This raises the same refusal, in the guest's language.
            raise
        if self._seat in self.session.collected:
            self._tell()

    def _translation(self) -> GameCopy | None:
        return self._translations.games.get(messages.current())

    def _shown_state(self) -> State:
        if game := self._translation():
            with self.session.changed:
                return game.state
        return self.session.state

    def _update(self, *, anew: bool = False) -> Update:
        with messages.using(self.session.language):
            update = super()._update(anew=anew)
        if self._seat in self.session.bots:
            return update._replace(view=update.view | {"actions": []}, yours=False)
        if self._seat in self.session.collected:
            others = [seat for seat in update.view["to_move"] if seat != self._seat]
            return update._replace(view=update.view | {"actions": [], "to_move": others}, yours=False)
        return update

    def _send(self, update: Update) -> None:
        if update.anew:
            self.era, self._translators = _new_era(), {}
        texts = {language: self._text(update, language) for language in {guest.language for guest in self._guests}}
        for guest in self._guests:
            guest.send(texts[guest.language])

    def _text(self, update: Update, language: str) -> str:
        if not (game := self._translations.games.get(language)):
            return self._encoded(update)
        if language not in self._translators:
            self._translators[language] = UpdateTranslator(game, self._seat)
        message = plain_update(self._translators[language].translated(update), with_game=update.anew)
        return protocol.encode({"type": "table", "era": self.era, **message})

    def _encoded(self, update: Update) -> str:
        """Encodes an update. The piles are most of it, and offers leave them unchanged, so their JSON is cached."""
        message = plain_update(update, with_game=update.anew)
        view = message.pop("view")
        if (zones := view.pop("zones")) is not self._zones[0]:
            self._zones = zones, self._piles.joined(zones, is_public=self._seat is None)
        head = protocol.encode({"type": "table", "era": self.era, **message, "view": view}).removesuffix("}}")
        return f'{head},"zones":[{self._zones[1]}]}}}}'


def plain_update(update: Update, *, with_game: bool) -> Message:
    remarks = [{"seat": seat, "offer": offer, **one._asdict()} for (seat, offer), one in update.remarks.items()]
    return {
        "anew": update.anew,
        "view": {key: value for key, value in update.view.items() if with_game or key != "game"},
        "events": update.events,
        "yours": update.yours,
        "staying_out": update.staying_out,
        "fault": update.fault,
        "stopped": update.is_stopped,
    } | ({"remarks": remarks} if remarks else {})


def _new_era() -> str:
    return secrets.token_hex(6)
