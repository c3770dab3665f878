"""Python for each kind of expression. `s` is the position."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardlang.dsl.check.context import in_play
from cardlang.dsl.ir.rules import Define, Expr, Track, Var, Zone, original_label
from cardlang.interpreter.backends.python.code import Code
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.state.errors import IF_NONE
from cardlang.interpreter.state.program import Function

_NONE = "`{0}` is none here.\n" + IF_NONE
_EMPTY = "`{0}` is empty here, so `{whole}` has no value.\nAsk `if {0} is not empty` first."
_BY_ZERO = "This divides by zero.\nAsk `if {1} != 0` first."
_PLAY_ON = "\nPlay on to the end first. Only `start main` and `start finish` end a game by themselves."
_OTHER_TYPE = "Ask first whether it `is` one of the right type."
# Each op's code, from its arguments, `n` players and `maybe` (whether it can be none); and what a failure means.
_TEMPLATES: dict[str, tuple[str, str | None]] = {
    "active": ("s.active", None),
    "cards": ("s.piles[{0}]", None),
    "one": ("(present({0}),)", _NONE),
    "not": ("(not {0})", None),
    "negative": ("(-{0})", None),
    "if": ("({1} if {0} else {2})", None),
    "multiply": ("bounded({0} * {1})", ""),
    "divide": ("({0} // {1})", _BY_ZERO),
    "mod": ("({0} % {1})", _BY_ZERO),
    "range": ("number_range(s, {0}, {1})", ""),
    "join": ("join(s, {0}, {1})", ""),
    "without": ("without(s, {0}, {1})", None),
    "distinct": ("tuple(dict.fromkeys(spend(s, {0})))", None),
    "together": ("together(s, {0})", ""),
    "face_up": ("(present({0}) in s.face_up)", _NONE),
    "only": ("only({0})", "One card is needed here, but `{0}` matches several.\nPick one with `first(…)`."),
    "first_in_play": ("first_in_play(s, {0})", "`{0}` matches no card.\nCompare it with the table of cards."),
    "singly": ("tuple([(x,) for x in spend(s, {0})])", None),
    "card_owner": (
        "s.owner[{0}]",
        "`{0}` is none here, or only a face that is wanted, so it has no owner.\n" + IF_NONE,
    ),
    "pile_owner": ("s.places[{0}].owner", None),
    "card_order": ("s.program.layout.rank_of[{0}]", _NONE),
    "seat": ("seat({0}, {n})", ""),
    "left": ("(({0} + {1}) % {n})", _NONE),
    "right": ("(({0} - {1}) % {n})", _NONE),
    "following": ("(({0} + s.direction) % {n})", _NONE),
    "distance": ("(({1} - {0}) * s.direction % {n})", ""),
    "count": ("len({0})", None),
    "unchanged": ("{0}", None),
    "same": ("(len(set(spend(s, {0}))) < 2)", None),
    "different": ("different(spend(s, {0}))", None),
    "consecutive": ("consecutive(spend(s, {0}))", ""),
    "most": ("most(spend(s, {0}))", None),
    "item": ("item({0}, {1}, {maybe})", ""),
    "position": ("position(spend(s, {0}), {1})", None),
    "from_on": ("from_on(spend(s, {0}), {1})", None),
    "subsets": ("exact_subsets(s, {0}, {1})", ""),
    "random": ("random(s, {0}, {maybe})", _EMPTY),
    "game_over": ("(s.result is not None)", None),
    "winners": ("tuple(present(s.result).winners)", "The game is not over, so there are no winners yet." + _PLAY_ON),
    "to_move": ("(s.pending.seats if s.pending else ())", None),
    "final_score": (
        "present(s.result).scores[{0}]",
        "The game is not over, so there is no final score yet." + _PLAY_ON,
    ),
    "open_offers": ("open_offers(s)", None),
    "latest_offer": ("latest_offer(s, {0})", ""),
}
_OFFER_FIELDS = {"owner": "maker", "partner": "partner", "give": "give", "want": "want"}


class ExpressionEmitter:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.rules = code.program.rules
        self.layout = code.program.layout
        self._defines: dict[Define, Function] = {}

    def several(self, values: tuple[Expr, ...] | list[Expr]) -> str:
        return "".join(f"{self.emit(value)}, " for value in values)

    def emit(self, value: Expr) -> str:
        text = self._unweighed(value)
        is_paid_for = value.op == "subsets" and not costs.is_bulky(value.args[0].type)
        return f"weighed(s, {text})" if costs.is_bulky(value.type) and not is_paid_for else text

    def _compared(self, value: Expr) -> str:
        """For a value that is looked at whole."""
        return self.gone_through(value) if value.type.inner else self.emit(value)

    def gone_through(self, items: Expr, each: int = 1) -> str:
        """A list, with so many steps paid for each item."""
        return f"spend(s, {self.emit(items)}{'' if each == 1 else f', {each}'})"

    def for_each(self, value: Expr, emit: Callable[[Expr], str]) -> tuple[str, int]:
        """Code to run for every item of a list, and the steps that it takes each time."""
        return emit(value), costs.of_values([value])

    def _unweighed(self, value: Expr) -> str:
        code, op, args = self.code, value.op, value.args
        if op in _TEMPLATES:
            return self._from_template(value, *_TEMPLATES[op])
        match op:
            case "const":
                return code.constant(value.data)
            case "var":
                return code.name(value.data)
            case "list":
                return f"({self.several(args)})"
            case "binary":
                text = f"({self._compared(args[0])} {value.data} {self.emit(args[1])})"
                # Adding a fixed amount cannot run away between one track and the next; doubling can.
                can_double = value.data in ("+", "-") and not any(part.op in ("const", "count") for part in args)
                return code.mark(f"bounded{text}", value.span) if can_double else text
            case "scale_at":
                return f"scale_at({self._unweighed(args[0])}, {self.emit(args[1])})"
            case "order":
                return self._from_template(
                    value, f"({{0}} {value.data} {{1}})", "One side of this is none.\n" + IF_NONE
                )
            case "in" if args[1].op == "range":
                low, high = map(self.emit, args[1].args)
                return f"({low} <= {self.emit(args[0])} <= {high})"
            case "in":
                return f"({self.emit(args[0])} in {self.gone_through(args[1])})"
            case "pile":
                return self.slot(value.data, args)
            case "row":
                return f"s.rows[{self.slot(value.data, args)}]"
            case "new_pile":
                return f"new_pile(s, {self.slot(value.data, args)})"
            case "track":
                return f"s.tracks[{self.slot(value.data, args)}]"
            case "column":
                return self._column(value)
            case "offer_part":
                return f"{self.emit(args[0])}.{_OFFER_FIELDS[value.data]}"
            case "call":
                return code.mark(f"{self._define(value.data).name}(s, {self.several(args)})", value.span)
            case "pattern":
                return self._pattern(value)
            case "matches":
                return f"({self.emit(args[0])} in {self._matching(args[1])})"
            case "any_in":
                return f"(not frozenset({self._matching(args[0])}).isdisjoint({self.gone_through(args[1])}))"
            case "narrow":
                return self._narrow(value)
            case "around":
                table = code.shared("around", self._rounds)
                return self._from_template(value, f"{table}[s.direction][{{0}}]", _NONE)
            case "ended_by":
                return f"(s.result is not None and s.result.ending == {code.constant(value.data)})"
        return self._over_a_list(value)

    def _from_template(self, value: Expr, template: str, message: str | None) -> str:
        text = template.format(*map(self.emit, value.args), n=self.rules.players, maybe=value.type.may_be_none)
        return text if message is None else self._marked(text, value, message)

    def _marked(self, text: str, value: Expr, message: str) -> str:
        self.code.program.lines.operands[value.span] = value.args
        return self.code.mark(
            text, value.span, message.format(*(a.span.text for a in value.args), whole=value.span.text)
        )

    def _over_a_list(self, value: Expr) -> str:
        op, items = value.op, value.args[0]
        default = ", default=None" if value.type.may_be_none else ""
        match op:
            case "map" | "filter":
                return f"tuple([{self._comprehension(value)}])"
            case "sum" | "any" | "all":
                if op != "sum":
                    return f"{op}({self._comprehension(items) if items.op == 'map' else self._compared(items)})"
                numbers = f"[{self._comprehension(items)}]" if items.op == "map" else self._compared(items)
                return self._marked(f"bounded(sum({numbers}))", value, "")
            case "first" | "last" | "top":
                source = f"({self.emit(items)} or (None,))" if default else self.emit(items)
                return self._marked(f"{source}[{0 if op == 'first' else -1}]", value, _EMPTY)
            case "min" | "max":
                return self._marked(f"{op}({self.gone_through(items)}{default})", value, "" if default else _EMPTY)
        key, each = self.for_each(value.args[1], self._compared)
        each += (op == "sorted") * (4 if value.args[1].type.inner else 1)
        ranked = f"{self.gone_through(items, each)}, key={self._function_of(value.data, key)}"
        if op == "sorted":
            return self._marked(f"tuple(sorted({ranked}))", value, "")
        return self._marked(
            f"{'max' if op == 'highest' else 'min'}({ranked}{default})", value, "" if default else _EMPTY
        )

    def _function_of(self, item: Var, text: str) -> str:
        return f"lambda {self.code.name(item)}: {text}"

    def _comprehension(self, value: Expr) -> str:
        item, (body, each) = self.code.name(value.data), self.for_each(value.args[1], self.emit)
        loop = f"for {item} in {self.gone_through(value.args[0], each)}"
        return f"{body} {loop}" if value.op == "map" else f"{item} {loop} if {body}"

    def slot(self, holder: Zone | Track, whose: tuple[Expr, ...]) -> str:
        slots = self.layout.slots[holder]
        if not whose:
            return str(slots[None])
        teams, who = self.rules.teams or [], whose[0].span
        if holder.per == "player":
            text = f"({slots[0]} + {self.emit(whose[0])})"
        else:
            by_seat = holder.per == "team"
            table = self.code.shared(holder, lambda: {n: slots[t] for n, t in enumerate(teams)} if by_seat else slots)
            text = f"{table}[{self.emit(whose[0])}]"
        none = f"`{who.text}` is none here, so it has no `{holder.name}`.\n{IF_NONE}"
        return self.code.mark(text, who, none, f"`{who.text}` is a card that has no `{holder.name}`.\n{_OTHER_TYPE}")

    def _column(self, value: Expr) -> str:
        subject, column = value.args[0], value.data
        is_card = subject.type.sort == "card"
        table = self.code.shared((is_card, column), lambda: self._column_table(is_card, column))
        return self.code.mark(
            f"{table}[{self.emit(subject)}]",
            value.span,
            f"`{subject.span.text}` is none here, so it has no `{column}`.\n{IF_NONE}",
            f"`{subject.span.text}` is {'a card' if is_card else 'a value'} that has no `{column}`.\n{_OTHER_TYPE}",
        )

    def _column_table(self, is_card: bool, column: str) -> dict[int, Any]:
        rows: list[Any] = [self.rules.faces[face] for face in self.layout.face_of] if is_card else self.rules.symbols
        if column == "label":
            return {index: original_label(row) for index, row in enumerate(rows)}
        if column == "ink":
            return {index: row.ink or "" for index, row in enumerate(rows)}
        return {index: in_play(row.columns[column]) for index, row in enumerate(rows) if column in row.columns}

    def _cards_with(self, faces: list[int]) -> tuple[int, ...]:
        return tuple(card for face in faces for card in self.layout.cards_with_face[face])

    def _pattern(self, value: Expr) -> str:
        is_one = value.type.sort == "card"
        table = {key: self._cards_with(faces) for key, faces in value.data.items()}
        found: dict[Any, Any] = {key: cards[0] for key, cards in table.items()} if is_one else table
        if not value.args:
            return self.code.constant(found.get((), ()))
        return f"{self.code.constant(found)}.get(({self.several(value.args)}), {None if is_one else ()})"

    def _matching(self, pattern: Expr) -> str:
        table = {
            key: frozenset([*self._cards_with(faces), *map(self.layout.stand_in, faces)])
            for key, faces in pattern.data.items()
        }
        if not pattern.args:
            return self.code.constant(table.get((), ()))
        return f"{self.code.constant(table)}.get(({self.several(pattern.args)}), ())"

    def _narrow(self, value: Expr) -> str:
        card_type = value.type.innermost.name
        assert card_type
        allowed = self.layout.of_type(card_type)
        if len(allowed) == len(self.layout.face_of):
            return self.emit(value.args[0])
        check = "narrow_all" if value.type.inner else "narrow"
        text = f"{check}({self._compared(value.args[0])}, {self.code.shared(allowed, lambda: allowed)})"
        message = f"This must be {value.type.spoken()}, but `{value.span.text}` is of another type here.\n{_OTHER_TYPE}"
        return self.code.mark(text, value.span, message)

    def _rounds(self) -> dict[int, list[tuple[int, ...]]]:
        seats = range(self.rules.players)
        return {way: [tuple((first + way * n) % len(seats) for n in seats) for first in seats] for way in (1, -1)}

    def _define(self, define: Define) -> Function:
        if define not in self._defines:
            self._defines[define] = self.code.declare(define.params)
            self.code.entitle(self._defines[define], "define", define.name)
            self.code.later(lambda: self._define_body(define))
        return self._defines[define]

    def _define_body(self, define: Define) -> None:
        value = define.body
        assert value
        with self.code.define(self._defines[define], define.params) as body:
            steps = costs.of_values([value])
            if steps > 1 or any(part.op == "call" for part in value.walk()):
                body.charge(steps, value.span)
            if define.recursive:
                body.line("deeper(s)", value.span)
                body.line(f"value = {self.emit(value)}", value.span)
                body.line("s.depth -= 1")
                body.line("return value")
            else:
                body.line(f"return {self.emit(value)}", value.span)
