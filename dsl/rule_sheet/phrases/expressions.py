"""Words expressions as noun phrases: `the top card of the deck`. conditions.py words those that are facts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import assert_never

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import N_, _, pgettext, translated
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Define, Expr, Var, Wording
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.language.text import LONGEST_TEXT, clipped, series
from cardlang.dsl.rule_sheet.language.vocabulary import grammar, named, possessive
from cardlang.dsl.rule_sheet.phrases import conditions, groups
from cardlang.dsl.rule_sheet.phrases.folding import Bindings, Folder, builtin_of
from cardlang.dsl.rule_sheet.phrases.groups import Group
from cardlang.dsl.rule_sheet.phrases.names import (
    card_group,
    constant,
    group_of,
    is_whole_kind,
    shared_marks,
    track_name,
    zone_name,
)
from cardlang.dsl.rule_sheet.phrases.tallies import tallies
from cardlang.dsl.source import Span
from cardlang.dsl.types import FLAG, NUMBER, PLAYER, TEXT

# A phrase counts again in each longer one that holds it. The largest bundled game needs under 1% of this.
MOST_LETTERS = 3_000_000
# The templates of each are for any list, for a column of some things, and for a pair.
_AGGREGATES = {
    builtins.MIN: (N_("the lowest of {a}"), N_("the lowest {b} among {a}"), N_("the smaller of {a}")),
    builtins.MAX: (N_("the highest of {a}"), N_("the highest {b} among {a}"), N_("the larger of {a}")),
    builtins.SUM: (N_("the total of {a}"), N_("the total {b} of {a}"), N_("the total of {a}")),
}
# The templates of each are for ranking by something that each item has, and by anything else.
_RANKINGS = {
    builtins.HIGHEST: (
        N_("the {noun} with the highest {key} among {things}"),
        N_("{thing} for which {key} is highest"),
    ),
    builtins.LOWEST: (N_("the {noun} with the lowest {key} among {things}"), N_("{thing} for which {key} is lowest")),
    builtins.SORTED: (N_("{things}, sorted from low to high by {key},"),) * 2,
}
_PICKS = {
    builtins.FIRST: groups.FIRST,
    builtins.LAST: groups.LAST,
    builtins.TOP: groups.LAST,
    builtins.RANDOM: groups.RANDOM,
}
_ADDITIVE = (operators.ADD, operators.SUBTRACT)
_BRACKETED = (*_ADDITIVE, operators.MULTIPLY, operators.DIVIDE, operators.SCALE_AT)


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

    @cached_property
    def tallies(self) -> dict[Span, str]:
        return tallies(self.rules)

    def of(self, value: Expr) -> str:
        is_fact = value.type == FLAG and not isinstance(value, ex.Const | ex.Conditional)
        return self._counted(_("whether {fact}", fact=self.clause(value)) if is_fact else self.noun_phrase(value))

    def clause(self, value: Expr, denied: bool = False) -> str:
        return self._counted(conditions.clause(self, value, denied))

    def mention(self, call: ex.Call, denied: bool = False) -> str:
        self.terms[call.define] = None
        # A description may name a value twice, and so double it at each call within a call.
        return clipped(conditions.term(call.define, [self.operand(arg) for arg in call.args], denied), 2 * LONGEST_TEXT)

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
                return _("the {thing}", thing=self.group(value).one())
            case ex.Pattern():
                return _("all the {things}", things=self.group(value).bare())
            case ex.Filter():
                return self.group(value).many()
            case ex.Map():
                return self._mapped(value)
            case ex.Ranked():
                return self._ranked(value)
        assert_never(value)

    def _applied(self, value: ex.Apply) -> str:
        """Words a built-in by its record's template, unless there is a better one for these arguments."""
        builtin = value.builtin
        match builtin, value.args:
            case operators.PILE_OWNER, [pile]:
                return possessive(self.operand(pile), _("owner"))
            case operators.SCALE_AT, [scale, number]:
                text = (
                    _("the scale {scale}", scale=self.of(scale)) if isinstance(scale, ex.Const) else self.operand(scale)
                )
                return _("what {number} gives on {scale}", number=self.operand(number), scale=text)
            case builtins.LEFT | builtins.RIGHT, [player, ex.Const(1)]:
                side = _("left-hand neighbour") if builtin is builtins.LEFT else _("right-hand neighbour")
                return possessive(self.operand(player), side)
            case builtins.COUNT, [items]:
                if (group := self.group(items)).source and not group.relative:
                    return _("the number of {things} in {pile}", things=grammar().plural(group.noun), pile=group.source)
                return _("the number of {things}", things=group.bare())
            case builtins.MOST, [ex.Map(items) as values] if column := self.column_of(values):
                things = self.group(items).bare()
                return _("the largest number of {things} with the same {column}", things=things, column=column)
            case builtins.TOGETHER, [ex.Map(piles)] if piles.type.item.sort == "pile":
                return _("the cards in {piles}", piles=self.operand(piles))
            case builtins.TOP, [ex.CardsIn() as pile]:
                return _("the top card of {pile}", pile=self.of(pile))
            case builtins.ITEM_AT, [items, place]:
                return self._item(items, place)
        if builtin.wording:
            return translated(builtin.wording).format(*self._arguments(value))
        match builtin, value.args:
            case builtins.MIN | builtins.MAX, [ex.Map(ex.Const() as items) as each] if not self.column_of(each):
                with self.item(each.item, group := self.group(items)):
                    text, way = self.operand(each.body), _("lowest") if builtin is builtins.MIN else _("highest")
                return _("{value}, for whichever {noun} makes this {way},", value=text, noun=group.one(), way=way)
        if builtin in _AGGREGATES:
            return self._aggregate(value.args[0], *_AGGREGATES[builtin])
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
        if ex.is_read_of(value.body, value.item):
            return self.operand(value.items)
        if column := self.column_of(value):
            return _("the {thing} of {owner}", thing=grammar().plural(column), owner=self.group(value.items).many())
        group = self.group(value.items, value.item)
        with self.item(value.item, group) as name:
            text, each = self.operand(value.body), group.one(groups.EACH)
        thing = text.removeprefix(possessive(name, ""))
        if thing != text and " " not in thing and name not in thing and isinstance(value.body, ex.Call | ex.PileOf):
            return _("the {thing} of {owner}", thing=thing, owner=each)
        return _("{value}, for {each},", value=text, each=each)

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
        return possessive(self.operand(holder), name) if holder else _("the {thing}", thing=name)

    def variable(self, variable: Var) -> str:
        if variable in self.called:
            return self.called[variable]
        if variable.name == "me":
            return _("you")
        if variable.name == "this" and variable.type.sort == "card":
            return _("this card")
        if variable.type in (FLAG, NUMBER, TEXT) and variable.name not in ("number", "place", "amount", "it"):
            return f"“{named(variable.name)}”"
        if variable.type.inner:
            return _("the {thing}", thing=named(variable.name))
        if len(variable.name) == 1:
            return f"“{variable.name}”"
        return group_of(variable.type, variable).one(groups.THAT if variable.name == "player" else groups.THIS)

    @contextmanager
    def item(self, variable: Var, group: Group) -> Iterator[str]:
        """Gives the item of a list a name that no item around it has."""
        names = [Group(group.noun, group.measure).one(word) for word in (groups.THAT, groups.ANOTHER, groups.INNER)]
        name = next((name for name in names if name not in self._item_names), names[-1])
        before = self.called.get(variable)
        self.called[variable] = name
        self._item_names.append(name)
        yield name
        self._item_names.pop()
        del self.called[variable]
        if before:
            self.called[variable] = before

    def group(self, value: Expr, item: Var | None = None) -> Group:
        group = group_of(value.type.inner or value.type, item)
        match value:
            case ex.Const() if self.of(value) == _("everyone") or is_whole_kind(value, self.rules):
                return group
            case ex.Apply(builtins.AROUND, [player]):
                return group._replace(first=self.of(player))
            case ex.Apply(builtins.REMAINING):
                return group._replace(place=_("still in the game"))
            case ex.Apply(operators.RANGE, [low, high]):
                return group._replace(place=_("from {low} to {high}", low=self.operand(low), high=self.operand(high)))
            case ex.Pattern():
                return self._pattern(value)
            case ex.Filter():
                return self._filtered(value, item)
        text = self.operand(value)
        if isinstance(value, ex.Read) and text == group.many():
            return group
        # A phrase such as `the players who are still in` has the noun already.
        rest = text.removeprefix(f"{group.many()} ")
        if rest != text and builtin_of(value) is not operators.JOIN and (own := grammar().qualifier(rest, many=False)):
            return group._replace(relative=own) if isinstance(value, ex.Call) else group._replace(place=own)
        is_pile = isinstance(value, ex.CardsIn | ex.Read | ex.TrackOf)
        return group._replace(
            place=_("in {pile}", pile=text) if is_pile else _("among {things}", things=text), source=text
        )

    def _filtered(self, value: ex.Filter, item: Var | None) -> Group:
        group = self.group(value.items, item or value.item)
        joiner, parts = conditions.joined(value.condition)
        parts = parts if joiner == "and" else [(value.condition, False)]
        if not parts[0][1] and (narrower := self._narrowed(group, value.item, parts[0][0])):
            group, parts = narrower, parts[1:]
        if not parts:
            return group
        with self.item(value.item, group) as name:
            facts = [conditions.bracketed(self, *part) if parts[1:] else self.clause(*part) for part in parts]
        is_player, owner = value.item.type == PLAYER, possessive(name, "")
        if all(fact.startswith(name) and fact.count(name) == 1 for fact in facts):
            who = _("who {is_so}") if is_player else _("that {is_so}")
            text = conditions.linked(
                [
                    _("whose {is_so}", is_so=fact.removeprefix(owner))
                    if fact.startswith(owner)
                    else who.format(is_so=fact.removeprefix(name).strip())
                    for fact in facts
                ]
            )
        else:
            text = (_("for whom {fact}") if is_player else _("for which {fact}")).format(fact=conditions.linked(facts))
        if group.relative and not isinstance(value.items, ex.Filter):
            source = self.operand(value.items)
            return group._replace(place=_("among {things}", things=source), source=source, relative=text)
        return group._replace(relative=series([group.relative, text]) if group.relative else text)

    def _narrowed(self, group: Group, item: Var, condition: Expr) -> Group | None:
        """The group under a noun that says the condition too, such as `other player` or `Stall card`."""
        is_pile = bool(group.source) and item.type.sort == "card" and not group.relative
        match condition:
            case ex.Apply(builtin, [left, right]) if builtin.name == "!=" and ex.is_read_of(left, item):
                if self.of(right) == _("you"):
                    return group._replace(noun=_("other {noun}", noun=group_of(PLAYER).noun))
            case ex.Apply(builtin, [ex.Column(card), ex.Const(str(sort))]) if builtin.name == "==" and is_pile:
                if ex.is_read_of(card, item) and sort.isalpha():
                    return group._replace(noun=_("{label} card", label=clipped(sort)))
            case ex.Matches(card, pattern) if is_pile and ex.is_read_of(card, item):
                if isinstance(pattern, ex.Pattern) and not (matching := self.group(pattern)).relative:
                    return group._replace(noun=matching.noun)
        return None

    def _pattern(self, value: ex.Pattern) -> Group:
        card_type = value.type.innermost.name
        group, faces = (
            card_group(card_type),
            [self.rules.faces[face] for found in value.faces.values() for face in found],
        )
        every = [face for face in self.rules.faces if face.type == card_type]
        if not faces:
            return group._replace(relative=_("of a sort that is not in this game"))
        if len(faces) == 1 < len(every) and not value.args:
            label = clipped(faces[0].label)
            is_index = len(label) <= len("10♠") and not label[-1:].isalnum()
            return group._replace(noun=label if is_index else _("{label} card", label=label))
        marks = shared_marks(faces, every) + [self.operand(argument) for argument in value.args]
        return group._replace(relative=_("with {marks}", marks=series(marks)) if marks else "")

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
        pieces: list[str] = []
        for part in wording.shown:
            if isinstance(part, str):
                pieces.append(clipped(part).replace("(s)", "" if pieces[-1:] == ["1"] else "s"))
                continue
            match value := self.folder.value(part, known or {}):
                case ex.Apply(builtins.ITEM_AT, [ex.Const() as options, _]):
                    text = constant(options.value, options.type, self.rules, "or")
                case _:
                    text = self.of(value)
            bare = text.replace("“", "").replace("”", "")
            # A phrase that stands for a number would run into the noun that it counts.
            is_unknown = value.type == NUMBER and not isinstance(value, ex.Const)
            pieces.append(f"‹{bare}›" if is_unknown else bare if value.type == TEXT else text)
        return clipped("".join(pieces))

    def _aggregate(self, items: Expr, of_list: str, of_column: str, of_pair: str) -> str:
        if isinstance(items, ex.Map) and (column := self.column_of(items)):
            return translated(of_column, a=self.group(items.items).many(), b=column)
        return translated(
            of_pair if isinstance(items, ex.ListOf) and len(items.items) == 2 else of_list, a=self.of(items)
        )

    def _item(self, items: Expr, place: Expr) -> str:
        if isinstance(place, ex.Const) and place.value:
            return _("the {ordinal} of {things}", ordinal=grammar().ordinal(place.value), things=self.operand(items))
        if not isinstance(items, ex.Const) or not 1 < len(items.value) < 10:
            noun, number = group_of(items.type.item).noun, self.operand(place)
            return _("{noun} number {number} of {things}", noun=noun, number=number, things=self.operand(items))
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
        """A key that is a list breaks ties by its later items."""
        group = self.group(value.items)
        with self.item(value.item, group) as name:
            phrases = [self.of(key) for key in (value.key.items if isinstance(value.key, ex.ListOf) else [value.key])]
        owner = possessive(name, "")
        keys = [pgettext("noun", "value") if key == name else key.removeprefix(owner) for key in phrases]
        if value.builtin.wording:
            return translated(value.builtin.wording).format(group.many(), series(keys))
        template, thing = _RANKINGS[value.builtin][keys[0] == phrases[0]], _("the {thing}", thing=group.one())
        text = translated(template, noun=group.noun, key=keys[0], thing=thing, things=group.many())
        ties = _(", then ").join(keys[1:])
        return (
            _("{ranked} (ties are broken in the same way by {keys})", ranked=text.rstrip(","), keys=ties)
            if ties
            else text
        )

    def any_of(self, value: Expr) -> str:
        """One of the things that a pattern names."""
        return self.of(value) if value.type.sort == "card" else self.group(value).one(groups.ONE)
