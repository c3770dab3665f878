"""Collects the `look`, `arrange`, `tell`, `tip`, `guide` and `length` lines that are in force."""

from __future__ import annotations

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.loading.card_tables import FIRST_HERE
from cardlang.dsl.loading.changes import Change
from cardlang.dsl.syntax import declarations as d

KEYWORDS = ("look of", "arrange", "tell", "tip", "guide", "length")
# A later file adds to these. Its other lines take the place of those about the same thing, even without `replace`,
# so that a line which a game gains in a new version never clashes with a variant's.
_ADDITIVE = d.Look | d.Guide


class PresentationLines:
    def __init__(self) -> None:
        self._by_subject: dict[tuple[str, str], list[Change]] = {}
        self.all_lines: list[Change] = []  # with those that were replaced or removed

    def in_force(self) -> list[Change]:
        return [change for changes in self._by_subject.values() for change in changes]

    def add(self, change: Change, node: d.Presenting) -> None:
        self.all_lines.append(change)
        key = _key(node)
        earlier = self._by_subject.get(key, [])
        if node is not change.node or not isinstance(node, _ADDITIVE):
            earlier = [other for other in earlier if other.file is change.file]
        for other in earlier[-1:]:
            is_open = isinstance(other.node, _ADDITIVE) or (isinstance(other.node, d.Tell) and other.node.condition)
            if not is_open and node is change.node and not change.guards:
                hint = 'Put an `if` on the first, as in `tell play if … "…"`.' if key[0] == "tell" else "Keep one."
                raise fault(
                    node.span,
                    f"There is already a line `{' '.join(key).strip()}`.",
                    hint,
                    [(other.node.span, FIRST_HERE)],
                )
            if not is_open:
                earlier = []
        earlier.append(change._replace(node=node))
        self._by_subject[key] = earlier

    def remove(self, node: d.Remove) -> None:
        key = node.part, node.name.text if node.name else ""
        if key not in self._by_subject:
            raise fault(node.span, f"There is no line `{' '.join(key).strip()}` to remove.", "Drop this line.")
        for other in self._by_subject:
            # The looks of some cards of a type go with that of the type.
            if other == key or (other[0] == key[0] and other[1].startswith(f"{key[1]}(")):
                self._by_subject[other] = []


def _key(node: d.Presenting) -> tuple[str, str]:
    match node:
        case d.Look():
            return "look of", "".join(node.subject.span.text.split())
        case d.Guide() | d.Length():
            return type(node).__name__.lower(), ""
    return type(node).__name__.lower(), node.name.text
