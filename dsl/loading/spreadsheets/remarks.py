"""Tells a column of the author's private remarks, which players must not see, from one that belongs to the game."""

from __future__ import annotations

import re

from cardlang.dsl.loading.spreadsheets.cells import BLANKS, lacks_result
from cardlang.dsl.loading.spreadsheets.columns import Kinds, is_free_text
from cardlang.dsl.source import Span

KEEP_HINT = "To use it in the game, give it another heading, such as Text."
_HEADING = re.compile(
    r"(?:(?:design(?:ers?)?|dev(?:elopers?)?|authors?|playtest(?:ing|ers?)?|test(?:ing)?|balanc(?:e|ing)|art(?:ists?)?"
    r"|my|our|private|internal|other|misc)_)?(?:notes?|comments?|remarks?|feedback|memos?|to_?dos?)"
    r"(?:_(?:and_)?(?:notes|comments|ideas|private|internal|to_self|\d+))?"
    r"|(?:設計|设计|測試|测试)?(?:[備备附][註注]|[註注][解記记釋释]|筆記|笔记|待辦|待办)"
)
_SHORT_VALUE = re.compile(r"[A-Za-z\d#♯♭]{1,4}(?: (?:sharp|flat))?")


def holds_remarks(name: str, cells: list[Span], kinds: Kinds) -> bool:
    if not _HEADING.fullmatch(name):
        return False
    filled = [cell for cell in cells if cell.text not in BLANKS]
    known = [cell for cell in filled if not lacks_result(cell.text)]
    if filled and not known:
        return False
    # A note may be one of music or of money, even if no kind is declared yet or one cell is mistyped.
    may_be_values = name == "note" and 2 * len(filled) > len(cells)
    if may_be_values and all(_SHORT_VALUE.fullmatch(cell.text) for cell in known):
        return False
    return is_free_text(name, known, kinds, may_have_slips=may_be_values)
