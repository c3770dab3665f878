"""Runs the parse table over tokens, and shapes the parse tree as the grammar's `?`, `_`, `[]` and `->` say."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardlang.dsl.syntax.parse_table import END, Children, ParseTable

_ONLY_CHILD = [(0, False)]


class UnexpectedTerminal(Exception):
    pass


class Leaf(NamedTuple):
    terminal: str
    text: str
    start: int
    end: int


class Branch:
    """`extent` is None if it holds no token. `start` and `end` also take in any brackets around it."""

    __slots__ = ("children", "end", "extent", "rule", "start")
    start: int | None
    end: int | None

    def __init__(self, rule: str, children: list[Any]) -> None:
        self.rule = rule
        self.children = children
        self.extent: tuple[int, int] | None = None
        self.start = self.end = None


class LalrParser:
    def __init__(self, table: ParseTable, start: str) -> None:
        self._table = table
        self._states = [table.start_states[start]]
        self._end_state = table.end_states[start]
        self._values: list[Any] = []

    def choices(self) -> dict[str, int]:
        """The symbols that the present state has an action for. A terminal may still fail after its reductions."""
        return self._table.actions[self._states[-1]]

    def accepts(self) -> set[str]:
        """The terminals that can come next."""
        return {symbol for symbol in self.choices() if symbol.isupper() and self._can_shift(symbol)}

    def feed(self, leaf: Leaf) -> None:
        actions, rules = self._table.actions, self._table.rules
        states, values, terminal = self._states, self._values, leaf.terminal
        while (action := actions[states[-1]].get(terminal)) is not None:
            if action >= 0:
                states.append(action)
                values.append(leaf)
                return
            symbol, length, name, children, is_inlined = rules[~action]
            # Most reductions only pass an expression up a level of precedence, which leaves its value as it is.
            if not (is_inlined and length == 1 and children == _ONLY_CHILD):
                first = len(values) - length
                values[first:] = [_reduce(values[first:], name, children, is_inlined)]
            del states[len(states) - length :]
            states.append(actions[states[-1]][symbol])
            if terminal == END and states[-1] == self._end_state:
                return
        raise UnexpectedTerminal

    def finish(self) -> Any:
        self.feed(Leaf(END, "", 0, 0))
        return self._values[-1]

    def _can_shift(self, terminal: str) -> bool:
        actions, states = self._table.actions, self._states.copy()
        while (action := actions[states[-1]].get(terminal)) is not None and action < 0:
            symbol, length, *_shape = self._table.rules[~action]
            del states[len(states) - length :]
            states.append(actions[states[-1]][symbol])
            if terminal == END and states[-1] == self._end_state:
                break
        return action is not None


def _reduce(values: list[Any], name: str, shape: Children, is_inlined: bool) -> Any:
    children: list[Any] = []
    for position, is_spliced in shape:
        if position is None:
            children.append(None)
        elif not is_spliced:
            children.append(values[position])
        elif children:
            children += values[position].children
        else:
            children = values[position].children  # Copying a repetition at every item would take quadratic time.
    tree = children[0] if is_inlined and len(children) == 1 else Branch(name, children)
    if type(tree) is Branch and (placed := [one for one in values if one is not None and one.start is not None]):
        start, end = placed[0].start, placed[-1].end
        tree.start, tree.end, tree.extent = start, end, tree.extent or (start, end)
    return tree
