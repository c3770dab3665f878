"""Lists an action's moves as `legal_moves` gives them, with no trace of the steps."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from cardlang.dsl.ir.rules import Action, Choice, Expr, Requirement, Var, Zone
from cardlang.interpreter.backends.python.code import Body
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.lowering import costs

# Of these, every argument is always worked out.
_EAGER_OPS = frozenset({"binary", "order", "not", "in", "matches"})


class Lister:
    """Leaves the moves in `out`: bare while there is one choice, and tuples from the second."""

    def __init__(self, values: QuickExpressions, body: Body, action: Action) -> None:
        self.code, self.values = values.code, values
        self.body = body
        self.action = action
        self.chosen: list[Var] = []
        self.longest: int | None = 1  # the most moves that `out` can hold

    @property
    def move(self) -> str:
        return self.code.name(self.chosen[0]) if len(self.chosen) == 1 else f"({self.code.names(self.chosen)})"

    def write(self) -> None:
        steps = self.action.steps
        self.body.charge(len(steps), self.action.span)
        if not steps or not isinstance(steps[0], Choice):
            self.body.line("out = ((),)")
        for step in steps:
            if isinstance(step, Choice):
                self._choice(step)
            else:
                self._requirement(step)
        if self.chosen and (tidied := self._tidied()):
            self.body.line(f"if len(out) > 1: {tidied}")

    def _choice(self, choice: Choice) -> None:
        code, body = self.code, self.body
        items, longest = self._items(choice)
        picks = items if self._is_unlisted(choice) else code.paid_for(items, longest, 1 + len(self.chosen) // 4)
        each = 2 * costs.of_values([choice.source, *(choice.size or ())]) + code.take_owed()
        if self.chosen:
            body.line("moves = []")
            self._pay_for_out(each)
            with body.under(f"for {self.move} in out"):
                self.chosen.append(choice.var)
                body.line(f"for {code.name(choice.var)} in {picks}: moves.append({self.move})")
            body.line("out = moves")
        else:
            self.chosen.append(choice.var)
            body.charge(each + 2, choice.span)
            body.line(f"out = {'' if choice is self.action.steps[0] else 'out and '}{picks}")
        self.longest = self.longest and longest and self.longest * longest
        if choice.size and choice.size[1].op == "const":
            self.values.lengths[choice.var] = max(choice.size[1].data, 1)

    def _items(self, choice: Choice) -> tuple[str, int | None]:
        """What the choice picks from, and how long that can be."""
        code, values, source = self.code, self.values, choice.source
        items, longest = values.emit(source), values.longest(source)
        if _unwrapped(source).op not in ("cards", "row"):
            items = f"each_once(s, {items})"
        if choice.where:
            item, (test, each) = code.name(choice.item), values.for_each(choice.where, values.emit)
            items = f"[{item} for {item} in {code.paid_for(items, longest, each)} if {test}]"
        if choice.size:
            if self._sorted_zone(choice):
                code.owed += (3 + len(values.rules.cards)) * values.layout.steps_to_see
                items = f"sorted({items}, key={self._rank})"
            elif choice.item.type.sort == "card":
                items = f"in_view_order(s, {code.name(self.action.me)}, {items})"
            if self._is_unlisted(choice):
                return f"unlisted_subsets(s, {items}, {values.emit(choice.size[0])})", None
            items, longest = f"subsets(s, {items}, {values.several(choice.size)})", None
        return items, longest

    def _requirement(self, requirement: Requirement) -> None:
        values, body = self.values, self.body
        outer = list(itertools.takewhile(self._is_same_for_all, requirement.guards))
        inner = requirement.guards[len(outer) :]
        body.charge(costs.of_values(outer) + 2, requirement.condition.span)
        with body.under(" and ".join(["if out", *map(values.emit, outer)])):
            each = costs.of_values([*inner, requirement.condition]) + len(self.chosen) // 4
            known: dict[Var | Expr, str] = {}
            for part in self._hoistable([*inner, requirement.condition][0]) if self.chosen else ():
                text, steps = values.for_each(part, values.emit)
                each += steps
                known[part] = f"same{len(known)}"
                body.line(f"{known[part]} = {text}")
            with values.knowing(known):
                escapes = [f"not {values.emit(guard)}" for guard in inner]
                test = " or ".join([*escapes, values.emit(requirement.condition)])
            if not self.chosen:
                body.charge(each, requirement.condition.span)
                body.line(test if requirement.if_possible else f"if not ({test}): out = ()")
                return
            each += self.code.take_owed()
            body.line("moves = []")
            self._pay_for_out(each)
            with body.under(f"for {self.move} in out"):
                body.line(f"if {test}: moves.append({self.move})")
            body.line("out = moves or out" if requirement.if_possible else "out = moves")

    def _pay_for_out(self, each: int) -> None:
        if not self.code.paid_ahead(self.longest, each):
            self.body.line(f"s.steps -= len(out) * {each} + 1")
            self.body.line("if s.steps < 0: exhausted()")

    def _is_same_for_all(self, value: Expr) -> bool:
        return not any(part.op == "var" and part.data in self.chosen for part in value.walk())

    def _hoistable(self, value: Expr) -> Iterator[Expr]:
        """The parts that every move would work out, and all alike."""
        if self._is_same_for_all(value):
            if value.op not in ("const", "var", "pattern", "range") and not costs.is_bulky(value.type):
                yield value
        elif value.op in _EAGER_OPS:
            for part in value.args[: 1 if value.data in ("and", "or") else None]:
                yield from self._hoistable(part)

    @property
    def _rank(self) -> str:
        return self.code.shared("rank", lambda: self.values.layout.rank_of.__getitem__)

    def _tidied(self) -> str | None:
        """Code for `listing.distinct` of `out`, or for less where the rules show that less will do."""
        code, choices = self.code, self.action.choices
        general = f"(s, {code.name(self.action.me)}, {code.constant([choice.var for choice in choices])}, "
        has_cards = any(choice.item.type.sort == "card" for choice in choices)
        if len(choices) > 1:
            if [choice for choice in choices if choice.item.type.sort == "card"] == choices[:1] and not choices[0].size:
                return f"out = distinct_by_first(s, {code.name(self.action.me)}, few_enough(out))"
            return f"out = distinct{general}few_enough(out))" if has_cards else "few_enough(out)"
        (choice,) = choices
        zone = _zone_of(choice.source)
        if not has_cards or self._is_in_order(choice) or (zone and zone.ordered and not choice.size):
            return None
        if self._sorted_zone(choice) and not choice.size:
            if not self._copies(choice):
                return f"out = [*out]; out.sort(key={self._rank})"
            if not self._may_be_marked(choice):
                return f"out = one_of_each_face({code.shared('ranks', lambda: self.values.layout.rank_of)}, out)"
        return f"out = distinct_picks{general}out)"

    def _is_in_order(self, choice: Choice) -> bool:
        """Whether it picks a fixed number of cards that all differ, from a pile that has been sorted."""
        if not choice.size or not self._sorted_zone(choice) or self._copies(choice):
            return False
        least, most = choice.size
        return least is most or (least.op == most.op == "const" and least.data == most.data)

    def _is_unlisted(self, choice: Choice) -> bool:
        return len(self.action.steps) == 1 and self._is_in_order(choice)

    def _sorted_zone(self, choice: Choice) -> bool:
        """Whether it picks from one pile, which the mover sees whole and sorted."""
        zone = _zone_of(choice.source)
        if zone is None or zone.ordered or zone.per == "card":
            return False
        whose = choice.source.args[0].args
        is_own = bool(whose) and whose[0].op == "var" and whose[0].data is self.action.me
        return zone.sight == "public" or (zone.sight == "private" and is_own)

    def _copies(self, choice: Choice) -> list[int]:
        """The cards that could be picked and share their face with another."""
        layout, card_type = self.values.layout, choice.item.type.name
        faces = (n for n, face in enumerate(layout.rules.faces) if card_type in (None, face.type))
        return [card for face in faces if len(cards := layout.cards_with_face[face]) > 1 for card in cards]

    def _may_be_marked(self, choice: Choice) -> bool:
        statements = (part for routine in self.values.rules.routines for line in routine.body for part in line.walk())
        is_host = not self.values.layout.hosts.isdisjoint(self._copies(choice))
        return is_host or any(statement.op in ("turn", "clue") for statement in statements)


def _unwrapped(value: Expr) -> Expr:
    """What a define comes to, for telling what sort of list it is."""
    while value.op == "call" and not value.data.recursive:
        value = value.data.body
    return value


def _zone_of(source: Expr) -> Zone | None:
    zone: Zone | None = source.args[0].data if source.op == "cards" and source.args[0].op == "pile" else None
    return zone
