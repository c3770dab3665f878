"""Translates a chain of maps and filters, and whatever reads its result, as one loop with no list in between."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Op

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.translation.expressions import Expressions

# It is given an item, and the condition on which the item counts, if there is one. It gives the statements for it.
Consumer = Callable[[str, str | None], str]
_LONGEST_UNROLLED = 4
# A stage after a filter is charged for every item of the source, unless it costs more than this.
_MOST_STEPS_IN_ADVANCE = 6


def are_real_cards(items: core.Expr) -> bool:
    """Whether a list is surely some of the cards of a pile."""
    while isinstance(items, core.Scan) or (isinstance(items, core.Primitive) and items.op is Op.FILTER):
        items = items.children()[0]
    return isinstance(items, core.Primitive) and items.op is Op.CARDS


class Pipeline:
    """Every item passes through every stage, as in Python, so that no fault is missed."""

    def __init__(self, values: Expressions, items: core.Expr) -> None:
        self._values, self._function = values, values.function
        self._stages: list[tuple[Op, core.Lambda]] = []
        self._steps = self._scans = 0
        while True:
            if isinstance(items, core.Scan):
                self._steps, self._scans, items = self._steps + items.steps, self._scans + 1, items.items
            elif isinstance(items, core.Primitive) and self._can_fuse(items):
                assert isinstance(items.op, Op) and isinstance(items.args[1], core.Lambda)
                self._stages.insert(0, (items.op, items.args[1]))
                items = items.args[0]
            else:
                break
        self._source = items

    def _can_fuse(self, items: core.Primitive) -> bool:
        if items.op is not Op.MAP and (items.op is not Op.FILTER or self._steps > _MOST_STEPS_IN_ADVANCE):
            return False
        # Fusing would change the order in which random numbers are drawn.
        return not (self._stages and self._values.draws_at_random(items, *(stage for _, stage in self._stages)))

    def each(self, consume: Consumer) -> str:
        """The statements that hand each item to `consume`, which must not leave the loop."""
        source = self._source
        is_written_out = isinstance(source, core.Primitive) and source.op is Op.TUPLE and not self._stages
        if is_written_out and len(source.children()) <= _LONGEST_UNROLLED:
            items = [self._function.held(self._values.value(item)) for item in source.children()]
            steps = self._steps * len(items) + self._scans
            start = code.charge(self._function, wat.Constant(steps)) if steps else ""
            return "".join([start, *(work_out for work_out, _ in items), *(consume(one, None) for _, one in items)])
        start, held = self._start()
        return start + self._loop(held, consume)

    def as_list(self) -> str:
        start, source = self._start()
        if not self._stages:
            return wat.after(start, source)
        made, count = self._function.local(), self._function.local()

        def add(item: str, condition: str | None) -> str:
            step = wat.as_word(condition) if condition else wat.ONE
            return wat.store(made, count, item) + count.set(wat.add(count, step))

        start += self._function.allocate(made, wat.length(source)) + count.set(wat.ZERO)
        return wat.after(start + self._loop(source, add) + wat.set_length(made, count), made)

    def count(self) -> str:
        if all(op is Op.MAP for op, _ in self._stages):
            return wat.length(self.as_list())
        return self.total(lambda item: wat.ONE)

    def total(self, worth: Callable[[str], str], instruction: str = "add") -> str:
        """Combines a word for each item, starting from 0."""
        total = self._function.local()

        def add(item: str, condition: str | None) -> str:
            word = f"(select {worth(item)} {wat.ZERO} {condition})" if condition else worth(item)
            return total.set(f"(i64.{instruction} {total} {word})")

        return wat.after(total.set(wat.ZERO) + self.each(add), total)

    def has(self, test: Callable[[str], str]) -> str:
        """Whether any item passes a test that cannot fail."""
        return wat.is_true(self.total(lambda item: wat.as_word(test(item)), "or"))

    def _start(self) -> tuple[str, str]:
        work_out, source = self._function.held(self._values.value(self._source))
        if self._scans:
            work_out += code.charge_for_each(self._function, source, self._steps, self._scans)
        return work_out, source

    def _loop(self, source: str, consume: Consumer) -> str:
        def one_round(loaded: str, loop: wat.Loop) -> str:
            statements, item = self._function.held(loaded)
            if are_real_cards(self._source):
                self._values.real_cards.add(item)
            for number, (op, stage) in enumerate(self._stages, 1):
                body = self._values.applied(stage, item)
                if op is Op.MAP:
                    work_out, item = self._function.held(self._values.value(body))
                    statements += work_out
                elif number < len(self._stages):
                    statements += wat.when(wat.negation(self._values.condition(body)), loop.go_on)
                else:
                    work_out, condition = self._function.held(self._values.condition(body), "i32")
                    return statements + work_out + consume(item, condition)
            return statements + consume(item, None)

        loop = partial(self._function.each, source, one_round)
        if not self._stages:
            return loop()
        _, first = self._stages[0]
        return self._values.loop_over(source, first.body, first.params, loop)
