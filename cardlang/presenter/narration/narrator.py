"""Tells a seat's events as lines of a log, in any game."""

from __future__ import annotations

from itertools import takewhile

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import (
    ActionEvent,
    Clue,
    ClueEvent,
    Event,
    MoveEvent,
    OfferTerms,
    Part,
    RevealEvent,
    TrackEvent,
    View,
)
from cardlang.presenter.naming import Namer, is_shown, team_name
from cardlang.presenter.narration.authored import reworded
from cardlang.presenter.narration.commentary import Line, Sentence, chat_line
from cardlang.presenter.sentences import Piece, fill, joined, label_of, lower_first, parts_of
from cardlang.table.room_interface import ChatMessage


class Narrator(Namer):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.tracks = {track["name"]: track for track in view["game"]["tracks"]}
        self.lines: list[Line] = []
        self._passers: list[int] = []
        self._last_mover: int | None = None
        self._is_trading = False
        self._sentence: Sentence | None = None  # This is the last line, for as long as its move lasts.
        self._revision = -1

    def tell(self, events: list[Event]) -> None:
        """Adds to `lines`. The last of them may be rewritten, when it tells who has passed."""
        events = _merged(events)
        told: list[MoveEvent] = []  # moves that an earlier line has covered
        for index, event in enumerate(events):
            later = (events[after] for after in range(index + 1, len(events)))
            line = None
            if event["revision"] != self._revision or event["kind"] in ("action", "pass"):
                self._sentence, self._revision = None, event["revision"]
            if event["kind"] == "trading":
                self._is_trading = event["open"]
            elif event["kind"] == "pass" and not event.get("forced"):
                self._pass(event["seat"])
            elif event["kind"] == "action":
                effects = list(takewhile(lambda e: e["kind"] not in ("action", "turn"), later))
                if not any(e["kind"] == "say" and e.get("tells") == event["action"] for e in effects):
                    told = self._main_move(event, effects)
                    line = Line("plain", self._action(event, told))
            elif not (index and _repeats(event, events[index - 1])) and not any(event is move for move in told):
                line = self._line(event)
            if event["kind"] == "deal":
                told = [e for e in takewhile(lambda e: e["kind"] == "move", later) if e["kind"] == "move"]
            if line and line.parts:
                if self._sentence and self._sentence.join(line):
                    self.lines.pop()
                else:
                    self._sentence = Sentence(line)
                self.lines.append(self._sentence.line)
                self._passers = []
            if event["kind"] in ("action", "turn", "phase"):
                self._last_mover = event["seat"] if event["kind"] == "action" else None

    def skip(self, events: list[Event]) -> None:
        """Adds no lines for these events, but notes whether they leave a trade under way."""
        self.tell([event for event in events if event["kind"] == "trading"])

    def take(self) -> list[str]:
        """Removes the lines so far, for a screen that cannot rewrite them. Later passes get a line of their own."""
        lines, self.lines, self._passers, self._sentence = self.lines, [], [], None
        return [line.text for line in lines]

    def add_chat(self, message: ChatMessage) -> None:
        self.lines.append(chat_line(message))
        self._passers, self._sentence = [], None

    def preview(self, events: list[Event]) -> list[Part]:
        """The events that a move would cause, in one sentence."""
        events = [
            event | {"told": False} if event["kind"] == "move" else event for event in events if event["kind"] != "say"
        ]
        lines = (self._cards_to(e) if e["kind"] == "move" else self._previewed(e) for e in _merged(events))
        return [part for parts in lines if parts for part in parts_of(_("; "), parts)][1:]

    def _main_move(self, action: ActionEvent, later: list[Event]) -> list[MoveEvent]:
        """The move event that the action's line tells, if any: of the cards chosen, or else the mover's first."""
        chosen = [
            value if isinstance(value, list) else [value]
            for name, value in action["args"].items()
            if action["types"][name] == "card"
        ]
        moves = [event for event in later if event["kind"] == "move"]
        if not action["args"]:
            opening = [event for event in later if event["kind"] != "track"][:1]
            owners = [(move["from"]["owner"], move["to"]["owner"]) for move in moves[:1] if [move] == opening]
            return (
                moves[:1]
                if owners and (owners[0][0] == action["seat"] or owners[0] in [(None, None), (None, action["seat"])])
                else []
            )
        for move in moves:
            is_from_own_row = None not in (move["from"]["pile"], move["from"]["owner"])
            if any(move["cards"]) and not is_from_own_row and (move["cards"] in chosen or move["cards"][:1] in chosen):
                return [move]
            if move["from"]["owner"] == action["seat"]:
                is_a_hand = self.zones[move["from"]["zone"] or ""]["sight"] in ("private", "hidden from owner")
                if not chosen or move["cards"] in chosen or (is_a_hand and [None] * len(move["cards"]) in chosen):
                    return [move] if chosen or move is later[0] else []
        return []

    def _pass(self, seat: int) -> None:
        mover, self._last_mover = self._last_mover, None
        if seat == mover or self._is_trading:
            return  # The seat has only ended its own move, or has nothing to trade.
        if self._passers and seat not in self._passers:
            self.lines.pop()
        else:
            self._passers = []
        self._passers.append(seat)
        names = [self.who(self._passers[0]), *map(self.whom, self._passers[1:])]
        if len(names) == 1:
            parts = self.says(seat, _("{who} pass"))
        elif len(names) == len(self.names) > 2:
            parts = parts_of(_("Everyone passes"))
        else:
            parts = fill(_("{who} pass"), who=joined(names, with_and=True))
        self.lines.append(Line("quiet", parts))

    def _action(self, action: ActionEvent, moves: list[MoveEvent]) -> list[Part]:
        said = [
            self.value(value, action["types"][name])
            for name, value in action["args"].items()
            if isinstance(value, str | int)
        ]
        parts = self.does(action["seat"], action["action"])
        parts = fill(_("{what} ({which})"), what=parts, which=joined(said)) if said else parts
        if (
            moves
            and not action["args"]
            and (moves[0]["from"]["owner"], moves[0]["to"]["owner"]) == (None, action["seat"])
            and " " not in label_of(self.view, action["action"])
        ):
            return fill(_("{who} {does}"), who=parts, does=self.cards(moves[0]["cards"]))
        return (
            fill(_("{what}: {which}"), what=parts, which=self._cards_to(moves[0], action["seat"])) if moves else parts
        )

    def _cards_to(self, move: MoveEvent, mover: int | None = None) -> list[Part]:
        target = move["to"] | {"owner": None} if move["to"]["owner"] == mover else move["to"]
        return parts_of(self.cards(move["cards"]), " → ", self.place(target))

    def _line(self, event: Event) -> Line | None:
        match event["kind"]:
            case "turn":
                return Line("heading", self.turn_of(event["seat"]))
            case "move":
                return None if event.get("told") else self._move(event)
            case "pass" | "sealed" if event.get("forced"):
                return Line("quiet", parts_of(_("You have no move, so you pass")))
            case "sealed":
                return Line("quiet", self.says(event["seat"], _("{who} have chosen")))
            case "shuffle":
                return Line("quiet", fill(_("Shuffled: {place}"), place=self.place(event["in"])))
            case "reveal":
                return Line("plain", self._reveal(event))
            case "flip":
                template = _("Turned up in {place}: {cards}") if event["up"] else _("Turned down in {place}: {cards}")
                return Line("plain", fill(template, place=self.place(event["in"]), cards=self.cards(event["cards"])))
            case "clue":
                return Line("loud", self._clue(event))
            case "track":
                return self._track(event)
            case "say":
                return Line("plain" if event.get("tells") else "loud", reworded(event["parts"], self))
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

    def _reveal(self, event: RevealEvent) -> list[Part]:
        place, cards = self.place(event["in"]), self.cards(event["cards"])
        if event["to"] is None:
            return fill(_("Shown from {place}: {cards}"), place=place, cards=cards)
        whom = self.whom_all(event["to"])
        return fill(_("Shown to {whom} from {place}: {cards}"), whom=whom, place=place, cards=cards)

    def _clue(self, event: ClueEvent) -> list[Part]:
        places: dict[str, list[str]] = {}
        for card in filter(None, event["cards"]):
            places.setdefault(card["text"], []).append("" if card["position"] is None else f"#{card['position'] + 1}")
        if not places:
            whom = self.whom_all(event["to"] or [])
            return fill(_("A clue for {whom} about {place}"), whom=whom, place=self.place(event["in"]))
        told = _("; ").join(f"{' '.join(at) + ':' if all(at) else f'{len(at)}×'} {text}" for text, at in places.items())
        return fill(_("A clue about {place}: {told}"), place=self.place(event["in"]), told=told)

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
            return Line("plain", self.says(seat, _("{who} decline your offer")))
        if seat == self.seat or offer["partner"] is not None:
            return Line("quiet", self.says(seat, _("{who} decline {maker}'s offer"), maker=self.who(maker)))
        return None

    def _previewed(self, event: Event) -> list[Part]:
        if event["kind"] == "new_pile":
            return fill(_("new: {place}"), place=self.place(event["in"]))
        line = self._line(event) if event["kind"] == "track" else None
        return line.parts if line else []

    def _move(self, move: MoveEvent) -> Line | None:
        origin, target, cards = move["from"], move["to"], self.cards(move["cards"])
        if origin["zone"] is None and not any(move["cards"]):
            return None
        source, goal = self.zones.get(origin["zone"] or ""), self.zones[target["zone"] or ""]
        # The table does not show a zone whose name is private, so the log tells only where cards end up.
        if not is_shown(goal["name"]):
            return None
        if source and not is_shown(source["name"]):
            return Line("plain", self._cards_to(move)) if any(move["cards"]) else None
        if source and not source["per"] and goal["per"] == "player" and target["owner"] is not None:
            if source["sight"] == "hidden" and goal["sight"] in ("private", "hidden from owner"):
                return Line("plain", self.says(target["owner"], _("{who} draw {cards}"), cards=cards))
            if goal["sight"] == "hidden":
                return Line("plain", self.says(target["owner"], _("{who} take {cards}"), cards=cards))
        if origin == target:
            return Line("quiet", fill(_("Moved within {place}: {cards}"), place=self.place(origin), cards=cards))
        if any(move["cards"]):
            return Line("plain", self._cards_to(move))
        template = _("{cards} from {origin} → {target}")
        return Line("plain", fill(template, cards=cards, origin=self.place(origin), target=self.place(target)))

    def _track(self, event: TrackEvent) -> Line | None:
        label, before, value = self.tracks[event["name"]]["label"], event["before"], event["value"]
        if not label or event["text"] is None or value is False:
            return None
        holder: Piece = ""
        if event["owner"] is not None:
            holder = self.who(event["owner"])
        elif event["team"] is not None:
            holder = team_name(event["team"])
        elif event["card"]:
            holder = self.cards([event["card"]])
        if holder and type(value) is int and value == 0:
            # "-5 tricks" would read as a penalty.
            return Line("quiet", fill(_("{who}: {what} back to 0"), who=holder, what=lower_first(label)))
        if holder and type(value) is int and type(before) is int:
            text = f"{value - before:+} {lower_first(label)}"
        else:
            text = label if value is True else _("{what}: {which}", what=label, which=event["text"])
        parts = fill(_("{what}: {which}"), what=holder, which=lower_first(text)) if holder else parts_of(text)
        return Line("loud", parts)


def _repeats(event: Event, before: Event) -> bool:
    """Whether a track only records what its owner chose, such as a bid, or cards turn up that were seen to arrive."""
    if event["kind"] == "track" and before["kind"] == "action":
        return before["seat"] == event["owner"] and [event["value"]] == list(before["args"].values())
    if event["kind"] == "flip" and before["kind"] == "move":
        return event["up"] and all(card in before["cards"] for card in event["cards"])
    return False


def _merged(events: list[Event]) -> list[Event]:
    """Cards that go to one place, one lot after another, are told as one; so are clues about the same cards."""
    merged: list[Event] = []
    for event in events:
        last = merged[-1] if merged else None
        if last and last["kind"] == "move" and event["kind"] == "move" and _go_together(last, event):
            merged[-1] = last | {"cards": last["cards"] + event["cards"]}
        elif last and last["kind"] == "clue" and event["kind"] == "clue" and _are_of_the_same_cards(last, event):
            pairs = zip(last["cards"], event["cards"], strict=True)
            merged[-1] = last | {"cards": [first and second and _both(first, second) for first, second in pairs]}
        else:
            merged.append(event)
    return merged


def _go_together(first: MoveEvent, second: MoveEvent) -> bool:
    if first.get("told") != second.get("told"):
        return False
    return first["to"] == second["to"] and (first["from"] == second["from"] or all(first["cards"] + second["cards"]))


def _are_of_the_same_cards(first: ClueEvent, second: ClueEvent) -> bool:
    places = [[card and card["position"] for card in clue["cards"]] for clue in (first, second)]
    return (first["in"], first["to"], places[0]) == (second["in"], second["to"], places[1]) and None not in places[0]


def _both(first: Clue, second: Clue) -> Clue:
    """Two clues about one card. One that says all that the other does stands for both."""
    narrower, wider = sorted([first, second], key=lambda clue: len(clue["faces"]))
    if set(narrower["faces"]) <= set(wider["faces"]):
        return narrower
    sure = [clue for clue in (first, second) if clue["known"]]
    known = [words for clue in sure for words in clue["known"]]
    doubts = [words for clue in (first, second) if clue not in sure for words in clue["doubts"]]
    faces = [face for face in first["faces"] if face in second["faces"]]
    return first | {"text": _(", ").join(known + doubts), "known": known, "doubts": doubts, "faces": faces}
