"""The text of a new file: a small game, or a house rule whose comments list what can be changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS, CardTable
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.english import LONGEST_LIST, LONGEST_TEXT, clipped, series
from cardlang.dsl.rule_sheet.printing import columns
from cardlang.dsl.source import printable
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Scale, Symbol, Value

N = TypeVar("N", d.Rule, d.Action, d.Phase, d.Define, d.Trigger, d.Zone, d.Track)
_INTRODUCTION = """\
## This house rule changes nothing yet. Below is what can be changed.
## Lines that start with ## are notes. The others are examples: to use one, remove the "# " from
## its line and from any indented lines under it, and then edit it. Delete what you do not need."""
_PRIVATE = re.compile(r"(?<!\w)_\w*")


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\{])', r"\\\1", text) + '"'


def small_game(title: str) -> str:
    rest = Path(__file__).with_name("starter.game").read_text(encoding="utf-8").partition("\n")[2]
    return f"game {quoted(title)}\n{rest}"


def house_rule(title: str, base: str, designs: Sequence[MergedGame]) -> str:
    """There is a design for each number of players, the usual one first. The examples suit them all."""
    sections = [[f"variant {quoted(title)} of {base}", 'about "Say here what your house rule does."'], [_INTRODUCTION]]
    for heading, lines in (
        ("Settings, with the values that they have now", _settings(designs)),
        ("Cards", _cards(designs)),
        ("Rules. `cardlang check` says if the game cannot do without one", _rules(designs)),
        ("Actions", _steps(_parts(designs, d.Action), "{me} is about to move.", "{me} has made a move.")),
        ("Trading", _trading(designs)),
        ("Phases", _steps(_parts(designs, d.Phase), "A new part begins.", "That part is over.")),
        ("Defines. `original` is the value as it was: add to it, or write something else", _defines(designs)),
        (
            "Triggers. `do original` is what happened before: add lines, or change when, and the words too",
            _triggers(designs),
        ),
        ("Names to use in your own lines", _holders(designs)),
    ):
        if found := [printable(line).rstrip() for line in lines]:
            sections.append([f"## {heading}", *found])
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _example(*lines: str) -> list[str]:
    """Nothing if it would need another file's private name, or is too long to help."""
    text = "\n".join(lines)
    if len(text) > LONGEST_TEXT or _PRIVATE.search(re.sub(r'"(?:[^"\\]|\\.)*"', "", text)):
        return []
    return [f"# {line}" for line in lines]


def _noted(lines: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Examples of one line, each with a note beside it."""
    usable = [(example[0], note) for line, note in lines if (example := _example(line))]
    width = max((columns(line) for line, note in usable if note and len(line) < 60), default=0)
    for line, note in usable:
        yield f"{line}{' ' * (width - columns(line))}  # {note}" if note else line


def _parts(designs: Sequence[MergedGame], sort: type[N]) -> list[N]:
    return [
        part.node
        for key, part in designs[0].parts.items()
        if isinstance(part.node, sort)
        and not key[1].startswith("_")
        and all(key in other.parts and isinstance(other.parts[key].node, sort) for other in designs)
    ]


def _text(string: n.String | None) -> str:
    return clipped("".join(part if isinstance(part, str) else "…" for part in string.parts)) if string else ""


def _source(value: Value) -> str:
    """A value as a file would write it. One that cannot be written gives a private name, which no example may hold."""
    match value:
        case bool():
            return "yes" if value else "no"
        case str():
            return quoted(value[: LONGEST_TEXT + 1])
        case Scale():
            return "{" + ", ".join(f"{key}: {result}" for key, result in value.steps[:LONGEST_TEXT]) + "}"
        case Symbol():
            return value.name
        case list() if len(value) <= LONGEST_LIST and not any(
            isinstance(item, list) and len(item) > 9 for item in value
        ):
            return f"[{', '.join(map(_source, value))}]"
        case Face() | list():
            return "_"
    return "none" if value is None else str(value)


def _settings(designs: Sequence[MergedGame]) -> Iterator[str]:
    lines = []
    for name, setting in designs[0].settings.declared.items():
        values = [_source(design.settings.value(setting.name)) for design in designs]
        varies = f" (with {designs[0].players} players; this sets it for any number)" * (len(set(values)) > 1)
        lines.append((f"set {name} = {values[0]}", (_text(setting.description) + varies).strip()))
    return _noted(lines)


def _cards(designs: Sequence[MergedGame]) -> Iterator[str]:
    nodes = [*(part.node for part in designs[0].parts.values()), *designs[0].hooks]
    mentioned = {node.text for node in n.walk(nodes) if isinstance(node, n.Name)}
    for name, sheet in designs[0].catalogue.tables.items():
        own = [column for column in sheet.columns if not column.startswith("_")]
        if name.startswith("_") or not sheet.rows:
            continue
        if sheet.is_kind:
            yield f"## {name} is one of: {series([s.name for s in sheet.symbols if not s.name.startswith('_')], 'or')}."
            continue
        yield f"## {name} has the columns {series([*own, 'copies'])}."
        names = dict.fromkeys(_source(face.columns["name"]) for face in sheet.faces if "name" in face.columns)
        if public := [clipped(text) for text in names if not text.startswith("_")]:
            yield f"## Its names are {series(public)}."
        others = [design.catalogue.tables.get(name) for design in designs]
        if all(other and other.columns == sheet.columns for other in others):
            yield from _card_examples(sheet, mentioned)


def _card_examples(sheet: CardTable, mentioned: set[str]) -> Iterator[str]:
    """They use a card that the rules do not single out, if there is one."""
    name = sheet.name.text
    face = min(sheet.faces, key=lambda face: sum(_source(value) in mentioned for value in face.columns.values()))
    cells = {column: _source(value) for column, value in face.columns.items()}
    keys = [
        column
        for column, value in face.columns.items()
        if column not in DISPLAY_COLUMNS and isinstance(value, Symbol | int)
    ]
    keys = keys[: next((n for n in range(1, 4) if sum(_alike(face, other, keys[:n]) for other in sheet.faces) == 1), 3)]
    pattern = f"{name}({', '.join(f'{key} = {cells[key]}' for key in keys)})" if keys else name
    settable = {column: cell for column, cell in cells.items() if column not in ("name", *keys)}
    for column, cell in [*list(settable.items())[:LONGEST_LIST], ("copies", str(face.copies))]:
        yield from _example(f"set {pattern}.{column} = {cell}")
    # A game with one of each card often deals them all.
    removal = _example(f"remove cards {pattern}")
    yield from removal if face.copies > 1 else (f"## To leave cards out: {line[2:]}" for line in removal)
    row = cells | {"copies": "1"}
    if "name" in row and sheet.columns["name"].sort == "name":
        row["name"] = f"my_new_{name.lower()}"
    widths = [max(columns(column), columns(cell)) for column, cell in row.items()]
    lines = [
        "  | "
        + " | ".join(cell + " " * (width - columns(cell)) for cell, width in zip(line, widths, strict=True))
        + " |"
        for line in (list(row), list(row.values()))
    ]
    yield from _example(f"cards {name}:", *lines)


def _alike(face: Face, other: Face, keys: list[str]) -> bool:
    return all(face.columns[key] == other.columns.get(key) for key in keys)


def _rules(designs: Sequence[MergedGame]) -> Iterator[str]:
    return _noted([(f"remove rule {rule.name.text}", _text(rule.reason)) for rule in _parts(designs, d.Rule)])


def _head(node: d.Action | d.Phase | d.Define) -> str:
    params = ", ".join(param.span.text for param in node.parameters)
    return node.name.text + (f"({params})" if params else "")


def _steps(parts: Sequence[d.Action] | Sequence[d.Phase], before: str, after: str) -> Iterator[str]:
    for part in parts:
        chosen = [line.name.text for line in part.body if isinstance(line, n.Choose | n.ChooseSeveral)]
        chosen = [name for name in chosen if not name.startswith("_")]
        head = part.name.text if _PRIVATE.search(_head(part)) else _head(part)
        description = f": {_text(part.description)}" if part.description else ""
        yield f"##   {clipped(head)}{f', which chooses {series(chosen)}' if chosen else ''}{description}"
    if parts:
        word = type(parts[0]).__name__.lower()
        example = next((part for part in parts if part.name.text not in ("setup", "main", "finish")), parts[0])
        yield f"## Each can have lines `before` or `after` it, or be changed with `replace {word}` or `remove {word}`."
        yield "## `before` sees the cards where they were; by `after`, they may have been moved away."
        yield from _example(f"before {example.name.text}:", f'  say "{before}"')
        yield from _example(f"after {example.name.text}:", f'  say "{after}"')


def _trading(designs: Sequence[MergedGame]) -> Iterator[str]:
    nodes = [*(part.node for part in designs[0].parts.values()), *designs[0].hooks]
    if any(isinstance(node, n.TradeBetween | n.TradeAmong) for node in n.walk(nodes)):
        yield "##   offer, which has partner, give and want: Offer some cards for others"
        yield "##   accept, which has offer and give: Take an offer, and so make a deal"
        yield "##   withdraw, which has offer: Take back an offer"
        yield "## Each can have a `rule` on it, or lines `before` or `after` it."
        yield from _example('rule my_trading_rule on offer "Offer at most two cards":', "  require count(give) <= 2")
        yield from _example("after accept:", '  say "{me} has made a deal with {offer.owner}."')


def _defines(designs: Sequence[MergedGame]) -> Iterator[str]:
    lines = []
    for define in _parts(designs, d.Define):
        values = ", ".join(param.name.text for param in define.parameters)
        original = f"original({values})" if values else "original"
        lines.append((f"replace define {_head(define)} = {original}", _text(define.description)))
    return _noted(lines)


def _triggers(designs: Sequence[MergedGame]) -> Iterator[str]:
    for trigger in _parts(designs, d.Trigger):
        name = trigger.name.text
        when = " ".join(filter(None, [_written(trigger.condition), trigger.runs_out]))
        yield f"##   {name}" + (f": {_text(trigger.description)}" if trigger.description else "")
        # The description often repeats a number of the condition, so the two are shown to be changed together.
        words = trigger.description
        is_private = any(isinstance(node, n.Name) and node.text.startswith("_") for node in n.walk(words))
        head = f"replace trigger {name} when {when}" + (f" {words.span.text}" if words and not is_private else "")
        example = [] if "#" in when else _example(f"{head}:", "  do original")
        yield from example or _example(f"remove trigger {name}")


def _written(node: n.Node) -> str:
    """A node's place may leave out a bracket at either end."""
    text, depth, lowest = node.span.text, 0, 0
    for sign in re.findall(r"[()]", re.sub(r'"(?:[^"\\]|\\.)*"', "", text)):
        depth += 1 if sign == "(" else -1
        lowest = min(lowest, depth)
    return "(" * -lowest + text + ")" * (depth - lowest)


def _holders(designs: Sequence[MergedGame]) -> Iterator[str]:
    holders: dict[str, Sequence[d.Zone | d.Track]] = {
        "Zones": _parts(designs, d.Zone),
        "Tracks": _parts(designs, d.Track),
    }
    for word, parts in holders.items():
        if names := [p.name.text + (f" (per {p.per.text})" if p.per and p.per.text[0] != "_" else "") for p in parts]:
            yield f"## {word}: {series(names)}."
