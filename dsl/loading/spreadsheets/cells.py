"""Reads one cell as a number, a flag, a named value or a text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from cardlang.dsl import limits, types
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

BLANKS = ("", "-", "–", "—")  # Outside a column of text, a dash says that there is nothing.
FORMULA_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_WHOLE_NUMBER = re.compile(r"([-+]?) ?[$€£¥]? ?(\d{1,20}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,6})(?:[.,]0{1,2})?(?: ?[$€£¥])?")
_FLAGS = dict.fromkeys(["yes", "y", "true", "是"], "yes") | dict.fromkeys(["no", "n", "false", "否"], "no")


def number_in(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-"))
    number = int(found[1] + re.sub(r"\D", "", found[2])) if found else None
    return number if number is not None and abs(number) <= limits.NUMBER else None


def copies_in(text: str) -> int | None:
    return 0 if text in BLANKS else number_in(text.strip("xX×"))


def lacks_result(text: str) -> bool:
    """Whether this is a formula that failed or was never worked out. A save keeps only a cell's text to tell by."""
    return bool(FORMULA_ERROR.fullmatch(text)) or (text.startswith("=") and not text.startswith("= "))


def flag_in(text: str) -> str | None:
    return _FLAGS.get(text.lower())


def cell_node(cell: Span, of: Type, values: Mapping[str, str]) -> n.Node:
    """The cell as a value of this type, or else as text. `values` gives a named value for each way to write it.

    The node is built and not parsed, so nothing in a cell can be taken for a part of the language.
    """
    text = cell.text
    if of == types.NUMBER and (number := 0 if text in BLANKS else number_in(text)) is not None:
        return n.Number(cell, number)
    if of == types.FLAG and (flag := "no" if text in BLANKS else flag_in(text)):
        return n.Special(cell, flag)
    if of.is_symbol:
        return n.Special(cell, "none") if text in BLANKS else n.Name(cell, values.get(name := name_of(text), name))
    return n.String(cell, [text] if text else [])
