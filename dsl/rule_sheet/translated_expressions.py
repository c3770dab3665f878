"""Words expressions in a language other than English, from whole templates in place of English grammar."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.dsl.i18n.messages import _, translated
from cardlang.dsl.i18n.phrasebook import MEASURE
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Define, Expr, Var
from cardlang.dsl.rule_sheet import translated_conditions
from cardlang.dsl.rule_sheet.english import PLAINLY, Mood, clipped
from cardlang.dsl.rule_sheet.expressions import Group, Phrases
from cardlang.dsl.rule_sheet.folding import builtin_of
from cardlang.dsl.rule_sheet.names import card_name, is_whole_kind, noun_for, shared_marks
from cardlang.dsl.rule_sheet.vocabulary import book, named, possessive, series
from cardlang.dsl.types import Type

_LONGEST_QUALIFIER = 14


def measure_word(of: Type, variable: Var | None = None) -> str:
    """The measure word, which Chinese puts between a number and a noun of this type."""
    if variable and MEASURE + variable.name in book().names:
        return book().name(MEASURE + variable.name)
    return {"card": _("piece of card"), "player": _("head of player")}.get(of.sort) or _("unit of anything")


class TranslatedGroup(Group):
    __slots__ = ()

    def one(self, word: str = "") -> str:
        quantity = {
            "a": _("one {measure}"),
            "each": _("each {measure}"),
            "the first": _("the first {measure}"),
            "the last": _("the last {measure}"),
            "a random": _("a random {measure}"),
        }.get(word, "")
        return self.counted(quantity.format(measure=self.measure))

    def many(self, word: str = "") -> str:
        if word == "the number of":
            return _("the number of {things}", things=self.counted(""))
        return self.counted(_("all of the") if word == "all the" else "")

    def counted(self, quantity: str) -> str:
        # A long qualifier reads better after its noun, as an aside.
        place, order = ("", self.place) if self.place.startswith("(") else (self.place, "")
        is_long = len(self.relative) > _LONGEST_QUALIFIER
        relative, aside = ("", _("(only those {relative})", relative=self.relative)) if is_long else (self.relative, "")
        if place and not quantity and not relative:
            return _("the {noun} {place}", noun=self.noun, place=place) + aside
        text = _(
            "{quantity} {noun} {place} {relative}", quantity=quantity, noun=self.noun, place=place, relative=relative
        )
        return text + aside + order


class TranslatedPhrases(Phrases):
    def clause(self, value: Expr, mood: Mood = PLAINLY) -> str:
        return self._counted(translated_conditions.clause(self, value, mood.negative))

    def marked(self, track: Track, holder: Expr | None, mood: Mood) -> str:
        return translated_conditions.marked(self, track, holder, mood.negative)

    def term(self, define: Define, values: list[str], mood: Mood) -> str:
        return translated_conditions.term(define, values, mood.negative)

    def noun_phrase(self, value: Expr) -> str:
        match value:
            case ex.Pattern() if value.type.sort == "card":
                return self.group(value).one()
            case ex.Apply(builtins.LEFT | builtins.RIGHT as builtin, [player, seats]):
                side = _("the player {seats} to the left of {player}")
                side = side if builtin is builtins.LEFT else _("the player {seats} to the right of {player}")
                return side.format(player=self.operand(player), seats=self.operand(seats))
            case ex.Apply(builtins.COUNT, [ex.CardsIn() as pile]):
                return _("the size of {pile}", pile=self.operand(pile))
            case ex.Apply(builtins.COUNT, [ex.RowOf() | ex.Read() | ex.Call() as things]):
                return _("the number of {things}", things=self.operand(things))
            case ex.Apply(builtins.MOST, [ex.Map(items) as values]) if column := self.column_of(values):
                return _("the most of {things} with the same {column}", things=self.operand(items), column=column)
            case ex.Map(items) if (column := self.column_of(value)) and items.type.item.sort == "card":
                return _("the {column} of each card in {cards}", column=column, cards=self.operand(items))
            case ex.Map(items, item, body) if not self.column_of(value):
                group = self.group(items, item)
                with self.item(item, group):
                    return _("{value} (for {each})", value=self.operand(body), each=group.one("each"))
        return super().noun_phrase(value)

    def held(self, name: str, holder: Expr | None) -> str:
        return super().held(name, holder) if holder else name

    def variable(self, variable: Var) -> str:
        if variable in self.called or variable.name == "me" or (variable.name, variable.type.sort) == ("this", "card"):
            return super().variable(variable)
        if variable.type.sort not in ("card", "pile", "player", "kind", "offer"):
            return f"“{named(variable.name)}”"
        noun = self._noun(variable.type, variable)
        return _("this {measure} {noun}", measure=measure_word(variable.type, variable), noun=noun)

    def _noun(self, of: Type, variable: Var | None) -> str:
        return named(variable.name) if variable and variable.name in book().names else noun_for(of)

    @contextmanager
    def item(self, variable: Var, group: Group) -> Iterator[str]:
        name = _("that {measure} {noun}", measure=group.measure, noun=group.noun)
        if name in self._item_names:
            name = _("another {measure} {noun}", measure=group.measure, noun=group.noun)
        with self.calling(variable, name):
            yield name

    def group(self, value: Expr, item: Var | None = None) -> Group:
        of = value.type.inner or value.type
        noun = self._noun(of, item)
        match value:
            case ex.Filter():
                return self._filtered(value, item)
            case ex.Pattern():
                return self._pattern(value)
            case ex.Apply(builtins.REMAINING):
                return TranslatedGroup(noun, "", _("who is still in the game"), measure_word(of, item))
            case ex.Apply(builtins.AROUND, [player]):
                place = "(" + _("starting with {player}", player=self.of(player)) + ")"
            case ex.Apply(operators.RANGE, [low, high]):
                place = _("between {low} and {high}", low=self.operand(low), high=self.operand(high))
            case ex.Const() if self.of(value) == _("everyone") or is_whole_kind(value, self.rules):
                place = ""
            case _:
                place = _("among {things}", things=self.operand(value))
        return TranslatedGroup(noun, place, "", measure_word(of, item))

    def _filtered(self, value: ex.Filter, item: Var | None) -> Group:
        group = self.group(value.items, item or value.item)
        if builtin_of(value.items) is builtins.REMAINING:
            group = group._replace(place=_("among {things}", things=self.operand(value.items)), relative="")
        with self.item(value.item, group) as name:
            text = self.clause(value.condition)
        if text.startswith(name) and text.count(name) == 1:
            text = _("which {is_so}", is_so=text.removeprefix(possessive(name, "")).removeprefix(name))
        else:
            text = _("for which {fact}", fact=text)
        return group._replace(relative=series([group.relative, text]) if group.relative else text)

    def _pattern(self, value: ex.Pattern) -> Group:
        of, (faces, every) = value.type.innermost, self._faces(value)
        noun, relative = card_name(of.name), ""
        if not faces:
            relative = _("of a sort that is not in this game")
        elif len(faces) == 1 < len(every) and not value.args:
            noun = f"“{clipped(faces[0].label)}”"
        elif marks := shared_marks(faces, every) + [self.operand(argument) for argument in value.args]:
            relative = _("which {is_so}", is_so=series(marks))
        return TranslatedGroup(noun, "", relative, measure_word(of))

    def any_of(self, value: Expr) -> str:
        return self.group(value).one()

    def _aggregate(self, word: str, items: Expr) -> str:
        template = {
            "total": _("the sum of {values}"),
            "lowest": _("the least of {values}"),
            "highest": _("the greatest of {values}"),
        }[word]
        return template.format(values=self.of(items))

    def _ranked(self, value: ex.Ranked) -> str:
        group = self.group(value.items)
        with self.item(value.item, group) as name:
            keys = self.ranking_keys(value)
        measure, *later = (key.removeprefix(possessive(name, "")).removeprefix(name) for key in keys)
        if value.builtin.wording:
            return translated(value.builtin.wording).format(group.many(), series([measure or name, *later]))
        if later:
            template = {
                "sorted": _("{things}, sorted by {measure}, with ties broken by {ties}"),
                "lowest": _("the one of {things} with the least {measure}, or in a tie the least {ties}"),
                "highest": _("the one of {things} with the greatest {measure}, or in a tie the greatest {ties}"),
            }[value.builtin.name]
            ties = _(", and in a further tie ").join(key or name for key in later)
            return template.format(things=group.many(), measure=measure, ties=ties)
        template = {
            "sorted": _("{things}, sorted by {measure}"),
            "lowest": _("the one of {things} with the least {measure}"),
            "highest": _("the one of {things} with the greatest {measure}"),
        }[value.builtin.name]
        return template.format(things=group.many(), measure=measure)
