"""Turns one viewer's events into a log: one sentence for a move, with its points, and with passes folded away."""

from __future__ import annotations

from functools import partial
from itertools import groupby, takewhile

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import ActionEvent, Event, OfferTerms, Part, SeatEvent, TrackEvent, View
from cardlang.presenter.naming import Namer
from cardlang.presenter.narration import card_moves, editing, remarks, secrets
from cardlang.presenter.narration.authored import reworded
from cardlang.presenter.narration.clues import clue_sentence
from cardlang.presenter.narration.commentary import Line, Sentence, Tone, capitalised, chat_line, subject_of
from cardlang.presenter.narration.track_changes import TrackChanges
from cardlang.presenter.sentences import fill, joined, parts_of
from cardlang.table.interface import Remark
from cardlang.table.room_interface import ChatMessage


class Narrator(Namer):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.lines: list[Line] = []
        self.remarks: dict[tuple[int, int], Remark] = {}  # Add to these before telling their events.
        self.secrets: list[Line] = []  # The viewer has been told these in private since their last action.
        self._tracks = TrackChanges(self)
        self._passers: list[int] = []  # If there are any, the last line names them until something happens.
        self._last_mover: int | None = None
        self._new_turn: int | None = None  # This is the seat whose turn has a heading and nothing under it yet.
        self._is_trading = False
        self._has_explained_a_pass = False
        self._revision = -1
        self._sentence: Sentence | None = None  # This is the last line, for as long as its move lasts.
        self._cause: Event | None = None  # This is the event that the end of that sentence tells.
        self._noted: list[TrackEvent] = []  # These are the changes in its note.

    @property
    def settled(self) -> int:
        """How many of the lines will stay. One that names those who have passed gives way to the next."""
        return len(self.lines) - bool(self._passers)

    def tell(self, events: list[Event]) -> None:
        """Adds to `lines`. The last of them may be rewritten or removed."""
        for revision, move in groupby(editing.merged(events, self), lambda event: event["revision"]):
            if revision != self._revision:
                self._revision, self._sentence = revision, None
            self._tell_move([*move])

    def skip(self, events: list[Event]) -> None:
        """Adds no lines for these events, but notes whether they leave a trade under way."""
        self.tell([event for event in events if event["kind"] == "trading"])

    def take(self) -> list[str]:
        """Removes the lines so far, for a screen that cannot rewrite them, and returns those that would stay."""
        lines = self.lines[: self.settled]
        self.lines, self._passers, self._sentence = [], [], None
        return [line.text for line in lines]

    def add_chat(self, message: ChatMessage) -> None:
        self.lines[self.settled :] = [chat_line(message)]
        self._passers, self._sentence = [], None

    def preview(self, events: list[Event]) -> list[Part]:
        """The events that a move would cause, in one sentence. The game's `tell` lines give its words."""
        is_told = any(event["kind"] == "say" and event.get("tells") and event["text"] for event in events)
        kept = [event for event in events if not (is_told and event.get("told"))]
        plain: list[Event] = [event | {"told": False} if event["kind"] == "move" else event for event in kept]
        lines = map(self._previewed, editing.merged(plain, self))
        parts = [part for parts in lines if parts for part in parts_of(_("; "), parts)][1:]
        return [part | {"text": "you"} if at and part["text"] == "You" else part for at, part in enumerate(parts)]

    def _previewed(self, event: Event) -> list[Part]:
        match event["kind"]:
            case "move":
                return parts_of(self.cards(event["cards"]), " → ", self.place(event["to"]))
            case "say" if event.get("tells") and event["text"]:
                return reworded(event["parts"], self)
            case "new_pile":
                return fill(_("new: {place}"), place=self.place(event["in"]))
            case "track":
                return self._tracks.worded([event]) if self._tracks.is_shown(event) else []
        return []

    def _tell_move(self, events: list[Event]) -> None:
        deals = {run[0]["index"]: run for run in editing.deals(events, self)}
        covered = {move["index"] for run in deals.values() for move in run}  # Another event's line tells these.
        swaps = {pair[0]["index"]: pair for pair in editing.swaps(events) if pair[0]["index"] not in covered}
        covered |= {move["index"] for pair in swaps.values() for move in pair}
        said = " ".join(event["text"] for event in events if event["kind"] == "say").replace("(s)", "")
        changes: list[TrackEvent] = []
        for index, event in enumerate(events):
            line = None
            if event["index"] in deals:
                line = Line("plain", card_moves.deal_sentence(deals[event["index"]], self))
            elif event["index"] in swaps:
                line = Line("plain", card_moves.swap_sentence(*swaps[event["index"]], self))
            elif event["index"] in covered or editing.is_bookkeeping(events, index, self):
                if event["kind"] != "shuffle":
                    continue
            elif event["kind"] == "track":
                changes += [event] * (self._tracks.is_news(event) and not self._tracks.is_said(event, said))
            elif event["kind"] == "action":
                line = self._action(event, events[index + 1 :], covered)
            elif event["kind"] == "pass" or event["kind"] == "sealed":
                self._pass(event)
            elif event["kind"] in ("eliminate", "bring_back", "reveal_track"):
                run = [event, *takewhile(partial(_are_told_together, event), events[index + 1 :])]
                covered |= {other["index"] for other in run}
                line = self._line_for_several(run)
            elif event["kind"] == "trading":
                self._is_trading = event["open"]
            else:
                line = self._line(event)
            if event["kind"] == "deal":
                covered |= {e["index"] for e in takewhile(lambda e: e["kind"] == "move", events[index + 1 :])}
            starts_afresh = event["kind"] in ("action", "shuffle") or event["index"] in deals
            if (line and line.parts) or starts_afresh:
                self._note(changes)
                changes = []
            if starts_afresh:
                self._sentence = None
            if line and line.parts:
                self._add(line._replace(is_private=secrets.is_private(event, self.view["seat"])), event)
            if event["kind"] in ("eliminate", "bring_back"):
                self._sentence = None  # What comes next is seldom its result.
            if event["kind"] == "action" and event["seat"] == self.view["seat"]:
                self.secrets = []
            if event["kind"] in ("action", "turn", "phase"):
                self._last_mover = event["seat"] if event["kind"] == "action" else None
        self._note(changes)

    def _add(self, line: Line, cause: Event) -> None:
        del self.lines[self.settled :]
        is_after_empty_turn = self._new_turn is not None and self.lines and self.lines[-1].tone == "heading"
        if self._sentence and self._sentence.join(line):
            self.lines.pop()
        else:
            self._sentence = Sentence(line)
            if cause["kind"] == "turn" and is_after_empty_turn:
                self.lines.pop()
        self.lines.append(self._sentence.line)
        if line.is_private and cause["kind"] in ("say", "reveal", "reveal_track"):
            self.secrets.append(self.lines[-1])
        self._passers, self._cause, self._noted = [], cause, []
        self._new_turn = cause["seat"] if cause["kind"] == "turn" else None

    def _note(self, changes: list[TrackEvent]) -> None:
        for _cause, alike in groupby(changes, lambda change: (change["cause"], change.get("private"))):
            self._note_of_one_cause([*alike])

    def _note_of_one_cause(self, changes: list[TrackEvent]) -> None:
        """Changes join the last sentence if it can be their cause: it is the game's own, or about their holder."""
        sentence, cause, is_private = self._sentence, self._cause, changes[0].get("private", False)
        # A secret move is not known to be the cause, since the changes of all the players' moves come together.
        sentence = None if is_private or (sentence and sentence.is_private) else sentence
        if sentence and sentence.subject is not None and all(map(self._tracks.counts_rounds, changes)):
            sentence = None
        if sentence and cause and sentence.tone != "heading" and cause["kind"] != "track":
            is_the_games_own = cause["kind"] in ("say", "phase", "trigger") and not self._noted
            is_a_tell = cause["kind"] == "say" and cause.get("tells")
            is_of_subject = sentence.subject is not None and {e["owner"] for e in changes} <= {None, sentence.subject}
            if is_of_subject or (is_the_games_own and not (is_a_tell and sentence.subject is not None)):
                # A flag only repeats the action that sets it, and the author of a `tell` has picked what matters.
                self._noted += [
                    change
                    for change in changes
                    if not (change["value"] is True and is_of_subject) and (_has_holder(change) or not is_a_tell)
                ]
                sentence.note = self._tracks.worded(self._noted, sentence.subject, is_a_note=True)
                self.lines[-1] = sentence.line
                return
        # A shared track that is set as a turn starts is plain to see on the table.
        if held := [change for change in changes if _has_holder(change) or self._new_turn is None]:
            self._sentence = None
            tone: Tone = "plain" if any(map(_has_holder, held)) else "quiet"
            self._add(Line(tone, self._tracks.worded(held), is_private), held[0])

    def _action(self, action: ActionEvent, later: list[Event], covered: set[int]) -> Line | None:
        """An action has no line of its own if its `tell` follows."""
        effects = [*takewhile(lambda event: event["kind"] not in ("action", "turn"), later)]
        if any(event["kind"] == "say" and event.get("tells") == action["action"] for event in effects):
            return None
        # After a secret action come the effects of all the players' moves, so only its own cards can be its own.
        is_ambiguous = action.get("private") and "card" not in action["types"].values()
        move = None if is_ambiguous else card_moves.main_move(action, effects, self)
        if move and any(move in pair for pair in editing.swaps(effects)):
            move = None
        elif move:
            covered.add(move["index"])
        pointed_at = [] if move else card_moves.untouched_cards(action, effects)
        return Line("plain", card_moves.action_sentence(action, move, pointed_at, self))

    def _pass(self, event: SeatEvent) -> None:
        """A pass stays in the log only if it is all that a seat does with its turn, or the first that was forced."""
        seat, mover = event["seat"], self._last_mover
        self._last_mover = self._sentence = None
        is_unseen = event.get("private") or (event["kind"] == "sealed" and not event.get("forced"))
        if is_unseen or seat == mover or self._is_trading:
            return  # The seat has only chosen in secret, ended its own move, or had nothing to trade.
        passers = [*self._passers, seat] if seat not in self._passers else [seat]
        is_explained = event.get("forced") and not self._has_explained_a_pass
        if is_explained or (event.get("forced") and len(passers) == 1):
            parts, self._has_explained_a_pass = parts_of(_("You have no move, so you pass")), True
        elif len(passers) == 1:
            parts = self.says(seat, _("{who} pass"))
        elif len(passers) == len(self.names) > 2:
            parts = parts_of(_("Everyone passes"))
        else:
            parts = fill(
                _("{who} pass"), who=joined([self.who(passers[0]), *map(self.whom, passers[1:])], with_and=True)
            )
        self.lines[self.settled :] = [Line("quiet", capitalised(parts))]
        self._passers = [] if is_explained or passers == [self._new_turn] else passers
        self._new_turn = self._new_turn if self._passers else None

    def _line_for_several(self, events: list[Event]) -> Line:
        if reveals := [event for event in events if event["kind"] == "reveal_track"]:
            return Line("plain", secrets.track_reveal_sentence(reveals, self))
        seats = [event["seat"] for event in events if event["kind"] == "eliminate" or event["kind"] == "bring_back"]
        is_out = events[0]["kind"] == "eliminate"
        template = _("{who} are out") if is_out else _("{who} are back in")
        who = joined([self.who(seats[0]), *map(self.whom, seats[1:])], with_and=True)
        parts = self.says(seats[0], template) if len(seats) == 1 else fill(template, who=who)
        return Line("loud" if is_out else "quiet", parts)

    def _line(self, event: Event) -> Line | None:
        match event["kind"]:
            case "turn":
                return Line("heading", self.turn_of(event["seat"]))
            case "move":
                return Line("plain", card_moves.move_sentence(event, self))
            case "shuffle":
                return Line("quiet", fill(_("Shuffled: {place}"), place=self.zone(event["in"])))
            case "reveal":
                return Line("plain", card_moves.reveal_sentence(event, self))
            case "flip":
                return Line("plain", card_moves.flip_sentence(event, self))
            case "clue":
                return Line("loud", clue_sentence(event, self))
            case "say":
                parts = reworded(event["parts"], self)
                is_routine = event.get("tells") or (
                    subject_of(parts) is not None and not event["text"].endswith(("!", "！"))
                )
                return Line("plain" if is_routine and not event.get("banner") else "loud", parts)
            case "phase" if not event["asks"]:
                return Line("quiet", reworded(event["parts"], self))
            case "trigger" if event["text"]:
                return Line("loud", parts_of(event["text"]))
            case "offer" | "deal" | "decline" | "withdraw" | "lapse":
                return self._trade(event["kind"], event["seat"], event["offer"])
            case "reverse":
                return Line("plain", parts_of(_("Play changes direction")))
            case "end":
                return Line("heading", parts_of(_("The game is over")))
        return None

    def _trade(self, kind: str, seat: int, offer: OfferTerms) -> Line | None:
        maker, give, want = offer["from"], self.side(offer["give"]), self.side(offer["want"])
        if kind == "offer":
            return Line("plain", self.terms(maker, offer["partner"], give, want))
        if kind == "deal":
            if give and want:
                template = _("Deal! {who} give {whom} {give} for {want}")
                return Line("loud", self.says(maker, template, whom=self.whom(seat), give=give, want=want))
            giver, taker = (maker, seat) if give else (seat, maker)
            template = _("Deal! {who} give {whom} {give}")
            return Line("loud", self.says(giver, template, whom=self.whom(taker), give=give or want))
        if kind == "withdraw":
            return Line("quiet", self.says(maker, _("{who} withdraw an offer")))
        if kind == "lapse":
            concerns_you = self.seat is not None and self.seat in (maker, offer["partner"])
            return Line("quiet", fill(_("The offer of {give} has lapsed"), give=give)) if concerns_you else None
        if maker == self.seat:
            line = Line("plain", self.says(seat, _("{who} decline your offer")))
        elif seat == self.seat or offer["partner"] is not None:
            line = Line("quiet", self.says(seat, _("{who} decline {maker}'s offer"), maker=self.who(maker)))
        else:
            return None
        why = remarks.quoted(self.remarks, seat, offer["id"], self)
        return line._replace(parts=fill(_("{what}: {which}"), what=line.parts, which=why)) if why else line


def _are_told_together(first: Event, second: Event) -> bool:
    if first["kind"] == "reveal_track":
        return secrets.are_shown_together(first, second)
    return first["kind"] == second["kind"]


def _has_holder(change: TrackEvent) -> bool:
    return (change["owner"], change["team"], change["card"]) != (None, None, None)
