"""Names seats, cards and places as one viewer would, in any game."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import cast

from cardlang.dsl.i18n.messages import _, _n, is_you
from cardlang.dsl.values import lower_first, upper_first
from cardlang.interpreter.views.schema import Card, Face, Move, Part, Pile, Place, Value, View
from cardlang.presenter.sentences import (
    Piece,
    action_name,
    fill,
    is_a_verb,
    joined,
    label_of,
    parts_of,
    text_of,
    third_person,
)
from cardlang.presenter.targets import place_of
from cardlang.table.interface import Table

MOST_FACES_NAMED = 16


def team_name(team: int) -> str:
    return _("Team {letter}", letter=chr(ord("A") + team))


def is_shown(name: str) -> bool:
    """A zone whose name starts with an underscore is the game's own bookkeeping, which players are not shown."""
    return not name.startswith("_")


class Namer:
    def __init__(self, view: View) -> None:
        self.view = view
        self.names = view["names"]
        # In a replay, the player called You stays you, whoever's cards are shown.
        self.seat: int | None = next((seat for seat, name in enumerate(self.names) if is_you(name)), view["seat"])
        self.zones = {zone["name"]: zone for zone in view["game"]["zones"]}
        self._printed = {
            value: str(face["columns"][column])
            for face in view["game"]["faces"]
            for column, value in face["values"].items()
            if isinstance(value, str) and column in face["columns"]
        }

    def who(self, seat: int) -> Part:
        return {"text": _("You") if seat == self.seat else self.names[seat], "seat": seat}

    def whom(self, seat: int | None) -> Piece:
        if seat is None:
            return _("anyone")
        return {"text": _("you"), "seat": seat} if seat == self.seat else self.who(seat)

    def whom_all(self, seats: Sequence[int]) -> list[Part]:
        return joined([self.whom(seat) for seat in seats], with_and=True)

    def turn_of(self, seat: int) -> list[Part]:
        text = _("Your turn") if seat == self.seat else _("{name}'s turn", name=self.names[seat])
        return [{"text": text, "seat": seat}]

    def says(self, seat: int, template: str, **pieces: Piece) -> list[Part]:
        """Fills a template whose verb after `{who}` is written for "you". For anyone else, it conjugates the verb."""
        if seat != self.seat:
            template = re.sub(r"(?<=\{who\} )\w+", lambda verb: third_person(verb[0]), template)
        return fill(template, who=self.who(seat), **pieces)

    def does(self, seat: int, action: str) -> list[Part]:
        """An action's name is conjugated if it is a verb. One such as "income" is what the seat chooses."""
        if not is_a_verb(self.view, action):
            return self.says(seat, _("{who} choose {action}"), action=action_name(self.view, action))
        first, space, rest = label_of(self.view, action).partition(" ")
        verb = first if seat == self.seat else third_person(first)
        return fill(_("{who} {does}"), who=self.who(seat), does=verb + space + rest)

    def cards(self, faces: Sequence[Face | None]) -> list[Part]:
        seen = [face for face in faces if face]
        if len({face["label"] for face in seen}) > MOST_FACES_NAMED or not seen:
            return parts_of(_n(len(faces), "a card", "{n} cards"))
        by_label = {face["label"]: face for face in seen}
        amounts = {label: sum(face["label"] == label for face in seen) for label in by_label}
        items: list[Piece] = [
            {"text": label + (f" ×{amounts[label]}" if amounts[label] > 1 else ""), "face": face}
            for label, face in by_label.items()
        ]
        return joined(items + ([_("{n} more", n=len(faces) - len(seen))] if len(seen) < len(faces) else []))

    def place(self, at: Place) -> list[Part]:
        if at["zone"] is None:
            return parts_of(_("the box"))
        zone = self.zones[at["zone"]]
        if zone["per"] == "card":
            return self.cards([at.get("card")])
        name = lower_first(zone["label"]) + ("" if at["pile"] is None else f" #{at['pile'] + 1}")
        if name.startswith("to "):
            name = f"cards {name}"
        if (team := at.get("team")) is not None:
            return fill(_("{owner}'s {thing}"), owner=team_name(team), thing=name)
        if at["owner"] is None:
            return parts_of(name)
        if at["owner"] == self.seat:
            return fill(_("your {thing}"), thing=name)
        return fill(_("{owner}'s {thing}"), owner=self.who(at["owner"]), thing=name)

    def zone(self, at: Place) -> list[Part]:
        """Like `place`, without the number of a pile in a row."""
        return self.place(at | {"pile": None})

    def sight(self, at: Place) -> str | None:
        """Who sees the cards there. It is None for the box."""
        return self.zones[at["zone"]]["sight"] if at["zone"] else None

    def pile(self, pile: Pile) -> str:
        return upper_first(text_of(self.place(place_of(pile))))

    def value(self, value: object, sort: str | None) -> Piece:
        """A choice that is not a card or a pile."""
        if sort == "player":
            return self.whom(value if isinstance(value, int) else None)
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return self._printed.get(value) or label_of(self.view, value) if isinstance(value, str) else str(value)

    def terms(self, maker: int, partner: int | None, give: list[Part], want: list[Part]) -> list[Part]:
        """An offer. `give` and `want` are its two sides, in words, and empty if there is nothing on them."""
        whom = self.whom(partner)
        if not give:
            return self.says(maker, _("{who} ask {whom} for {want}"), whom=whom, want=want)
        if not want:
            return self.says(maker, _("{who} offer {whom} {give} as a gift"), whom=whom, give=give)
        return self.says(maker, _("{who} offer {whom} {give} for {want}"), whom=whom, give=give, want=want)

    def side(self, faces: Sequence[Face | None]) -> list[Part]:
        return self.cards(faces) if faces else []

    def choice(self, value: Value, sort: str | None) -> list[Part]:
        """An item of a move's `args`, or of the `options` for one."""
        if isinstance(value, list):
            return joined([self.choice(item, sort) for item in value]) or parts_of(_("nothing"))
        if not isinstance(value, dict):
            return parts_of(self.value(value, sort))
        if "position" not in value:
            return self.place(cast(Place, value)) if "zone" in value else self.cards([cast(Face, value)])
        card = cast(Card, value)
        if card["face"]:
            return self.cards([card["face"]])
        return fill(_("card {number} of {place}"), number=str(card["position"] + 1), place=self.place(card))

    def new_offer(self, seat: int, args: Mapping[str, Value]) -> list[Part]:
        give, want = self.side([card["face"] for card in args["give"]]), self.side(args["want"])
        return self.terms(seat, args["partner"], give, want)

    def advice(self, move: Move, view: View, sorts: Mapping[str, str | None]) -> list[Part]:
        """A move that has yet to be made in `view`. `sorts` has the type of each of its choices."""
        action, args, name = move["action"], move["args"], action_name(view, move["action"])
        if action == "offer":
            return self.new_offer(move["seat"], args)
        if action == "accept":
            number = [offer["id"] for offer in view["offers"]].index(args["offer"]) + 1
            return parts_of(_("Accept offer {number}", number=number))
        picks = [self.choice(value, sorts.get(key)) for key, value in args.items() if action != "pass"]
        return fill(_("{what}: {which}"), what=name, which=joined(picks)) if picks else parts_of(name)

    def hint(self, table: Table, view: View, move: Move) -> list[Part]:
        """Words a move that the table's `hint` gave for `view`. Raises `Refused`."""
        chosen: dict[str, Value] = {}
        sorts = {}
        for name, value in move["args"].items() if move["action"] != "pass" else ():
            sorts[name] = table.options(move["action"], chosen, [])["type"]
            chosen[name] = value
        return fill(_("Hint: {move}"), move=self.advice(move, view, sorts))
