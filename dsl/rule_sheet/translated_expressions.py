"""Values in another language's words. English builds on its own grammar; these build only on whole templates."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import MEASURE
from cardlang.dsl.ir.rules import Expr, Track, Var
from cardlang.dsl.rule_sheet import translated_conditions
from cardlang.dsl.rule_sheet.english import PLAINLY, Mood, clipped
from cardlang.dsl.rule_sheet.expressions import Group, Phrases
from cardlang.dsl.rule_sheet.names import card_name, is_whole_kind, noun_for, shared_marks
from cardlang.dsl.rule_sheet.vocabulary import belonging, book, named, series
from cardlang.dsl.types import Type

_LONGEST_QUALIFIER = 14


def measure_word(of: Type, variable: Var | None = None) -> str:
    """What Chinese counts such a thing with."""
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

    def marked(self, track: Track, whose: tuple[Expr, ...], mood: Mood) -> str:
        return translated_conditions.marked(self, track, whose, mood.negative)

    def _phrase(self, value: Expr) -> str:
        if value.op == "pattern" and value.type.sort == "card":
            return self.group(value).one()
        if value.op in ("left", "right"):
            player, seats = map(self.operand, value.args)
            side = _("the player {seats} to the left of {player}")
            side = side if value.op == "left" else _("the player {seats} to the right of {player}")
            return side.format(player=player, seats=seats)
        return super()._phrase(value)

    def from_a_list(self, value: Expr) -> str:
        op, args = value.op, value.args
        if op == "count" and args[0].op == "cards":
            return _("the size of {pile}", pile=self.operand(args[0]))
        if op == "count" and args[0].op in ("row", "var", "call"):
            return _("the number of {things}", things=self.operand(args[0]))
        if op == "map" and (column := self.column_of(value)) and args[0].type.item.sort == "card":
            return _("the {column} of each card in {cards}", column=column, cards=self.operand(args[0]))
        if op == "map" and not self.column_of(value):
            group = self.group(args[0], value.data)
            with self.item(value.data, group):
                return _("{value} (for {each})", value=self.operand(args[1]), each=group.one("each"))
        if op == "most" and (column := self.column_of(args[0])):
            things = self.operand(args[0].args[0])
            return _("the most of {things} with the same {column}", things=things, column=column)
        return super().from_a_list(value)

    def held(self, name: str, whose: tuple[Expr, ...]) -> str:
        return super().held(name, whose) if whose else name

    def variable(self, variable: Var) -> str:
        if variable in self.called or variable.name == "me":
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
        if name in self._items:
            name = _("another {measure} {noun}", measure=group.measure, noun=group.noun)
        with self.calling(variable, name):
            yield name

    def group(self, value: Expr, item: Var | None = None) -> Group:
        of = value.type.inner or value.type
        noun, place = self._noun(of, item), ""
        if value.op == "filter":
            return self._filtered(value, item)
        if value.op == "pattern":
            return self._pattern(value)
        if value.op == "around":
            place = "(" + _("starting with {player}", player=self.of(value.args[0])) + ")"
        elif value.op == "range":
            place = _("between {low} and {high}", low=self.operand(value.args[0]), high=self.operand(value.args[1]))
        elif value.op != "const" or not (self.of(value) == _("everyone") or is_whole_kind(value, self.rules)):
            place = _("among {things}", things=self.operand(value))
        return TranslatedGroup(noun, place, "", measure_word(of, item))

    def _filtered(self, value: Expr, item: Var | None) -> Group:
        group = self.group(value.args[0], item or value.data)
        with self.item(value.data, group) as name:
            text = self.clause(value.args[1])
        if text.startswith(name) and text.count(name) == 1:
            text = _("which {is_so}", is_so=text.removeprefix(belonging(name, "")).removeprefix(name))
        else:
            text = _("for which {fact}", fact=text)
        return group._replace(relative=series([group.relative, text]) if group.relative else text)

    def _pattern(self, value: Expr) -> Group:
        of = value.type.innermost
        faces = [self.rules.faces[face] for found in value.data.values() for face in found]
        every = [face for face in self.rules.faces if face.type == of.name]
        noun, relative = card_name(of.name), ""
        if not faces:
            relative = _("of a sort that is not in this game")
        elif len(faces) == 1 < len(every) and not value.args:
            noun = f"“{clipped(faces[0].label)}”"
        elif marks := shared_marks(faces, every) + [self.operand(argument) for argument in value.args]:
            relative = _("which {is_so}", is_so=series(marks))
        return TranslatedGroup(noun, "", relative, measure_word(of))

    def _extreme(self, word: str, items: Expr) -> str:
        template = {
            "total": _("the sum of {values}"),
            "lowest": _("the least of {values}"),
            "highest": _("the greatest of {values}"),
        }[word]
        return template.format(values=self.of(items))

    def _ranked(self, value: Expr) -> str:
        group = self.group(value.args[0])
        with self.item(value.data, group) as name:
            keys = self.ranking_keys(value)
        measure, *later = (key.removeprefix(belonging(name, "")).removeprefix(name) for key in keys)
        if later:
            template = {
                "sorted": _("{things}, sorted by {measure}, with ties broken by {ties}"),
                "lowest": _("the one of {things} with the least {measure}, or in a tie the least {ties}"),
                "highest": _("the one of {things} with the greatest {measure}, or in a tie the greatest {ties}"),
            }[value.op]
            ties = _(", and in a further tie ").join(key or name for key in later)
            return template.format(things=group.many(), measure=measure, ties=ties)
        template = {
            "sorted": _("{things}, sorted by {measure}"),
            "lowest": _("the one of {things} with the least {measure}"),
            "highest": _("the one of {things} with the greatest {measure}"),
        }[value.op]
        return template.format(things=group.many(), measure=measure)
