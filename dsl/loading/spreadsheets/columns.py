"""Works out the type of each column from its cells, and warns of the cells that spoil one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from cardlang.dsl import types
from cardlang.dsl.diagnostics import Diagnostic, fault, suggest
from cardlang.dsl.loading.spreadsheets.cells import BLANKS, FORMULA_ERROR, cell_node, copies_in, flag_in, number_in
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

# For each kind, these are its values, by the name that each of their spellings and labels reads as.
Kinds = Mapping[str, Mapping[str, str]]

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}}|\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d?月\d\d?日")
_FRACTION = re.compile(r"[-+−]?(?:\d*[.,]\d+|\d+)(?:[eE][-+]?\d+)?")
_NEAR_NUMBER = re.compile(r"[\W_]{0,2}\d[\d\W]{0,20}")
_MOST_ODD_WORDS = 2  # With more, as in the ranks 2 to 10, J, Q, K and A, the column is meant to be text.


class Column(NamedTuple):
    cells: list[n.Node]
    warnings: list[Diagnostic]


class _Candidate(NamedTuple):
    type: Type
    holds: Callable[[str], bool]
    words: str
    values: Mapping[str, str] = {}


def read_column(name: str, cells: list[Span], kinds: Kinds) -> Column:
    if failed := next((cell for cell in cells if FORMULA_ERROR.fullmatch(cell.text)), None):
        hint = "Mend the formula. To start a text with + or =, type an apostrophe before it."
        raise fault(failed, f"`{failed.text}` is what a spreadsheet shows for a formula that failed.", hint)
    if name == "copies":
        return Column(list(map(_copies, cells)), [])
    if name == "name":
        return Column(list(_names(cells)), list(_date_warning(name, cells)))
    if name in ("label", "ink"):
        texts = [cell.text if name == "label" else cell.text.lower().replace(" ", "") for cell in cells]
        return Column([n.String(cell, [t]) if t else d.Blank(cell) for cell, t in zip(cells, texts, strict=True)], [])
    filled = [cell for cell in cells if cell.text not in BLANKS]
    texts = list(dict.fromkeys(cell.text for cell in filled))
    candidates = list(_candidates(name, texts, kinds))
    for candidate in candidates if filled else ():
        if all(map(candidate.holds, texts)):
            return Column([cell_node(cell, candidate.type, candidate.values) for cell in cells], [])
    warnings = [*_date_warning(name, filled)] or [*islice(_odd_cell_warnings(name, filled, candidates), 1)]
    return Column([cell_node(cell, types.TEXT, {}) for cell in cells], warnings or [*_case_warning(filled)])


def is_free_text(name: str, filled: list[Span], kinds: Kinds, *, may_have_slips: bool) -> bool:
    """Whether these cells are of no other type. With `may_have_slips`, a few odd ones do not make them text."""
    texts = list(dict.fromkeys(cell.text for cell in filled))
    candidates = list(_candidates(name, texts, kinds))
    if filled and any(all(map(candidate.holds, texts)) for candidate in candidates):
        return False
    return not (may_have_slips and any(_odd_cell_warnings(name, filled, candidates)))


def _candidates(name: str, texts: list[str], kinds: Kinds) -> Iterator[_Candidate]:
    yield _Candidate(types.NUMBER, lambda text: number_in(text) is not None, "a whole number")
    yield _Candidate(types.FLAG, lambda text: flag_in(text) is not None, "yes or no")
    spellings: dict[str, list[str]] = {}
    for text in texts if kinds else ():
        spellings.setdefault(name_of(text), []).append(text)
    # Two kinds may have the same labels, and then the one that the column is named after comes first.
    for kind in sorted(kinds, key=lambda kind: name_of(kind) != name):
        if known := {text for value in kinds[kind] for text in spellings.get(value, ())}:
            yield _Candidate(Type("kind", kind), known.__contains__, f"a value of {kind}", kinds[kind])


def _copies(cell: Span) -> n.Node:
    if not cell.text:
        return d.Blank(cell)
    number = copies_in(cell.text)
    if number is None or number < 0:
        message = f"`{cell.text}` does not say how many copies there are."
        raise fault(cell, message, "Write a whole number, 0 or more, or leave it blank for 1.")
    return n.Number(cell, number)


def _names(cells: list[Span]) -> Iterator[n.Node]:
    firsts: dict[str, Span] = {}
    for cell in cells:
        if not cell.text:
            raise fault(cell, "This card has no name.", "Fill it in, or delete the row.")
        first = firsts.setdefault(name := name_of(cell.text), cell)
        if first.text.lower() != cell.text.lower():
            message = f"`{cell.text}` and `{first.text}` would both have the name `{name}`."
            hint = "Write them alike, or tell them apart by a letter or a digit."
            raise fault(cell, message, hint, [(first, "The other is here.")])
        yield n.Name(cell, name)


def _date_warning(name: str, cells: list[Span]) -> Iterator[Diagnostic]:
    is_of_dates = re.search(r"(?:^|_)(?:date|updated|created|edited|modified|added|released?)(?:_|$)|日期", name)
    if not is_of_dates and (date := next((cell for cell in cells if _DATE.fullmatch(cell.text)), None)):
        message = f"`{date.text}` is a date. A spreadsheet makes one of what is typed as 1-2 or 1/2."
        hint = "Format the column as text, and type it again. If dates are meant, put `date` in the heading."
        yield Diagnostic(date, message, hint, "warning")


def _case_warning(cells: list[Span]) -> Iterator[Diagnostic]:
    """Rules compare texts exactly, so a card whose sort is typed in other capitals would silently not be of it."""
    usual: dict[str, str] = {}
    for text, _count in Counter(cell.text for cell in cells).most_common():
        usual.setdefault(text.casefold(), text)
    if odd := next((cell for cell in cells if cell.text != usual[cell.text.casefold()]), None):
        message = f"`{odd.text}` and `{usual[odd.text.casefold()]}` differ only in their capitals."
        yield Diagnostic(odd, message, "Write them alike, or the rules take them for two things.", "warning")


def _odd_cell_warnings(name: str, cells: list[Span], candidates: list[_Candidate]) -> Iterator[Diagnostic]:
    for candidate in candidates:
        odd = [cell for cell in cells if not candidate.holds(cell.text)]
        texts = {cell.text for cell in odd}
        is_slip = 2 * len(odd) <= len(cells) and len(texts) <= _MOST_ODD_WORDS
        if candidate.type == types.NUMBER:
            near = [cell for cell in odd if _NEAR_NUMBER.fullmatch(cell.text)]
            is_slip |= all(map(_FRACTION.fullmatch, texts)) or (bool(near) and len(odd) < len(cells))
            odd = near + odd
        if odd and is_slip:
            message = f"`{odd[0].text}` is not {candidate.words}, so the whole column `{name}` is read as text."
            hint = suggest(odd[0].text, candidate.values.values(), f"Write {candidate.words}, or leave it blank.")
            others = list(dict.fromkeys(odd))[1:3]
            yield Diagnostic(odd[0], message, hint, "warning", tuple((cell, "Nor is this.") for cell in others))
