"""Tells a seat's events as lines of a log, in any game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from cardlang.dsl.diagnostics import counted
from cardlang.dsl.values import words
from cardlang.table.protocol import Plain

MOST_FACES_NAMED = 16


class Line(NamedTuple):
    """Each part has its `text`, and a `seat` or a `face` if it stands for one."""

    tone: str  # heading, plain, quiet or loud
    parts: list[Plain]

    @property
    def text(self) -> str:
        return "".join(part["text"] for part in self.parts)


Piece = str | Plain | list[Plain]


def parts_of(*pieces: Piece) -> list[Plain]:
    return [
        part
        for piece in pieces
        for part in ([{"text": piece}] if isinstance(piece, str) else [piece] if isinstance(piece, dict) else piece)
    ]


def joined(items: Sequence[Piece], last: str = ", ") -> list[Plain]:
    glue = [""] + [", "] * (len(items) - 2) + [last]
    return parts_of(*(piece for pair in zip(glue, items, strict=False) for piece in pair if piece))


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


class Narrator:
    def __init__(self, view: Plain) -> None:
        self.seat: int | None = view["seat"]
        self.names: list[str] = view["names"]
        self.teams: list[int] = view["game"]["teams"] or []
        self.zones = {zone["name"]: zone for zone in view["game"]["zones"]}
        self.tracks = {track["name"]: track for track in view["game"]["tracks"]}
        self.lines: list[Line] = []
        self._passers: list[int] = []
        self._last_mover: int | None = None
        self._is_trading = False

    def tell(self, events: list[Plain]) -> None:
        events = _merged(events)
        told: list[Plain] = []  # moves that an earlier line has covered
        for index, event in enumerate(events):
            kind = event["kind"]
            line = None
            if kind == "trading":
                self._is_trading = event["open"]
            elif kind == "pass" and not event.get("forced"):
                self._pass(event["seat"])
            elif kind == "action":
                told = self._main_move(event, events[index + 1 :])
                journey = [piece for move in told for piece in (": ", self._journey(move, event["seat"]))]
                line = Line("plain", parts_of(self._does(event), *journey))
            elif not any(event is move for move in told):
                line = self._line(event)
            if kind == "deal":
                told = list(takewhile(lambda later: later["kind"] == "move", events[index + 1 :]))
            if line:
                self.lines.append(line)
                self._passers = []
            if kind in ("action", "turn", "phase"):
                self._last_mover = event["seat"] if kind == "action" else None

    def _main_move(self, action: Plain, later: list[Plain]) -> list[Plain]:
        """The move of the cards that were chosen, or with none chosen, the first of the mover's own; if any."""
        chosen = [
            value if isinstance(value, list) else [value]
            for name, value in action["args"].items()
            if action["types"][name] == "card"
        ]
        for move in takewhile(lambda event: event["kind"] not in ("action", "turn"), later):
            if (
                move["kind"] == "move"
                and move["cards"] in chosen
                and any(move["cards"])
                and move["from"]["pile"] is None
            ):
                return [move]
            if move["kind"] == "move" and move["from"]["owner"] == action["seat"]:
                is_private = self.zones[move["from"]["zone"]]["sight"] == "private"
                if not chosen or move["cards"] in chosen or (is_private and [None] * len(move["cards"]) in chosen):
                    return [move] if chosen or move is later[0] else []
        return []

    def who(self, seat: int) -> Plain:
        return {"text": "You" if seat == self.seat else self.names[seat], "seat": seat}

    def whom(self, seat: int | None) -> Piece:
        if seat is None:
            return "anyone"
        return {"text": "you", "seat": seat} if seat == self.seat else self.who(seat)

    def whose(self, seat: int) -> Plain:
        return {"text": "your" if seat == self.seat else f"{self.names[seat]}'s", "seat": seat}

    def verb(self, seat: int, phrase: str) -> list[Plain]:
        """An action's name is nearly always a verb, so it is bent like one."""
        first, _, rest = phrase.partition(" ")
        if seat != self.seat and first.isascii() and first.isalpha():
            if first.endswith("y") and first[-2:-1] not in "aeiou":
                first = first[:-1] + "ies"
            else:
                first = (
                    "has"
                    if first == "have"
                    else first + ("es" if first.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
                )
        return parts_of(self.who(seat), f" {first} {rest}".rstrip())

    def cards(self, faces: list[Plain | None]) -> list[Plain]:
        seen = [face for face in faces if face]
        if len({face["label"] for face in seen}) > MOST_FACES_NAMED or not seen:
            return parts_of("a card" if len(faces) == 1 else counted(len(faces), "card"))
        by_label = {face["label"]: face for face in seen}
        amounts = {label: sum(face["label"] == label for face in seen) for label in by_label}
        items: list[Piece] = [
            {"text": label + (f" ×{amounts[label]}" if amounts[label] > 1 else ""), "face": face}
            for label, face in by_label.items()
        ]
        return joined(items + ([f"{len(faces) - len(seen)} more"] if len(seen) < len(faces) else []))

    def place(self, at: Plain) -> list[Plain]:
        if at["zone"] is None:
            return parts_of("the box")
        zone = self.zones[at["zone"]]
        name = lower_first(zone["label"]) + ("" if at["pile"] is None else f" #{at['pile'] + 1}")
        if zone["per"] == "card":
            return self.cards([at.get("card")])
        if name.startswith("to ") and at["owner"] is not None:
            return parts_of(self.whom(at["owner"]), f" {name}")
        if at.get("team") is not None:
            return parts_of(f"{team_name(at['team'])}'s {name}")
        return parts_of(name) if at["owner"] is None else parts_of(self.whose(at["owner"]), f" {name}")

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
        parts = parts_of(joined(names, " and "), " pass") if len(names) > 1 else self.verb(seat, "pass")
        self.lines.append(Line("quiet", parts_of("Everyone passes") if len(names) == len(self.names) > 2 else parts))

    def _does(self, action: Plain) -> list[Plain]:
        said: list[Piece] = [
            words(value) if isinstance(value, str) else self._simple(value, action["types"][name])
            for name, value in action["args"].items()
            if isinstance(value, str | int)
        ]
        return parts_of(
            self.verb(action["seat"], words(action["action"])), parts_of(" (", joined(said), ")") if said else []
        )

    def _simple(self, value: int, of: str) -> Piece:
        return (
            self.whom(value)
            if of == "player"
            else {True: "yes", False: "no"}[bool(value)]
            if of == "flag"
            else str(value)
        )

    def _journey(self, move: Plain, mover: int | None = None) -> list[Plain]:
        target = move["to"] | {"owner": None} if move["to"]["owner"] == mover else move["to"]
        return parts_of(self.cards(move["cards"]), " → ", self.place(target))

    def _line(self, event: Plain) -> Line | None:
        match event["kind"]:
            case "turn":
                whose = self.whose(event["seat"])
                return Line(
                    "heading", parts_of(whose | {"text": whose["text"][:1].upper() + whose["text"][1:]}, " turn")
                )
            case "move":
                return self._move(event)
            case "pass" | "sealed" if event.get("forced"):
                return Line("quiet", parts_of("You have no move, so you pass"))
            case "sealed":
                return Line("quiet", self.verb(event["seat"], "have chosen"))
            case "shuffle":
                return Line("quiet", parts_of("Shuffled: ", self.place(event["in"])))
            case "reveal":
                to = (
                    []
                    if event["to"] is None
                    else parts_of(" to ", joined([self.whom(s) for s in event["to"]], " and "))
                )
                return Line(
                    "plain", parts_of("Shown", to, " from ", self.place(event["in"]), ": ", self.cards(event["cards"]))
                )
            case "track":
                return self._track(event)
            case "say":
                return Line("loud", event["parts"])
            case "phase" if not event["asks"]:
                return Line("quiet", event["parts"])
            case "trigger" if event["text"]:
                return Line("loud", parts_of(event["text"]))
            case "offer" | "deal" | "decline" | "withdraw" | "lapse":
                return self._trade(event["kind"], event["seat"], event["offer"])
            case "reverse":
                return Line("plain", parts_of("Play changes direction"))
            case "end":
                return Line("heading", parts_of("The game is over"))
        return None

    def _trade(self, kind: str, seat: int, offer: Plain) -> Line | None:
        maker, give, want = offer["from"], self.cards(offer["give"]), self.cards(offer["want"])
        if kind == "offer":
            if not offer["give"]:
                return Line("plain", parts_of(self.verb(maker, "ask"), " ", self.whom(offer["partner"]), " for ", want))
            price = parts_of(" for ", want) if offer["want"] else " as a gift"
            return Line(
                "plain", parts_of(self.verb(maker, "offer"), " ", self.whom(offer["partner"]), " ", give, price)
            )
        if kind == "deal":
            giver, taker, goods = (maker, seat, give) if offer["give"] else (seat, maker, want)
            price = parts_of(" for ", want) if offer["give"] and offer["want"] else ""
            return Line("loud", parts_of("Deal! ", self.verb(giver, "give"), " ", self.whom(taker), " ", goods, price))
        if kind == "withdraw":
            return Line("quiet", parts_of(self.verb(maker, "withdraw"), " an offer"))
        if maker != self.seat:
            return None
        if kind == "decline":
            return Line("plain", parts_of(self.verb(seat, "decline"), " your offer"))
        return Line("quiet", parts_of("Your offer of ", give, " has lapsed"))

    def foretell(self, events: list[Plain]) -> list[Plain]:
        """A preview, in one sentence."""
        lines = (self._journey(e) if e["kind"] == "move" else self._foreseen(e) for e in _merged(events))
        return [part for parts in lines if parts for part in [{"text": "; "}, *parts]][1:]

    def _foreseen(self, event: Plain) -> list[Plain]:
        if event["kind"] == "new_pile":
            return parts_of("new: ", self.place(event["in"]))
        line = self._line(event) if event["kind"] == "track" else None
        return line.parts if line else []

    def _move(self, move: Plain) -> Line | None:
        origin, target = move["from"], move["to"]
        if origin["zone"] is None and not any(move["cards"]):
            return None
        source, goal = self.zones.get(origin["zone"], {}), self.zones[target["zone"]]
        if (
            source.get("sight") == "hidden"
            and not source["per"]
            and goal["per"] == "player"
            and goal["sight"] == "private"
        ):
            return Line("plain", parts_of(self.verb(target["owner"], "draw"), " ", self.cards(move["cards"])))
        if source and not source["per"] and goal["per"] == "player" and goal["sight"] == "hidden":
            return Line("plain", parts_of(self.verb(target["owner"], "take"), " ", self.cards(move["cards"])))
        if any(move["cards"]):
            return Line("plain", self._journey(move))
        return Line(
            "plain", parts_of(self.cards(move["cards"]), " from ", self.place(origin), " → ", self.place(target))
        )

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
        if holder and type(value) is int and type(before) is int:
            return Line("loud", parts_of(holder, f": {value - before:+} {lower_first(label)}"))
        text = label if value is True else f"{label}: {event['text']}"
        return Line("loud", parts_of(holder, f": {lower_first(text)}") if holder else parts_of(text))


def team_name(team: int) -> str:
    return f"Team {chr(ord('A') + team)}"


def _merged(events: list[Plain]) -> list[Plain]:
    """Cards that go to one place, one lot after another, are told as one move."""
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
        else:
            merged.append(event)
    return merged
