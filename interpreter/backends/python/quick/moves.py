"""Lists an action's moves as `legal_moves` gives them, with no trace of the steps."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.statements import Choice
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.source import Body
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Op, Primitive, Scan
from cardlang.interpreter.lowering.step_costs import is_bulky, steps_for

# Every argument of these is always worked out.
_EAGER = (
    *operators.COMPARISONS.values(),
    operators.ADD,
    operators.SUBTRACT,
    operators.NOT,
    operators.IN,
    Op.IN_SET,
    Op.BOUNDED,
)


class MoveListEmitter:
    """Writes code that lists moves in `out`. A move is a plain value if it has one choice, and a tuple if several."""

    def __init__(self, values: QuickExpressions, body: Body, listing: core.ListMoves) -> None:
        self.source, self.values = values.source, values
        self.body = body
        self.action, self.steps = listing.action, listing.steps
        self.chosen: list[ex.Var] = []
        self.longest: int | None = 1  # the most moves that `out` can hold

    @property
    def move(self) -> str:
        return self.source.name(self.chosen[0]) if len(self.chosen) == 1 else f"({self.source.names(self.chosen)})"

    def write(self) -> None:
        self.body.charge(len(self.steps))
        if not self.steps or not isinstance(self.steps[0], core.Pick):
            self.body.line("out = ((),)")
        for step in self.steps:
            if isinstance(step, core.Pick):
                self._pick(step)
            else:
                self._test(step)
        if self.chosen and (sorting := self._sorting_code()):
            self.body.line(f"if len(out) > 1: {sorting}")

    def _pick(self, pick: core.Pick) -> None:
        source, body, choice = self.source, self.body, pick.choice
        assert isinstance(pick.options, Scan)
        picks, longest = self._options(choice, pick.options), self.values.longest(pick.options)
        each = pick.steps + source.take_owed()
        if self.chosen:
            body.line("moves = []")
            self._pay_for_out(each)
            with body.under(f"for {self.move} in out"):
                self.chosen.append(choice.var)
                body.line(f"for {source.name(choice.var)} in {picks}: moves.append({self.move})")
            body.line("out = moves")
        else:
            self.chosen.append(choice.var)
            body.charge(each + 2)
            body.line(f"out = {'' if pick is self.steps[0] else 'out and '}{picks}")
        self.longest = self.longest and longest and self.longest * longest
        if choice.size and isinstance(choice.size[1], ex.Const):
            self.values.lengths[choice.var] = max(choice.size[1].value, 1)

    def _options(self, choice: Choice, options: Scan) -> str:
        values, shortcuts = self.values, dict[ex.Var | core.Expr, str]()
        # The innermost parts go first, since the code of each is used in the code of those around it.
        for part in reversed(options.walk()):
            with values.knowing(shortcuts):
                match part:
                    case Primitive(Op.CHOOSABLE, [Primitive(Op.CARDS | Op.ROW) as items]):
                        shortcuts[part] = values.emit(items)
                    case Primitive(Op.IN_VIEW_ORDER, [_, cards]) if self._sorted_zone(choice):
                        self.source.owed += (3 + len(values.layout.rules.cards)) * values.layout.steps_to_see
                        shortcuts[part] = f"sorted({values.emit(cards)}, key={self._rank})"
                    case Primitive(Op.SUBSETS, [items, size, _]) if self._is_unlisted(choice):
                        return f"unlisted_subsets(s, {values.several([items, size])})"
        with values.knowing(shortcuts):
            return values.emit(options)

    def _test(self, test: core.Test) -> None:
        values, body = self.values, self.body
        body.charge(2 + (steps_for(test.guard) if test.guard else 0))
        with body.under(f"if out and {values.emit(test.guard)}" if test.guard else "if out"):
            each, known = test.steps, dict[ex.Var | core.Expr, str]()
            for part in self._hoistable(test.condition) if self.chosen else ():
                text, steps = values.for_each(part)
                each += steps
                known[part] = f"same{len(known)}"
                body.line(f"{known[part]} = {text}")
            with values.knowing(known):
                condition = values.emit(test.condition)
            if not self.chosen:
                body.charge(each)
                body.line(condition if test.if_possible else f"if not {condition}: out = ()")
                return
            each += self.source.take_owed()
            body.line("moves = []")
            self._pay_for_out(each)
            with body.under(f"for {self.move} in out"):
                body.line(f"if {condition}: moves.append({self.move})")
            body.line("out = moves or out" if test.if_possible else "out = moves")

    def _pay_for_out(self, each: int) -> None:
        if not self.source.paid_ahead(self.longest, each):
            self.body.line(f"s.steps -= len(out) * {each} + 1")
            self.body.line("if s.steps < 0: raise_out_of_steps()")

    def _hoistable(self, value: core.Expr) -> Iterator[core.Expr]:
        """Yields the parts of a condition that every move evaluates to the same value, so they can precede the loop."""
        if not any(isinstance(part, core.Local) and part.var in self.chosen for part in value.walk()):
            if not isinstance(value, core.Const | core.Local) and not is_bulky(value.type):
                yield value
        elif isinstance(value, Primitive) and value.op in (*_EAGER, Op.AND, Op.OR):
            for part in value.args if value.op in _EAGER else value.args[:1]:
                yield from self._hoistable(part)

    @property
    def _rank(self) -> str:
        return self.source.constant(self.values.layout.rank_of.__getitem__)

    def _sorting_code(self) -> str | None:
        """Returns code that sorts `out` and drops equivalent moves, or None if the rules show that it needs neither."""
        source, choices = self.source, self.action.choices
        general = f"(s, {source.name(self.action.me)}, {source.constant([choice.var for choice in choices])}, "
        has_cards = any(choice.item.type.sort == "card" for choice in choices)
        if len(choices) > 1:
            if [choice for choice in choices if choice.item.type.sort == "card"] == choices[:1] and not choices[0].size:
                return f"out = distinct_by_first(s, {source.name(self.action.me)}, check_move_count(out))"
            return f"out = distinct{general}check_move_count(out))" if has_cards else "check_move_count(out)"
        (choice,) = choices
        zone = _zone_of(choice.source)
        if not has_cards or self._is_in_order(choice) or (zone and zone.ordered and not choice.size):
            return None
        if self._sorted_zone(choice) and not choice.size:
            if not self._copies(choice):
                return f"out = [*out]; out.sort(key={self._rank})"
            if not self._may_be_marked(choice):
                return f"out = one_of_each_face({source.constant(self.values.layout.rank_of)}, out)"
        return f"out = distinct_picks{general}out)"

    def _is_in_order(self, choice: Choice) -> bool:
        """Whether it picks a fixed number of cards that all differ, from a pile that has been sorted."""
        if not choice.size or not self._sorted_zone(choice) or self._copies(choice):
            return False
        least, most = choice.size
        return least is most or (
            isinstance(least, ex.Const) and isinstance(most, ex.Const) and least.value == most.value
        )

    def _is_unlisted(self, choice: Choice) -> bool:
        return len(self.action.steps) == 1 and self._is_in_order(choice)

    def _sorted_zone(self, choice: Choice) -> bool:
        """Whether it picks from one pile, which the mover sees whole and sorted."""
        match choice.source:
            case ex.CardsIn(ex.PileOf(zone, holder)) if not zone.ordered and zone.per != "card":
                return zone.sight == "public" or (zone.sight == "private" and ex.is_read_of(holder, self.action.me))
        return False

    def _copies(self, choice: Choice) -> list[int]:
        """The cards that could be picked and share their face with another."""
        layout, card_type = self.values.layout, choice.item.type.name
        faces = (n for n, face in enumerate(layout.rules.faces) if card_type in (None, face.type))
        return [card for face in faces if len(cards := layout.cards_with_face[face]) > 1 for card in cards]

    def _may_be_marked(self, choice: Choice) -> bool:
        statements = self.values.layout.rules.statements()
        is_host = not self.values.layout.hosts.isdisjoint(self._copies(choice))
        return is_host or any(isinstance(statement, st.Turn | st.Clue) for statement in statements)


def _zone_of(source: ex.Expr) -> Zone | None:
    return source.pile.zone if isinstance(source, ex.CardsIn) and isinstance(source.pile, ex.PileOf) else None
