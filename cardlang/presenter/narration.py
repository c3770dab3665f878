"""Tells a seat's events as lines of a log, in any game."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.naming import Speaker, team_name
from cardlang.presenter.sentences import Piece, after_you, fill, joined, label_of, lower_first, parts_of, text_of
from cardlang.table.interface import Plain
from cardlang.table.room_interface import ChatMessage


class Line(NamedTuple):
    tone: str  # heading, plain, quiet or loud
    parts: list[Plain]

    @property
    def text(self) -> str:
        return text_of(self.parts)


def remark_line(remark: ChatMessage) -> Line:
    """The sign in front tells chat from the game's own lines, whatever it says."""
    if remark.name is None:
        return Line("quiet", parts_of(remark.text))
    who = {"text": remark.name} if remark.seat is None else {"text": remark.name, "seat": remark.seat}
    return Line("plain", [{"text": "❝ "}, who, {"text": f": {remark.text}"}])


class Narrator(Speaker):
    def __init__(self, view: Plain) -> None:
        super().__init__(view)
        self.tracks = {track["name"]: track for track in view["game"]["tracks"]}
        self.lines: list[Line] = []
        self._passers: list[int] = []
        self._last_mover: int | None = None
        self._is_trading = False

    def tell(self, events: list[Plain]) -> None:
        """Adds to `lines`. The last of them may be rewritten, when it tells who has passed."""
        events = _merged(events)
        told: list[Plain] = []  # moves that an earlier line has covered
        for index, event in enumerate(events):
            kind = event["kind"]
            later = (events[after] for after in range(index + 1, len(events)))
            line = None
            if kind == "trading":
                self._is_trading = event["open"]
            elif kind == "pass" and not event.get("forced"):
                self._pass(event["seat"])
            elif kind == "action":
                told = self._main_move(event, list(takewhile(lambda e: e["kind"] not in ("action", "turn"), later)))
                line = Line("plain", self._action(event, told))
            elif index and (_only_notes(event, events[index - 1]) or _only_stays_up(event, events[index - 1])):
                pass
            elif not any(event is move for move in told):
                line = self._line(event)
            if kind == "deal":
                told = list(takewhile(lambda e: e["kind"] == "move", later))
            if line:
                self.lines.append(line)
                self._passers = []
            if kind in ("action", "turn", "phase"):
                self._last_mover = event["seat"] if kind == "action" else None

    def overhear(self, remark: ChatMessage) -> None:
        self.lines.append(remark_line(remark))
        self._passers = []

    def foretell(self, events: list[Plain]) -> list[Plain]:
        """A preview, in one sentence."""
        lines = (self._journey(e) if e["kind"] == "move" else self._foreseen(e) for e in _merged(events))
        return [part for parts in lines if parts for part in [{"text": _("; ")}, *parts]][1:]

    def _main_move(self, action: Plain, later: list[Plain]) -> list[Plain]:
        """The move of the cards that were chosen, or with none chosen, the first of the mover's own; if any."""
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
                is_a_hand = self.zones[move["from"]["zone"]]["sight"] in ("private", "hidden from owner")
                if not chosen or move["cards"] in chosen or (is_a_hand and [None] * len(move["cards"]) in chosen):
                    return [move] if chosen or move is later[0] else []
        return []

    def _pass(self, seat: int) -> None:
        mover, self._last_mover = self._last_mover, None
        if seat == mover or self._is_trading:
            return  # they have only finished, or are not bidding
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

    def _action(self, action: Plain, moves: list[Plain]) -> list[Plain]:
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
        return fill(_("{what}: {which}"), what=parts, which=self._journey(moves[0], action["seat"])) if moves else parts

    def _journey(self, move: Plain, mover: int | None = None) -> list[Plain]:
        target = move["to"] | {"owner": None} if move["to"]["owner"] == mover else move["to"]
        return parts_of(self.cards(move["cards"]), " → ", self.place(target))

    def _authors(self, parts: list[Plain]) -> list[Plain]:
        """A game's own sentence, which is written about a third person."""
        told, you = list(parts), {"text": "You", "seat": self.seat}
        for index in (index for index, part in enumerate(parts) if part == you):
            if text_of(parts[:index]).rstrip()[-1:] not in ".!?:":
                told[index] = you | {"text": "you"}
            told[index + 1 : index + 2] = [part | {"text": after_you(part["text"])} for part in parts[index + 1 :][:1]]
        return told

    def _line(self, event: Plain) -> Line | None:
        match event["kind"]:
            case "turn":
                return Line("heading", self.turn_of(event["seat"]))
            case "move":
                return self._move(event)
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
                return Line("loud", self._authors(event["parts"]))
            case "phase" if not event["asks"]:
                return Line("quiet", self._authors(event["parts"]))
            case "trigger" if event["text"]:
                return Line("loud", parts_of(event["text"]))
            case "offer" | "deal" | "decline" | "withdraw" | "lapse":
                return self._trade(event["kind"], event["seat"], event["offer"])
            case "reverse":
                return Line("plain", parts_of(_("Play changes direction")))
            case "end":
                return Line("heading", parts_of(_("The game is over")))
        return None

    def _reveal(self, event: Plain) -> list[Plain]:
        place, cards = self.place(event["in"]), self.cards(event["cards"])
        if event["to"] is None:
            return fill(_("Shown from {place}: {cards}"), place=place, cards=cards)
        whom = joined([self.whom(seat) for seat in event["to"]], with_and=True)
        return fill(_("Shown to {whom} from {place}: {cards}"), whom=whom, place=place, cards=cards)

    def _clue(self, event: Plain) -> list[Plain]:
        places: dict[str, list[str]] = {}
        for card in filter(None, event["cards"]):
            places.setdefault(card["text"], []).append("" if card["position"] is None else f"#{card['position'] + 1}")
        if not places:
            whom = joined([self.whom(seat) for seat in event["to"]], with_and=True)
            return fill(_("A clue for {whom} about {place}"), whom=whom, place=self.place(event["in"]))
        told = _("; ").join(f"{' '.join(at) + ':' if all(at) else f'{len(at)}×'} {text}" for text, at in places.items())
        return fill(_("A clue about {place}: {told}"), place=self.place(event["in"]), told=told)

    def _trade(self, kind: str, seat: int, offer: Plain) -> Line | None:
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

    def _foreseen(self, event: Plain) -> list[Plain]:
        if event["kind"] == "new_pile":
            return fill(_("new: {place}"), place=self.place(event["in"]))
        line = self._line(event) if event["kind"] == "track" else None
        return line.parts if line else []

    def _move(self, move: Plain) -> Line | None:
        origin, target, cards = move["from"], move["to"], self.cards(move["cards"])
        if origin["zone"] is None and not any(move["cards"]):
            return None
        source, goal = self.zones.get(origin["zone"], {}), self.zones[target["zone"]]
        # The table does not show a zone whose name is private, so the log tells only where cards end up.
        if goal["name"].startswith("_"):
            return None
        if source and source["name"].startswith("_"):
            return Line("plain", self._journey(move)) if any(move["cards"]) else None
        if source and not source["per"] and goal["per"] == "player":
            if source["sight"] == "hidden" and goal["sight"] in ("private", "hidden from owner"):
                return Line("plain", self.says(target["owner"], _("{who} draw {cards}"), cards=cards))
            if goal["sight"] == "hidden":
                return Line("plain", self.says(target["owner"], _("{who} take {cards}"), cards=cards))
        if origin == target:
            return Line("quiet", fill(_("Moved within {place}: {cards}"), place=self.place(origin), cards=cards))
        if any(move["cards"]):
            return Line("plain", self._journey(move))
        template = _("{cards} from {origin} → {target}")
        return Line("plain", fill(template, cards=cards, origin=self.place(origin), target=self.place(target)))

    def _track(self, event: Plain) -> Line | None:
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


def _only_notes(track: Plain, before: Plain) -> bool:
    """Whether a track is just set to what its owner has chosen, such as a bid."""
    is_own_action = track["kind"] == "track" and before["kind"] == "action" and before["seat"] == track["owner"]
    return is_own_action and [track["value"]] == list(before["args"].values())


def _only_stays_up(flip: Plain, before: Plain) -> bool:
    """Whether these cards have just been seen to arrive."""
    follows_a_move = flip["kind"] == "flip" and flip["up"] and before["kind"] == "move"
    return follows_a_move and all(card and card in before["cards"] for card in flip["cards"])


def _merged(events: list[Plain]) -> list[Plain]:
    """Cards that go to one place, one lot after another, are told as one; so are clues about the same cards."""
    merged: list[Plain] = []
    for event in events:
        last = merged[-1] if merged else {}
        both_moves = event["kind"] == last.get("kind") == "move"
        if (
            both_moves
            and event["to"] == last["to"]
            and (event["from"] == last["from"] or all(event["cards"] + last["cards"]))
        ):
            merged[-1] = last | {"cards": last["cards"] + event["cards"]}
        elif event["kind"] == last.get("kind") == "clue" and _are_of_the_same_cards(last, event):
            merged[-1] = last | {"cards": list(map(_both, last["cards"], event["cards"]))}
        else:
            merged.append(event)
    return merged


def _are_of_the_same_cards(first: Plain, second: Plain) -> bool:
    places = [[card and card["position"] for card in clue["cards"]] for clue in (first, second)]
    return (first["in"], first["to"], places[0]) == (second["in"], second["to"], places[1]) and None not in places[0]


def _both(first: Plain, second: Plain) -> Plain:
    """Two clues about one card. One that says all that the other does stands for both."""
    narrower, wider = sorted([first, second], key=lambda clue: len(clue["faces"]))
    if set(narrower["faces"]) <= set(wider["faces"]):
        return narrower
    sure = [clue for clue in (first, second) if clue["known"]]
    known = [words for clue in sure for words in clue["known"]]
    doubts = [words for clue in (first, second) if clue not in sure for words in clue["doubts"]]
    faces = [face for face in first["faces"] if face in second["faces"]]
    return first | {"text": _(", ").join(known + doubts), "known": known, "doubts": doubts, "faces": faces}
