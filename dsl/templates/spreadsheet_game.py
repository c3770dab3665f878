"""The text of a small game around a spreadsheet: tricks won by the cards' numbers, or a market if they have none."""

from __future__ import annotations

import math
import re
from pathlib import Path
from string import Template

from cardlang.dsl.diagnostics import listing
from cardlang.dsl.lint.quantity_columns import seems_to_be_copies
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.inks import is_ink
from cardlang.dsl.source import Source
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.syntax.formatter import format_source
from cardlang.dsl.templates.new_file import quoted
from cardlang.dsl.values import words

_FEWEST_CARDS = 12
_MOST_CONTESTS = 5
_LONGEST_LABEL = 30
_INKS = ("teal", "chocolate", "royalblue", "mediumorchid", "olivedrab", "crimson")
_SERIAL = re.compile(r"(?:card_)?(?:id|no_?|nr|index|number_sign)|編號|编号|序號|序号")
_PICTURE = re.compile(r".+\.(?:png|jpe?g|gif|webp|avif)", re.IGNORECASE)
_COST = re.compile(r"(?:^|_)(?:cost|mana)(?:_|$)|^price$|費用|费用|價格|价格")


class _Columns:
    """A table's cells, by the sort of column."""

    def __init__(self, table: d.Table) -> None:
        header, *rows = table.rows
        cells = {d.column_name(head): [row.cells[at] for row in rows] for at, head in enumerate(header.cells)}
        has_copies = cells.pop("copies", None) is not None
        self.card_count = card_count(table)
        self.has_label = "name" in cells or "label" in cells
        self.names = {name.text for name in cells.get("name", []) if isinstance(name, n.Name)}
        self.all = {column: [cell.span.text for cell in found] for column, found in cells.items()}
        own = {column: found for column, found in cells.items() if column not in DISPLAY_COLUMNS}
        # The game must still work once such a column is renamed, and a line that read it would end the warning.
        doubtful = [] if has_copies else [column for column, found in own.items() if seems_to_be_copies(column, found)]
        own = {column: found for column, found in own.items() if column not in doubtful}
        self.numbers = {
            column: {cell.value for cell in found if isinstance(cell, n.Number)}
            for column, found in own.items()
            if isinstance(found[0], n.Number)
        }
        self.texts = {column: self.all[column] for column, found in own.items() if isinstance(found[0], n.String)}
        self.pictures = [
            column
            for column, cells in self.texts.items()
            if any(cells) and all(map(_PICTURE.fullmatch, filter(None, cells)))
        ]
        self.texts = {column: cells for column, cells in self.texts.items() if column not in self.pictures}
        self.flags = [column for column, found in own.items() if isinstance(found[0], n.Special)]


def card_count(table: d.Table) -> int:
    header, *rows = table.rows
    copies = (dict(zip(map(d.column_name, header.cells), row.cells, strict=True)).get("copies") for row in rows)
    return sum(cell.value if isinstance(cell, n.Number) else 1 for cell in copies)


def picture_names(table: d.Table) -> list[str]:
    """The files that the table's column of pictures names, if it has one."""
    columns = _Columns(table)
    return list(dict.fromkeys(name for column in columns.pictures[:1] for name in columns.all[column] if name))


def game_around(title: str, card_type: str, reference: str, table: d.Table, picture_prefix: str) -> str:
    """`table` is what the spreadsheet at `reference` reads as. `picture_prefix` is a folder and a slash, or empty."""
    columns = _Columns(table)
    taken = {card_type, *columns.names, *columns.all}

    def free(name: str) -> str:
        """A card may be called Deck or Score. Players never see the `_` that keeps the game's own name apart."""
        return free(f"{name}_") if name in taken else name

    contests = {free(name): value for name, value in _contests(columns).items()}
    file = Path(__file__).with_name("contests.template" if contests else "market.template")
    template = Template(file.read_text(encoding="utf-8"))
    *others, last = contests.items() or [("", "")]
    matched = _column_to_match(columns)
    text = template.substitute(
        {name: free(name) for name in template.get_identifiers()},
        title=quoted(title),
        Card=card_type,
        cards_lines="\n".join(_cards_lines(card_type, reference, columns, free("sets"), picture_prefix)),
        contest_names=", ".join(contests),
        contest_words=listing([words(name) for name in contests] or [""], "or"),
        strength="\n  else ".join([*(f"if called == {name} then {value}" for name, value in others), last[1]]),
        matched=matched,
        matched_words=words(matched),
    )
    return format_source(Source(file.name, text))


def _contests(columns: _Columns) -> dict[str, str]:
    """Each contest's name, and a card's strength in it. There are at least two, so that calling one is a choice."""
    varied = [column for column, values in columns.numbers.items() if len(values) > 1 and not _SERIAL.fullmatch(column)]
    contests = {}
    for column in varied[:_MOST_CONTESTS]:
        is_cost = bool(_COST.search(column))
        if not is_cost or len(varied) == 1:
            contests[f"highest_{column}"] = f"card.{column}"
        if is_cost or len(varied) == 1:
            contests[f"lowest_{column}"] = f"-card.{column}"
    return contests


def _column_to_match(columns: _Columns) -> str:
    """The column that puts the cards into the most useful groups: a few, with several cards in each."""
    sizes = {column: len(set(cells)) for column, cells in columns.texts.items() if all(cells)}
    grouping = [column for column, size in sizes.items() if 1 < size < len(columns.all[column])]
    others = ["name"] if columns.names else [*columns.texts, *columns.flags, *columns.all]
    return min(grouping, key=lambda column: abs(sizes[column] - 5), default=others[0])


def _cards_lines(card_type: str, reference: str, columns: _Columns, sets: str, picture_prefix: str) -> list[str]:
    in_label = [] if columns.has_label else _label_columns(columns)
    label = ' "' + " ".join(f"{{{column}}}" for column in in_label) + '"' if in_label else ""
    lines = [
        "# Each row of the spreadsheet is a sort of card. Save it, and the game has the change.",
        f"# The rules can read these columns: {', '.join(columns.all)}.",
        f"cards {card_type}{label} from {quoted(reference)}",
    ]
    if columns.pictures:
        cell = f"it.{columns.pictures[0]}"
        path = f'{quoted(picture_prefix)[:-1]}{{{cell}}}"' if picture_prefix else cell
        lines += [f"look of {card_type}: picture {path}"]
    lines += _ink_lines(card_type, columns)
    if columns.card_count < _FEWEST_CARDS:
        lines += [
            "",
            "# The spreadsheet has too few cards for a game, so several sets are shuffled together.",
            f'setting {sets} = {math.ceil(_FEWEST_CARDS / columns.card_count)} "Sets of the cards"',
            f"set {card_type}.copies = it.copies * {sets}",
        ]
    return lines


def _ink_lines(card_type: str, columns: _Columns) -> list[str]:
    """Colours the cards by their group. The line goes on working when the spreadsheet's groups change."""
    column = _column_to_match(columns)
    cells = columns.texts.get(column, [])
    groups = list(dict.fromkeys(cells))
    is_a_grouping = 1 < len(groups) < len(cells) and all(0 < len(group) <= _LONGEST_LABEL for group in groups)
    if "ink" in columns.all or len(groups) > len(_INKS) or not is_a_grouping:
        return []
    inks = dict(zip(groups, _INKS, strict=False))
    # A group that is called Red must not come out teal.
    inks |= {group: group.lower() for group in groups if is_ink(group.lower())}
    choices = [f"if it.{column} == {quoted(group)} then {quoted(ink)}" for group, ink in inks.items()]
    return [f"set {card_type}.ink =", "  " + "\n  else ".join([*choices, '"gray"'])]


def _label_columns(columns: _Columns) -> list[str]:
    short = [column for column, cells in columns.texts.items() if all(0 < len(one) <= _LONGEST_LABEL for one in cells)]
    return [*short[:2], *(columns.numbers if short and len(columns.numbers) == 1 else [])]
