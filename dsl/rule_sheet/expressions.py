"""Puts values into words: `the top card of the deck`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir.rules import Define, Expr, Rules, Track, Var, Wording
from cardlang.dsl.rule_sheet import conditions, glossary
from cardlang.dsl.rule_sheet.english import PLAINLY, Mood, a, clipped, is_plural, says
from cardlang.dsl.rule_sheet.folding import Folder, Known
from cardlang.dsl.rule_sheet.names import (
    card_name,
    constant,
    is_whole_kind,
    noun_for,
    shared_marks,
    track_name,
    zone_name,
)
from cardlang.dsl.rule_sheet.vocabulary import belonging, named, plural, series
from cardlang.dsl.types import FLAG, NUMBER, PLAYER, TEXT

# Counting each phrase as often as it is part of a longer one. The largest bundled game needs under 1% of this.
MOST_LETTERS = 3_000_000
_TEMPLATES = {
    "active": N_("the active player"),
    "cards": "{0}",
    "one": "{0}",
    "only": "{0}",
    "card_order": "{0}",
    "negative": N_("minus {0}"),
    "range": N_("the numbers from {0} to {1}"),
    "join": N_("{0} and {1}"),
    "without": N_("{0} without {1}"),
    "distinct": N_("{0}, each counted once,"),
    "together": N_("{0}, all together,"),
    "card_owner": N_("whoever last held {0}"),
    "seat": N_("the player in seat {0}"),
    "following": N_("the player after {0}"),
    "around": N_("the players, starting with {0},"),
    "distance": N_("the number of seats from {0} on to {1}"),
    "position": N_("the place of {1} in {0}"),
    "from_on": N_("{1} and all that follows it in {0}"),
    "subsets": N_("the ways to pick {1} from {0}"),
}
_ARITHMETIC = {
    "+": N_("{0} plus {1}"),
    "-": N_("{0} minus {1}"),
    "multiply": N_("{0} times {1}"),
    "divide": N_("{0} divided by {1}, rounded down,"),
    "mod": N_("the remainder of {0} divided by {1}"),
}
_OFFER_PARTS = {
    "owner": N_("the maker of {0}"),
    "partner": N_("the player that {0} is made to"),
    "give": N_("the cards given in {0}"),
    "want": N_("the cards asked for in {0}"),
}
_EXTREMES = {"min": "lowest", "max": "highest", "sum": "total"}


class Group(NamedTuple):
    """The items of a list: `card`, `in the deck`, `that is red`."""

    noun: str
    place: str = ""
    relative: str = ""
    measure: str = ""  # the word that it is counted with, in a language that has them

    def counted(self, quantity: str) -> str:
        return self.many(quantity)

    def one(self, word: str = "") -> str:
        return " ".join(filter(None, [word, self.noun, self.place, self.relative]))

    def many(self, word: str = "") -> str:
        link, _, rest = self.relative.partition(" ")
        relative = says(link, rest, many=True) if link in ("that", "who") and " not " not in rest[:9] else self.relative
        relative = relative.replace(f"{link} is not", f"{link} are not").replace(f"{link} does not", f"{link} do not")
        return " ".join(filter(None, [word, plural(self.noun), self.place, relative]))


def _poured(together: Expr) -> Expr | None:
    """The list that was given to `together`, before each of its items was made a list."""
    each = together.args[0]
    return each.args[0] if each.op == "map" else None


class Phrases:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.folder = Folder()
        self.called: dict[Var, str] = {}
        self.terms: dict[Define, None] = {}  # those mentioned so far, which the sheet has to explain
        self.unworded: set[str] = set()
        self._items: list[str] = []
        self._room = MOST_LETTERS

    def of(self, value: Expr) -> str:
        return self._counted(self._phrase(value))

    def clause(self, value: Expr, mood: Mood = PLAINLY) -> str:
        return conditions.clause(self, value, mood)

    def marked(self, track: Track, whose: tuple[Expr, ...], mood: Mood) -> str:
        return conditions.marked(self, track, whose, mood)

    def term(self, call: Expr, mood: Mood) -> str:
        return glossary.mention(self, call, mood)

    def _counted(self, text: str) -> str:
        self._room -= len(text)
        if self._room < 0:
            raise refusal("This game's rules are too long to be put into words.")
        return text

    def _phrase(self, value: Expr) -> str:
        op, args = value.op, value.args
        if op == "together" and (parts := _poured(value)):
            if parts.type.item.sort == "pile":
                return _("the cards in {piles}", piles=self.operand(parts))
            args = (parts,)
        if op in _TEMPLATES:
            return translated(_TEMPLATES[op]).format(*map(self.operand, args))
        if value.type == FLAG and op not in ("const", "if"):
            return _("whether {fact}", fact=self.clause(value))
        match op:
            case "const":
                return constant(value.data, value.type, self.rules)
            case "var":
                return self.variable(value.data)
            case "list":
                return series([self.operand(item) for item in args])
            case "pile" | "row":
                return self.held(zone_name(value.data), args)
            case "new_pile":
                return _("a new pile in {row}", row=self.held(zone_name(value.data), args))
            case "track":
                return self.held(track_name(value.data), args)
            case "column":
                return belonging(self.operand(args[0]), named(value.data))
            case "pile_owner":
                return belonging(self.operand(args[0]), _("owner"))
            case "offer_part":
                return translated(_OFFER_PARTS[value.data]).format(self.of(args[0]))
            case "call":
                return glossary.mention(self, value)
            case "if":
                return "; ".join(self.cases(value))
            case "binary" | "multiply" | "divide" | "mod":
                return self._arithmetic(value)
            case "scale_at":
                scale = (
                    _("the scale {scale}", scale=self.of(args[0])) if args[0].op == "const" else self.operand(args[0])
                )
                return _("what {number} gives on {scale}", number=self.operand(args[1]), scale=scale)
            case "left" | "right":
                side, seats = belonging(self.of(args[0]), op), self.operand(args[1])
                if not seats.isdecimal():
                    return f"the player as many places to {side} as {seats}"
                return f"the player on {side}" if seats == "1" else f"the player {seats} places to {side}"
            case "pattern" if value.type.sort == "card":
                text = self.group(value).one("the")
                return text.removesuffix(" card") if len(text) <= len("the 10♠ card") and not text.isascii() else text
            case "pattern" | "filter":
                return self.group(value).many("all the" if op == "pattern" else "the")
        return self.from_a_list(value)

    def from_a_list(self, value: Expr) -> str:
        op, args = value.op, value.args
        match op:
            case "count":
                return self.group(args[0]).many("the number of")
            case "map" if column := self.column_of(value):
                return _("the {thing} of {owner}", thing=plural(column), owner=self.group(args[0]).many("the"))
            case "map":
                group = self.group(args[0], value.data)
                with self.item(value.data, group) as name:
                    text = self.operand(args[1])
                if text.startswith(f"{name}'s ") and text.count(name) == 1 and text.count(" ") == name.count(" ") + 1:
                    return f"the {text.split()[-1]} of {group.one('each')}"
                return f"{text}, for {group.one('each')},"
            case "sum" | "min" | "max":
                return self._extreme(_EXTREMES[op], args[0])
            case "most" if column := self.column_of(args[0]):
                return f"{self.group(args[0].args[0]).many('the largest number of')} with the same {column}"
            case "most":
                return _("the largest number that are alike among {values}", values=self.of(args[0]))
            case "top" if args[0].op == "cards":
                return _("the top card of {pile}", pile=self.of(args[0]))
            case "first" | "last" | "top":
                return self.group(args[0]).one("the first" if op == "first" else "the last")
            case "random":
                return self.group(args[0]).one("a random")
            case "item":
                return self._item(*args)
            case "highest" | "lowest" | "sorted":
                return self._ranked(value)
        self.unworded.add(op)
        return clipped(value.span.text)

    def operand(self, value: Expr) -> str:
        """In brackets, if it would run into the words around it."""
        text = self.of(value)
        is_loose = value.op in ("if", "multiply", "divide", "scale_at") or (value.op, value.type) == ("binary", NUMBER)
        return f"({text})" if is_loose else text

    def cards(self, value: Expr) -> str:
        """A pile stands for all that is in it."""
        is_pile = value.type.sort == "pile" or value.op == "cards"
        return _("all the cards in {pile}", pile=self.operand(value)) if is_pile else self.operand(value)

    def held(self, name: str, whose: tuple[Expr, ...]) -> str:
        return belonging(self.operand(whose[0]), name) if whose else f"the {name}"

    def variable(self, variable: Var) -> str:
        if variable in self.called:
            return self.called[variable]
        name = named(variable.name)
        if variable.name == "me":
            return _("you")
        if variable.type == FLAG or (variable.type == NUMBER and name not in ("number", "place", "amount")):
            return f"“{name}”"
        if variable.type == PLAYER and name in ("player", "other"):
            return "that player" if name == "player" else "the other player"
        return f"the {noun_for(variable.type) if name == 'it' else name}"

    @contextmanager
    def item(self, variable: Var, group: Group) -> Iterator[str]:
        """Gives the item of a list a name that no item around it has."""
        name = f"that {group.noun}"
        if name in self._items:
            name = f"this {group.noun}" if f"this {group.noun}" not in self._items else f"the inner {group.noun}"
        with self.calling(variable, name):
            yield name

    @contextmanager
    def calling(self, variable: Var, name: str) -> Iterator[None]:
        before = self.called.get(variable)
        self.called[variable] = name
        self._items.append(name)
        yield
        self._items.pop()
        del self.called[variable]
        if before:
            self.called[variable] = before

    def group(self, value: Expr, item: Var | None = None) -> Group:
        noun = noun_for(value.type.inner or value.type)
        if item and item.name != "it" and len(item.name) > 1:
            noun = f"other {noun}" if item.name == "other" else named(item.name)
        match value.op:
            case "const" if self.of(value) == "everyone" or is_whole_kind(value, self.rules):
                return Group(noun)
            case "around":
                first = "the active one" if value.args[0].op == "active" else self.of(value.args[0])
                return Group(noun, f", starting with {first},")
            case "range":
                return Group(noun, "from {} to {}".format(*map(self.operand, value.args)))
            case "pattern":
                return self._pattern(value)
            case "filter":
                return self._filtered(value, item)
        text = self.operand(value)
        if value.op == "var" and text == f"the {plural(noun)}":
            return Group(noun)
        if value.op != "join" and text.startswith(head := f"the {plural(noun)} "):
            return Group(noun, text.removeprefix(head))
        is_loose = value.op in ("const", "list", "join", "call", "row", "map", "without", "distinct", "together")
        return Group(noun, f"{'among' if is_loose else 'in'} {text}")

    def _filtered(self, value: Expr, item: Var | None) -> Group:
        group = self.group(value.args[0], item or value.data)
        with self.item(value.data, group) as name:
            text = self.clause(value.args[1])
        is_player = value.data.type == PLAYER
        if text.startswith(f"{name}'s "):
            text = "whose" + text.removeprefix(f"{name}'s")
        elif text.startswith(f"{name} "):
            text = ("who" if is_player else "that") + text.removeprefix(name)
        else:
            text = f"for {'whom' if is_player else 'which'} {text}"
        if value.args[0].op in ("join", "call"):
            group = group._replace(place=f"({group.place})")
        return group._replace(relative=f"{group.relative} and {text}" if group.relative else text)

    def _pattern(self, value: Expr) -> Group:
        card_type = value.type.innermost.name
        faces = [self.rules.faces[face] for found in value.data.values() for face in found]
        every = [face for face in self.rules.faces if face.type == card_type]
        if not faces:
            return Group(card_name(card_type), "of a sort that is not in this game")
        if len(faces) == 1 < len(every) and not value.args:
            return Group(f"{clipped(faces[0].label)} card")
        marks = shared_marks(faces, every) + [self.operand(argument) for argument in value.args]
        return Group(card_name(card_type), f"with {series(marks)}" if marks else "")

    def column_of(self, value: Expr) -> str | None:
        """For a list such as `hand.cost`, the word after the dot."""
        if value.op != "map" or value.args[1].op not in ("column", "track"):
            return None
        body = value.args[1]
        if not body.args or body.args[0].op != "var" or body.args[0].data is not value.data:
            return None
        return named(body.data) if body.op == "column" else track_name(body.data)

    def cases(self, value: Expr) -> list[str]:
        cases = []
        while value.op == "if":
            cases.append(_("{value}, if {fact}", value=self.operand(value.args[1]), fact=self.clause(value.args[0])))
            value = value.args[2]
        return [
            cases[0],
            *(_("or else {case}", case=case) for case in cases[1:]),
            _("otherwise {value}", value=self.of(value)),
        ]

    def wording(self, wording: Wording, known: Known | None = None) -> str:
        """An author's text, with words in place of the values that only play can give."""
        pieces = []
        for part in wording.shown:
            if isinstance(part, str):
                pieces.append(clipped(part))
                continue
            value = self.folder.value(part, known or {})
            if value.op == "item" and value.args[0].op == "const":
                text = constant(value.args[0].data, value.args[0].type, self.rules, "or")
            else:
                text = self.of(value)
            pieces.append(text.replace("“", "").replace("”", "") if value.type == TEXT else text)
        return clipped("".join(pieces))

    def is_many(self, value: Expr) -> bool:
        value = value.args[0] if value.op == "cards" else value
        if value.op in ("pile", "row"):
            return is_plural(zone_name(value.data))
        if value.op == "var":
            return is_plural(self.variable(value.data)) or self.variable(value.data).startswith("the cards ")
        return value.op in ("filter", "map", "offer_part") and bool(value.type.inner)

    def names_many(self, value: Expr) -> bool:
        """Whether a term reads as several things: `the players who are still in`."""
        return value.op == "call" and self.of(value).startswith(f"the {plural(noun_for(value.type.item))} ")

    def _arithmetic(self, value: Expr) -> str:
        sign = value.data or value.op
        left, right = value.args
        runs_on = sign in ("+", "-") and left.op == "binary"
        return translated(_ARITHMETIC[sign]).format(
            self.of(left) if runs_on else self.operand(left), self.operand(right)
        )

    def _extreme(self, word: str, items: Expr) -> str:
        if column := self.column_of(items):
            return f"the {word} {column} {'of' if word == 'total' else 'among'} {self.group(items.args[0]).many('the')}"
        if items.op == "list" and len(items.args) == 2:
            word = {"lowest": "smaller", "highest": "larger"}.get(word, word)
        return f"the {word} of {self.of(items)}"

    def _item(self, items: Expr, place: Expr) -> str:
        if items.op != "const" or not 1 < len(items.data) < 10:
            return _(
                "{thing} at the position given by {place}",
                thing=self.group(items).one("the"),
                place=self.operand(place),
            )
        first = 1
        if place.op == "binary" and place.data == "+" and place.args[1].op == "const":
            place, first = place.args[0], 1 - place.args[1].data
        places = series([str(first + offset) for offset in range(len(items.data))], "or")
        return _(
            "{values} (when {place} is {places}, in that order)",
            values=constant(items.data, items.type, self.rules, "or"),
            place=self.of(place),
            places=places,
        )

    def _ranked(self, value: Expr) -> str:
        group = self.group(value.args[0])
        with self.item(value.data, group) as name:
            measure, *later = self.ranking_keys(value)
        own = f"{name}'s "
        if value.op == "sorted":
            by = "" if measure == name else " by " + measure.removeprefix(own)
            ties = ", then ".join(key.removeprefix(own) for key in later)
            return f"{group.many('the')}, sorted from low to high{by}{f' (ties are broken by {ties})' * bool(later)},"
        bests = [
            f"the {value.op} {key[len(own) :]}" if key.startswith(own) else f"the one for which {key} is {value.op}"
            for key in later
        ]
        ties = f" (a tie goes to {', then to '.join(bests)})" * bool(later)
        if measure == name:
            return group.one(f"the {value.op}") + ties
        if measure.startswith(own):
            return f"the {group.noun} with the {value.op} {measure[len(own) :]} among {group.many('the')}{ties}"
        return f"{group.one('the')} for which {measure} is {value.op}{ties}"

    def ranking_keys(self, ranking: Expr) -> list[str]:
        """What it ranks by, and then what breaks ties."""
        key = ranking.args[1]
        return [self.of(part) for part in (key.args if key.op == "list" else [key])]

    def any_of(self, value: Expr) -> str:
        """One of the things that a pattern names."""
        return self.of(value) if value.type.sort == "card" else a(self.group(value).one())
