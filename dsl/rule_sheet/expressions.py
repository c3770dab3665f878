"""Words expressions as English noun phrases: `the top card of the deck`. conditions.py words those that are facts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, assert_never

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, translated
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Define, Expr, Var, Wording
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet import conditions, terms
from cardlang.dsl.rule_sheet.english import LONGEST_TEXT, PLAINLY, Mood, a, clipped, is_plural, says
from cardlang.dsl.rule_sheet.folding import Bindings, Folder, builtin_of
from cardlang.dsl.rule_sheet.names import (
    card_name,
    constant,
    is_whole_kind,
    noun_for,
    shared_marks,
    track_name,
    zone_name,
)
from cardlang.dsl.rule_sheet.vocabulary import named, plural, possessive, series
from cardlang.dsl.types import FLAG, NUMBER, PLAYER, TEXT
from cardlang.dsl.values import Face

# A phrase counts again in each longer one that holds it. The largest bundled game needs under 1% of this.
MOST_LETTERS = 3_000_000
_AGGREGATES = {builtins.MIN: "lowest", builtins.MAX: "highest", builtins.SUM: "total"}
_PICKS = {builtins.FIRST: "the first", builtins.LAST: "the last", builtins.TOP: "the last", builtins.RANDOM: "a random"}
_ADDITIVE = (operators.ADD, operators.SUBTRACT)
_BRACKETED = (*_ADDITIVE, operators.MULTIPLY, operators.DIVIDE, operators.SCALE_AT)
_COMBINED_LISTS = (operators.JOIN, operators.WITHOUT, builtins.DISTINCT, builtins.TOGETHER)


class Group(NamedTuple):
    """A noun phrase for the items of a list, in parts: `card`, `in the deck`, `that is red`."""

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


class Phrases:
    """Words the folded expressions of one game, and remembers what it has called each variable."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.folder = Folder()
        self.called: dict[Var, str] = {}
        self.terms: dict[Define, None] = {}  # those mentioned so far, which the sheet has to explain
        self.unworded: set[str] = set()  # built-ins that had to be quoted from the file; only scenarios have any
        self._item_names: list[str] = []
        self._letters_left = MOST_LETTERS

    def of(self, value: Expr) -> str:
        is_fact = value.type == FLAG and not isinstance(value, ex.Const | ex.Conditional)
        return self._counted(_("whether {fact}", fact=self.clause(value)) if is_fact else self.noun_phrase(value))

    def clause(self, value: Expr, mood: Mood = PLAINLY) -> str:
        return conditions.clause(self, value, mood)

    def marked(self, track: Track, holder: Expr | None, mood: Mood) -> str:
        return conditions.marked(self, track, holder, mood)

    def term(self, define: Define, values: list[str], mood: Mood) -> str:
        return terms.term(define, values, mood)

    def mention(self, call: ex.Call, mood: Mood = PLAINLY) -> str:
        self.terms[call.define] = None
        # A description may name a value twice, and so double it at each call within a call.
        return clipped(self.term(call.define, [self.operand(arg) for arg in call.args], mood), 2 * LONGEST_TEXT)

    def _counted(self, text: str) -> str:
        self._letters_left -= len(text)
        if self._letters_left < 0:
            raise refusal("This game's rules are too long to be put into words.")
        return text

    def noun_phrase(self, value: Expr) -> str:
        match value:
            case ex.Const():
                return constant(value.value, value.type, self.rules)
            case ex.Read(variable):
                return self.variable(variable)
            case ex.ListOf(items):
                return series([self.operand(item) for item in items])
            case ex.PileOf(zone, holder) | ex.RowOf(zone, holder):
                return self.held(zone_name(zone), holder)
            case ex.NewPile(zone, holder):
                return _("a new pile in {row}", row=self.held(zone_name(zone), holder))
            case ex.TrackOf(track, holder):
                return self.held(track_name(track), holder)
            case ex.CardsIn(inner) | ex.Narrow(inner) | ex.Retype(inner):
                return self.operand(inner)
            case ex.Column(subject, name):
                return possessive(self.operand(subject), named(name))
            case ex.Call():
                return self.mention(value)
            case ex.Apply():
                return self._applied(value)
            case ex.Conditional():
                return "; ".join(self.cases(value))
            case ex.Logic() | ex.Matches() | ex.AnyIn():
                return self.of(value)
            case ex.Pattern() if value.type.sort == "card":
                text = self.group(value).one("the")
                return text.removesuffix(" card") if len(text) <= len("the 10♠ card") and not text.isascii() else text
            case ex.Pattern() | ex.Filter():
                return self.group(value).many("all the" if isinstance(value, ex.Pattern) else "the")
            case ex.Map():
                return self._mapped(value)
            case ex.Ranked():
                return self._ranked(value)
        assert_never(value)

    def _applied(self, value: ex.Apply) -> str:
        """Words a built-in by its record's template, unless the grammar has a better form for these arguments."""
        builtin = value.builtin
        match builtin, value.args:
            case operators.PILE_OWNER, [pile]:
                return possessive(self.operand(pile), _("owner"))
            case operators.SCALE_AT, [scale, number]:
                text = (
                    _("the scale {scale}", scale=self.of(scale)) if isinstance(scale, ex.Const) else self.operand(scale)
                )
                return _("what {number} gives on {scale}", number=self.operand(number), scale=text)
            case builtins.LEFT | builtins.RIGHT, [player, distance]:
                side, seats = possessive(self.of(player), builtin.name), self.operand(distance)
                if not seats.isdecimal():
                    return f"the player as many places to {side} as {seats}"
                return f"the player on {side}" if seats == "1" else f"the player {seats} places to {side}"
            case builtins.COUNT, [items]:
                return self.group(items).many("the number of")
            case builtins.MOST, [ex.Map(items) as values] if column := self.column_of(values):
                return f"{self.group(items).many('the largest number of')} with the same {column}"
            case builtins.TOGETHER, [ex.Map(piles)] if piles.type.item.sort == "pile":
                return _("the cards in {piles}", piles=self.operand(piles))
            case builtins.TOP, [ex.CardsIn() as pile]:
                return _("the top card of {pile}", pile=self.of(pile))
            case builtins.ITEM_AT, [items, place]:
                return self._item(items, place)
        if builtin.wording:
            return translated(builtin.wording).format(*self._arguments(value))
        if builtin in _AGGREGATES:
            return self._aggregate(_AGGREGATES[builtin], value.args[0])
        if builtin in _PICKS:
            return self.group(value.args[0]).one(_PICKS[builtin])
        self.unworded.add(builtin.name)
        return clipped(value.span.text)

    def _arguments(self, value: ex.Apply) -> list[str]:
        match value.builtin, value.args:
            case builtins.TOGETHER, [ex.Map(parts)]:
                # The checker adds this `Map`, to make a list of each part.
                return [self.operand(parts)]
            case operators.ADD | operators.SUBTRACT, [left, right] if builtin_of(left) in _ADDITIVE:
                return [self.of(left), self.operand(right)]
            case builtin, [only] if builtin is builtins.MOST or builtin in operators.OFFER_PARTS.values():
                return [self.of(only)]
        return [self.operand(argument) for argument in value.args]

    def _mapped(self, value: ex.Map) -> str:
        if column := self.column_of(value):
            return _("the {thing} of {owner}", thing=plural(column), owner=self.group(value.items).many("the"))
        group = self.group(value.items, value.item)
        with self.item(value.item, group) as name:
            text = self.operand(value.body)
        if text.startswith(f"{name}'s ") and text.count(name) == 1 and text.count(" ") == name.count(" ") + 1:
            return f"the {text.split()[-1]} of {group.one('each')}"
        return f"{text}, for {group.one('each')},"

    def operand(self, value: Expr) -> str:
        """The value's phrase, in brackets if it would run into the words around it."""
        text = self.of(value)
        return f"({text})" if isinstance(value, ex.Conditional) or builtin_of(value) in _BRACKETED else text

    def compared(self, side: Expr) -> str:
        """One side of a comparison, where arithmetic needs no brackets."""
        return self.operand(side) if isinstance(side, ex.Conditional) else self.of(side)

    def cards(self, value: Expr) -> str:
        """The phrase for some cards, where a pile stands for all that is in it."""
        is_pile = value.type.sort == "pile" or isinstance(value, ex.CardsIn)
        return _("all the cards in {pile}", pile=self.operand(value)) if is_pile else self.operand(value)

    def held(self, name: str, holder: Expr | None) -> str:
        return possessive(self.operand(holder), name) if holder else f"the {name}"

    def variable(self, variable: Var) -> str:
        if variable in self.called:
            return self.called[variable]
        name = named(variable.name)
        if variable.name == "me":
            return _("you")
        if variable.name == "this" and variable.type.sort == "card":
            return _("this card")
        if variable.type == FLAG or (variable.type == NUMBER and name not in ("number", "place", "amount")):
            return f"“{name}”"
        if variable.type == PLAYER and name in ("player", "other"):
            return "that player" if name == "player" else "the other player"
        return f"the {noun_for(variable.type) if name == 'it' else name}"

    @contextmanager
    def item(self, variable: Var, group: Group) -> Iterator[str]:
        """Gives the item of a list a name that no item around it has."""
        name = f"that {group.noun}"
        if name in self._item_names:
            name = f"this {group.noun}" if f"this {group.noun}" not in self._item_names else f"the inner {group.noun}"
        with self.calling(variable, name):
            yield name

    @contextmanager
    def calling(self, variable: Var, name: str) -> Iterator[None]:
        before = self.called.get(variable)
        self.called[variable] = name
        self._item_names.append(name)
        yield
        self._item_names.pop()
        del self.called[variable]
        if before:
            self.called[variable] = before

    def group(self, value: Expr, item: Var | None = None) -> Group:
        noun = noun_for(value.type.inner or value.type)
        if item and item.name != "it" and len(item.name) > 1:
            noun = f"other {noun}" if item.name == "other" else named(item.name)
        match value:
            case ex.Const() if self.of(value) == "everyone" or is_whole_kind(value, self.rules):
                return Group(noun)
            case ex.Apply(builtins.AROUND, [player]):
                first = "the active one" if builtin_of(player) is operators.ACTIVE else self.of(player)
                return Group(noun, f", starting with {first},")
            case ex.Apply(builtins.REMAINING):
                return Group(noun, "still in the game")
            case ex.Apply(operators.RANGE, [low, high]):
                return Group(noun, f"from {self.operand(low)} to {self.operand(high)}")
            case ex.Pattern():
                return self._pattern(value)
            case ex.Filter():
                return self._filtered(value, item)
        text, builtin = self.operand(value), builtin_of(value)
        if isinstance(value, ex.Read) and text == f"the {plural(noun)}":
            return Group(noun)
        if builtin is not operators.JOIN and text.startswith(head := f"the {plural(noun)} "):
            return Group(noun, text.removeprefix(head))
        is_plain_list = isinstance(value, ex.Const | ex.ListOf | ex.Call | ex.RowOf | ex.Map)
        return Group(noun, f"{'among' if is_plain_list or builtin in _COMBINED_LISTS else 'in'} {text}")

    def _filtered(self, value: ex.Filter, item: Var | None) -> Group:
        group = self.group(value.items, item or value.item)
        with self.item(value.item, group) as name:
            text = self.clause(value.condition)
        is_player = value.item.type == PLAYER
        if text.startswith(f"{name}'s "):
            text = "whose" + text.removeprefix(f"{name}'s")
        elif text.startswith(f"{name} "):
            text = ("who" if is_player else "that") + text.removeprefix(name)
        else:
            text = f"for {'whom' if is_player else 'which'} {text}"
        if isinstance(value.items, ex.Call) or builtin_of(value.items) is operators.JOIN:
            group = group._replace(place=f"({group.place})")
        return group._replace(relative=f"{group.relative} and {text}" if group.relative else text)

    def _faces(self, pattern: ex.Pattern) -> tuple[list[Face], list[Face]]:
        """The faces that match, and all the faces of their type."""
        matching = [self.rules.faces[face] for found in pattern.faces.values() for face in found]
        return matching, [face for face in self.rules.faces if face.type == pattern.type.innermost.name]

    def _pattern(self, value: ex.Pattern) -> Group:
        noun, (faces, every) = card_name(value.type.innermost.name), self._faces(value)
        if not faces:
            return Group(noun, "of a sort that is not in this game")
        if len(faces) == 1 < len(every) and not value.args:
            return Group(f"{clipped(faces[0].label)} card")
        marks = shared_marks(faces, every) + [self.operand(argument) for argument in value.args]
        return Group(noun, f"with {series(marks)}" if marks else "")

    def column_of(self, value: ex.Map) -> str | None:
        """For a list such as `hand.cost`, the word after the dot."""
        match value.body:
            case ex.Column(subject, name) if ex.is_read_of(subject, value.item):
                return named(name)
            case ex.TrackOf(track, holder) if ex.is_read_of(holder, value.item):
                return track_name(track)
        return None

    def cases(self, value: Expr) -> list[str]:
        cases = []
        while isinstance(value, ex.Conditional):
            cases.append(_("{value}, if {fact}", value=self.operand(value.then), fact=self.clause(value.condition)))
            value = value.otherwise
        later = [_("or else {case}", case=case) for case in cases[1:]]
        return [cases[0], *later, _("otherwise {value}", value=self.of(value))]

    def wording(self, wording: Wording, known: Bindings | None = None) -> str:
        """An author's text, with words in place of the values that only play can give."""
        pieces = []
        for part in wording.shown:
            if isinstance(part, str):
                pieces.append(clipped(part))
                continue
            match value := self.folder.value(part, known or {}):
                case ex.Apply(builtins.ITEM_AT, [ex.Const() as options, _]):
                    text = constant(options.value, options.type, self.rules, "or")
                case _:
                    text = self.of(value)
            pieces.append(text.replace("“", "").replace("”", "") if value.type == TEXT else text)
        return clipped("".join(pieces))

    def is_many(self, value: Expr) -> bool:
        """Whether the value's phrase takes a plural verb."""
        match value := value.pile if isinstance(value, ex.CardsIn) else value:
            case ex.PileOf(zone) | ex.RowOf(zone):
                return is_plural(zone_name(zone))
            case ex.Read(variable):
                return is_plural(self.variable(variable)) or self.variable(variable).startswith("the cards ")
        is_list = isinstance(value, ex.Filter | ex.Map) or builtin_of(value) in operators.OFFER_PARTS.values()
        return is_list and bool(value.type.inner)

    def names_many(self, value: Expr) -> bool:
        """Whether a term reads as several things: `the players who are still in`."""
        return isinstance(value, ex.Call) and self.of(value).startswith(f"the {plural(noun_for(value.type.item))} ")

    def _aggregate(self, word: str, items: Expr) -> str:
        if isinstance(items, ex.Map) and (column := self.column_of(items)):
            return f"the {word} {column} {'of' if word == 'total' else 'among'} {self.group(items.items).many('the')}"
        if isinstance(items, ex.ListOf) and len(items.items) == 2:
            word = {"lowest": "smaller", "highest": "larger"}.get(word, word)
        return f"the {word} of {self.of(items)}"

    def _item(self, items: Expr, place: Expr) -> str:
        if not isinstance(items, ex.Const) or not 1 < len(items.value) < 10:
            thing = self.group(items).one("the")
            return _("{thing} at the position given by {place}", thing=thing, place=self.operand(place))
        first = 1
        match place:
            case ex.Apply(operators.ADD, [inner, ex.Const(offset)]):
                place, first = inner, 1 - offset
        return _(
            "{values} (when {place} is {places}, in that order)",
            values=constant(items.value, items.type, self.rules, "or"),
            place=self.of(place),
            places=series([str(number) for number in range(first, first + len(items.value))], "or"),
        )

    def _ranked(self, value: ex.Ranked) -> str:
        group, way = self.group(value.items), value.builtin.name
        with self.item(value.item, group) as name:
            measure, *later = self.ranking_keys(value)
        own = f"{name}'s "
        if value.builtin.wording:
            keys = series([key.removeprefix(own) for key in (measure, *later)])
            return value.builtin.wording.format(group.many("the"), "value" if keys == name else keys)
        if value.builtin is builtins.SORTED:
            by = "" if measure == name else " by " + measure.removeprefix(own)
            ties = ", then ".join(key.removeprefix(own) for key in later)
            return f"{group.many('the')}, sorted from low to high{by}{f' (ties are broken by {ties})' * bool(later)},"
        bests = [
            f"the {way} {key[len(own) :]}" if key.startswith(own) else f"the one for which {key} is {way}"
            for key in later
        ]
        ties = f" (a tie goes to {', then to '.join(bests)})" * bool(later)
        if measure == name:
            return group.one(f"the {way}") + ties
        if measure.startswith(own):
            return f"the {group.noun} with the {way} {measure[len(own) :]} among {group.many('the')}{ties}"
        return f"{group.one('the')} for which {measure} is {way}{ties}"

    def ranking_keys(self, ranking: ex.Ranked) -> list[str]:
        """What it ranks by, and then what breaks ties."""
        key = ranking.key
        return [self.of(part) for part in (key.items if isinstance(key, ex.ListOf) else [key])]

    def any_of(self, value: Expr) -> str:
        """One of the things that a pattern names."""
        return self.of(value) if value.type.sort == "card" else a(self.group(value).one())
