"""Cards, piles and values as plain data and as words, for one viewer. docs/authors/api.md describes the shapes."""

from __future__ import annotations

from typing import Any

from cardlang.dsl import types
from cardlang.dsl.i18n.messages import _, is_you, pgettext
from cardlang.dsl.i18n.phrasebook import comma, listing
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Wording
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, lower_first
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.faults import Overrun
from cardlang.interpreter.state.log_entries import SeenCard, SeenPile
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledText, Values
from cardlang.interpreter.state.step_budget import spend_on_text, width
from cardlang.interpreter.views import schema
from cardlang.interpreter.visibility.sight import as_listed, capture, listed_card, seen_card, spot


def plain_face(face: Face) -> schema.Face:
    values = {
        column: value.name if isinstance(value, Symbol) else value
        for column, value in face.columns.items()
        if isinstance(value, Symbol) or type(value) is int
    }
    plain: schema.Face = {"type": face.type, "values": values, "label": face.label, "ink": face.ink}
    return plain if face.original is None else plain | {"original": face.original}


def fits(given: Any, actual: Any) -> bool:
    """Whether plain data from outside describes `actual`. It may leave keys out, but none of a face's values."""
    if not isinstance(actual, dict):
        return type(given) is type(actual) and given == actual
    if not isinstance(given, dict) or not actual.keys() & given.keys():
        return False
    if "label" in given and "label" in actual and ("original" in given or given["label"] != actual["label"]):
        # A move means the same in every language.
        given = given | {"label": given.get("original", given["label"])}
        actual = actual | {"label": actual.get("original", actual["label"])}
    for key, value in given.items():
        blind = key == "face" and value is None and "position" in given
        if key in actual and not blind and not (value == actual[key] if key == "values" else fits(value, actual[key])):
            return False
    return True


class Viewpoint:
    """A position as one viewer sees it. `viewer` may hold several bits: then only what all of them saw shows."""

    def __init__(self, s: Position, viewer: int) -> None:
        self.s = s
        self.viewer = viewer
        self.rules = s.program.rules
        self._listed: dict[int, list[int]] = {}
        self._places: dict[int, tuple[int, int]] = {}

    def sees(self, card: SeenCard) -> bool:
        return card.seen & self.viewer == self.viewer

    def face(self, card: SeenCard | None) -> schema.Face | None:
        return plain_face(self.rules.faces[card.face]) if card and self.sees(card) else None

    def listed(self, pile: int) -> list[int]:
        if pile not in self._listed:
            self._listed[pile] = as_listed(self.s, pile, self.viewer)
        return self._listed[pile]

    def place_of(self, card: int) -> tuple[int, int]:
        if card not in self._places:
            pile = self.s.where[card]
            self._places |= {other: (pile, place) for place, other in enumerate(self.listed(pile))}
        return self._places[card]

    def whose(self, holder: Zone | Track | None, number: int | None, host: SeenCard | None) -> schema.Holder:
        per = holder and holder.per
        return {
            "owner": number if per == "player" else None,
            "team": number if per == "team" else None,
            "card": self.face(host),
        }

    def spot(self, at: SeenPile) -> schema.Place:
        place = self.s.places[at.pile]
        zone = place.zone
        whose = self.whose(zone, place.holder, at.host)
        return {
            "zone": zone.name if zone else None,
            "owner": whose["owner"],
            "team": whose["team"],
            "card": whose["card"],
            "pile": place.number,
        }

    def pile(self, pile: int, nesting: int = 0) -> schema.Place:
        """A pile as a move names it: `team`, `card` and `at` are left out unless it belongs to a team or a card."""
        at, host = spot(self.s, pile), self.s.places[pile].host
        result = self.spot(at)
        if result["team"] is None:
            del result["team"]
        if result["card"] is None:
            del result["card"]
        elif host is not None and nesting < 10:
            result["at"] = self.card(host, nesting + 1)
        return result

    def card(self, card: int, nesting: int = 0) -> schema.Card:
        pile, position = self.place_of(card)
        return {"face": self.face(listed_card(self.s, card)), **self.pile(pile, nesting), "position": position}

    def choice(self, value: Any, of: Type) -> Any:
        """The value of one of a move's choices, as plain data."""
        if value is None:
            return None
        if of.inner:
            return [self.choice(item, of.inner) for item in value]
        if of.sort == "card":
            return self.card(value) if value < len(self.s.where) else self.face(seen_card(self.s, value))
        if of == types.OFFER:
            return value.id
        return self.pile(value) if of.sort == "pile" else self.value(value, of)

    def value(self, value: Any, of: Type) -> Any:
        """A value as plain data. It must have gone through `capture`, which notes who could see its cards."""
        if value is None:
            return None
        if of.inner:
            return [self.value(item, of.inner) for item in value]
        if of.is_symbol:
            return self.rules.symbols[value].name
        if of == types.SCALE:
            return [list(step) for step in value.steps]
        if of.sort == "pile":
            return self.spot(value)
        return self.face(value) if of.sort == "card" else value

    def parts(self, value: Any, of: Type) -> list[schema.Part]:
        """A captured value in words. A part that stands for a seat or a card says so, for a table to colour it."""
        if value is None:
            return [{"text": _("nobody") if of == types.PLAYER else _("none")}]
        if of.inner:
            items = [self.parts(item, of.inner) for item in value] or [[{"text": _("nothing")}]]
            separator: schema.Part = {"text": comma()}
            return [part for item in items for part in (separator, *item)][1:]
        if of.sort == "card":
            face = self.face(value)
            return [{"text": face["label"], "face": face} if face else {"text": pgettext("a hidden card", "a card")}]
        if of == types.PLAYER:
            return [{"text": self.s.names[value], "seat": value}]
        if of == types.OFFER:
            return [{"text": _("{maker}'s offer", maker=self.s.names[value.maker])}]
        if of.sort == "pile":
            return [{"text": self._pile_name(value)}]
        return [{"text": self.rules.phrasebook.shown(self.rules.symbols[value] if of.is_symbol else value)}]

    def words(self, value: Any, of: Type) -> str:
        """A value of the current position in words. It captures the value itself."""
        return "".join(part["text"] for part in self.parts(capture(self.s, value, of), of))

    def filled(self, wording: Wording, values: list[Any]) -> list[schema.Part]:
        value_of = dict(zip(wording.values, values, strict=True))
        parts: list[schema.Part] = []
        for part in wording.shown:
            parts += [{"text": part}] if isinstance(part, str) else self.parts(value_of[part], part.type)
        return parts

    def text(self, text: CompiledText, arguments: Values) -> str:
        """Fills in a description or a reason. If its values cannot be worked out, their names stand in for them.

        It spends the position's steps, so that all the texts of one view share them.
        """
        depth = self.s.depth
        try:
            values = captured(self.s, text.wording, text.values.run(self.s, *arguments[: text.values.arity]))
        except Overrun as error:
            error.span = error.span or text.span
            raise
        except CAUGHT:
            self.s.depth = depth
            return text.wording.sketch(self.rules.phrasebook)
        return "".join(part["text"] for part in self.filled(text.wording, values))

    def _pile_name(self, at: SeenPile) -> str:
        place = self.s.places[at.pile]
        if place.zone is None:
            return _("the box")
        name = place.zone.label + ("" if place.number is None else f" {place.number + 1}")
        if at.host:
            return _("{pile} of {card}", pile=name, card=self.parts(at.host, types.CARD)[0]["text"])
        if place.holder is None:
            return name
        seats = [seat for seat, team in enumerate(self.rules.teams or []) if team == place.holder]
        owners = listing([self.s.names[seat] for seat in (seats if place.owner is None else [place.owner])], "and")
        name = lower_first(name)
        if is_you(owners):
            return _("your {thing}", thing=name)
        return _("{owners}'s {pile}", owners=owners, pile=name)


def captured(s: Position, wording: Wording, values: tuple[Any, ...]) -> list[Any]:
    """The values of a text as they can be seen at this moment, with the steps paid for showing them."""
    pairs = [(value, part.type) for value, part in zip(values, wording.values, strict=True)]
    fixed = sum([len(part) for part in wording.parts if isinstance(part, str)])
    spend_on_text(s, 16 + fixed + sum([width(s, value, of) for value, of in pairs]))
    return [capture(s, value, of) for value, of in pairs]
