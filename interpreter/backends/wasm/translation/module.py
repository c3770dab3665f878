"""What the translation of one game collects: its functions, the functions that they import, and its constants."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from cardlang.dsl.ir import statements as st
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.values import kind_of, name_of, signature_of
from cardlang.interpreter.backends.wasm.translation.call_depth import call_depth
from cardlang.interpreter.backends.wasm.words import Words
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.inlining import Inliner
from cardlang.interpreter.lowering.step_costs import StepCosts
from cardlang.interpreter.state.program import CompiledDecision, Function, Program

_LONGEST_INLINED_INTO = 1000  # Inlining could make a block of more nodes than this vast.


class Module:
    def __init__(self, program: Program) -> None:
        self.program, self.layout = program, program.layout
        self.call_depth = call_depth(program)
        self.constants = Words(wat.LIST_TAG + MEMORY.size)
        self.imports = {name: f'(import "runtime" "{name}" (global ${name} (mut i64)))' for name in wat.GLOBALS}
        self.functions: list[str] = []
        self.numbers: dict[Function, int] = {}  # This gives each block's place in the table.
        self.rules = [*program.rules.reasons]
        self.is_refusing = self.constants.list([False] * len(self.rules))
        self.move_counts = self.constants.list([0] * (len(program.actions) + 1))
        lines = program.rules.statements(with_scenarios=True)
        self.marks_cards = any(isinstance(line, st.Turn | st.Reveal | st.Clue) for line in lines)
        self._blocks: list[core.Block] = [*program.lowered]
        self._inliner, self._costs = Inliner(self._blocks), StepCosts(self._blocks)
        self._tables: dict[int, Any] = {}  # The key is the identity of a dictionary in the lowered program.
        self._needed: set[Function] = set()
        self._waiting: list[Function] = []
        self._card_sets: dict[frozenset[int], int] = {}

    def block(self, function: Function) -> core.Block:
        block = self._blocks[function.number]
        return self._costs.block(block if len(block.walk()) > _LONGEST_INLINED_INTO else self._inliner.inlined(block))

    def parameters_of(self, decision: CompiledDecision) -> Function | None:
        """One block that gives the parameters of all the actions on offer, if any action takes some."""
        formulas = [self._blocks[given.number] for _, given in decision.offers]
        if not any(action.definition.params for action, _ in decision.offers):
            return None
        function = Function(len(self._blocks), decision.again.types)
        lists = core.primitive(core.Op.TUPLE, *filter(None, (formula.result for formula in formulas)))
        self._blocks.append(core.Block(function, formulas[0].params, [core.Return(lists)], None, is_formula=True))
        return function

    def number(self, function: Function | None) -> int:
        """Puts a block in the table, and gives its place there."""
        if function is None:
            return wat.NONE
        if function not in self.numbers:
            self.numbers[function] = len(MEMORY.blocks) + len(self.numbers)
            self.functions.append(self._entry(function))
        return self.numbers[function]

    def _entry(self, function: Function) -> str:
        """The function for the table, which takes the block's values as one list."""
        values = [wat.load(wat.Local(0), wat.Constant(place)) for place in range(function.arity)]
        return wat.Function(f"entry{function.number}", ["i64"], "i64").text(wat.tail_call(self.name(function), values))

    def name(self, function: Function) -> str:
        """Notes that a block must be translated, and gives the name that it will have."""
        if function not in self._needed:
            self._needed.add(function)
            self._waiting.append(function)
        return function.name

    def untranslated(self) -> Iterator[Function]:
        while self._waiting:
            yield self._waiting.pop()

    def call(self, function: Callable[..., Any], *arguments: str) -> str:
        """The code for a call of a function that the runtime exports."""
        name = name_of(function)
        if name not in self.imports:
            parameters, result = signature_of(function)
            signature = wat.signature([*map(kind_of, parameters)], result and kind_of(result))
            self.imports[name] = f'(import "runtime" "{name}" (func ${name} {signature}))'
        return wat.call(name, arguments)

    def constant(self, value: Any) -> wat.Constant:
        if isinstance(value, Function):
            return wat.Constant(self.number(value))
        return wat.Constant(self.card_set(value) if isinstance(value, frozenset) else self.constants.encoded(value))

    def card_set(self, cards: frozenset[int]) -> int:
        if cards not in self._card_sets:
            words = [0] * (len(self.layout.face_of) // 64 + 1)
            for card in cards:
                words[(card + 1) // 64] |= 1 << (card + 1) % 64
            self._card_sets[cards] = self.constants.list(map(wat.signed, words))
        return self._card_sets[cards]

    def dense_table(self, table: dict[int, Any], size: int, missing: int) -> wat.Constant:
        if id(table) not in self._tables:
            self._tables[id(table)] = self.constant([table.get(key, missing) for key in range(size)])
        found: wat.Constant = self._tables[id(table)]
        return found

    def sorted_table(self, table: dict[tuple[Any, ...], Any]) -> tuple[wat.Constant, wat.Constant]:
        """The keys in order, and their results."""
        if id(table) not in self._tables:
            keys = sorted(table, key=_as_compared)
            results = [self.constant(table[key]).value for key in keys]
            self._tables[id(table)] = self.constant(keys), self.constant(results)
        found: tuple[wat.Constant, wat.Constant] = self._tables[id(table)]
        return found

    def text(self) -> str:
        names = " ".join(f"$entry{function.number}" for function in self.numbers)
        table = f"(elem (i32.const {len(MEMORY.blocks)}) func {names})"
        return "\n".join(["(module", wat.IMPORTS, *self.imports.values(), table, *self.functions, ")"])


def _as_compared(value: Any) -> Any:
    """Has Python order values as `compare` does, which takes `none` for a number."""
    return [*map(_as_compared, value)] if isinstance(value, tuple) else wat.NONE if value is None else value
