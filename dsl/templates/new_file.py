"""The text of a new file: a small game, or a house rule whose comments list what can be changed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS, CardTable
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.language.text import LONGEST_LIST, LONGEST_TEXT, clipped
from cardlang.dsl.rule_sheet.language.text import english_series as series
from cardlang.dsl.rule_sheet.printing import columns
from cardlang.dsl.source import printable
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Scale, Symbol, Value

N = TypeVar("N", d.Rule, d.Action, d.Effect, d.Phase, d.Define, d.Trigger, d.Zone, d.Track)
_INTRODUCTION = """\
## This house rule changes nothing yet. Below is what can be changed.
## Lines that start with ## are notes. The others are examples: to use one, remove the "# " from
## its line and from any indented lines under it, and then edit it. Delete what you do not need."""
_ADDITIONS = (
    "## `action NAME alongside OTHER` is a new move. With `free` before it, it does not use up the turn.",
    "## `eliminate PLAYER` puts a player out, and `remaining` is the players who are still in.",
    '## A `private track` is seen only by its owner, and `say "…" to PLAYERS` is read only by them.',
)
_PRIVATE = re.compile(r"(?<!\w)_\w*")


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\{])', r"\\\1", text) + '"'


def small_game(title: str) -> str:
    rest = Path(__file__).with_name("starter.game").read_text(encoding="utf-8").partition("\n")[2]
    return f"game {quoted(title)}\n{rest}"


def house_rule(title: str, base: str, games: Sequence[MergedGame]) -> str:
    """`games` has the merged game for each player count, the usual one first. The examples suit them all."""
    sections = [[f"variant {quoted(title)} of {base}", 'about "Say here what your house rule does."'], [_INTRODUCTION]]
    for heading, lines in (
        ("Settings, with the values that they have now", _settings(games)),
        ("Cards", _cards(games)),
        ("Rules. `cardlang check` says if the game cannot do without one", _rules(games)),
        ("Actions", _steps(_parts(games, d.Action), "{me} is about to move.", "{me} has made a move.")),
        ("Effects, which are the rules that cards carry. `this` is the card", _effects(games)),
        ("Passing", _passing(games)),
        ("Trading", _trading(games)),
        ("Phases", _steps(_parts(games, d.Phase), "A new part begins.", "That part is over.")),
        ("Defines. `original` is the value as it was: add to it, or write something else", _defines(games)),
        (
            "Triggers. `do original` is what happened before: add lines, or change when, and the words too",
            _triggers(games),
        ),
        ("Names to use in your own lines", _zones_and_tracks(games)),
        ("More that you can add", _ADDITIONS),
    ):
        if found := [printable(line).rstrip() for line in lines]:
            sections.append([f"## {heading}", *found])
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _example(*lines: str) -> list[str]:
    """Comments out an example. It is dropped if it needs another file's private name, or is too long to help."""
    text = "\n".join(lines)
    if len(text) > LONGEST_TEXT or _PRIVATE.search(re.sub(r'"(?:[^"\\]|\\.)*"', "", text)):
        return []
    return [f"# {line}" for line in lines]


def _annotated(lines: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Examples of one line, each with a note beside it."""
    usable = [(example[0], note) for line, note in lines if (example := _example(line))]
    width = max((columns(line) for line, note in usable if note and len(line) < 60), default=0)
    for line, note in usable:
        yield f"{line}{' ' * (width - columns(line))}  # {note}" if note else line


def _parts(games: Sequence[MergedGame], sort: type[N]) -> list[N]:
    return [
        part.node
        for key, part in games[0].parts.items()
        if isinstance(part.node, sort)
        and (sort is d.Effect or not isinstance(part.node, d.Effect))
        and not key[1].startswith("_")
        and all(key in other.parts and isinstance(other.parts[key].node, sort) for other in games)
    ]


def _all_nodes(game: MergedGame) -> Iterator[n.Node]:
    return n.walk([*(part.node for part in game.parts.values()), *game.hooks])


def _text(string: n.String | None) -> str:
    return clipped("".join(part if isinstance(part, str) else "…" for part in string.parts)) if string else ""


def _as_source(value: Value) -> str:
    """Writes a value as a file would. One that cannot be written becomes `_`, so `_example` drops its line."""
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
            return f"[{', '.join(map(_as_source, value))}]"
        case Face() | list():
            return "_"
    return "none" if value is None else str(value)


def _settings(games: Sequence[MergedGame]) -> Iterator[str]:
    lines = []
    for name, setting in games[0].settings.declared.items():
        values = [_as_source(game.settings.value(setting.name)) for game in games]
        varies = f" (with {games[0].players} players; this sets it for any number)" * (len(set(values)) > 1)
        lines.append((f"set {name} = {values[0]}", (_text(setting.description) + varies).strip()))
    return _annotated(lines)


def _cards(games: Sequence[MergedGame]) -> Iterator[str]:
    mentioned = {node.text for node in _all_nodes(games[0]) if isinstance(node, n.Name)}
    for name, table in games[0].card_tables.tables.items():
        own = [column for column in table.columns if not column.startswith("_")]
        if name.startswith("_") or not table.rows:
            continue
        if table.is_kind:
            yield f"## {name} is one of: {series([s.name for s in table.symbols if not s.name.startswith('_')], 'or')}."
            continue
        yield f"## {name} has the columns {series([*own, 'copies'])}."
        names = dict.fromkeys(_as_source(face.columns["name"]) for face in table.faces if "name" in face.columns)
        if public := [clipped(text) for text in names if not text.startswith("_")]:
            yield f"## Its names are {series(public)}."
        others = [game.card_tables.tables.get(name) for game in games]
        if all(other and other.columns == table.columns for other in others):
            yield from _card_examples(table, mentioned)


def _example_card(table: CardTable, mentioned: set[str]) -> tuple[Face, list[str], str]:
    """A card that the rules do not mention, if there is one, with the columns that single it out and its pattern."""
    name = table.name.text
    face = min(table.faces, key=lambda face: sum(_as_source(value) in mentioned for value in face.columns.values()))
    cells = {column: _as_source(value) for column, value in face.columns.items()}
    keys = [
        column
        for column, value in face.columns.items()
        if column not in DISPLAY_COLUMNS and isinstance(value, Symbol | int)
    ]
    keys = next((keys[:count] for count in (1, 2) if _is_singled_out(face, keys[:count], table)), keys[:3])
    return face, keys, f"{name}({', '.join(f'{key} = {cells[key]}' for key in keys)})" if keys else name


def _card_examples(table: CardTable, mentioned: set[str]) -> Iterator[str]:
    name, (face, keys, pattern) = table.name.text, _example_card(table, mentioned)
    cells = {column: _as_source(value) for column, value in face.columns.items()}
    settable = {column: cell for column, cell in cells.items() if column not in ("name", *keys)}
    for column, cell in [*list(settable.items())[:LONGEST_LIST], ("copies", str(face.copies))]:
        yield from _example(f"set {pattern}.{column} = {cell}")
    # A game with one of each card often deals them all, so removing one is only a note there.
    removal = _example(f"remove cards {pattern}")
    yield from removal if face.copies > 1 else (f"## To leave cards out: {line[2:]}" for line in removal)
    row = cells | {"copies": "1"}
    if "name" in row and table.columns["name"].sort == "name":
        row["name"] = f"my_new_{name.lower()}"
    widths = [max(columns(column), columns(cell)) for column, cell in row.items()]
    lines = [
        "  | "
        + " | ".join(cell + " " * (width - columns(cell)) for cell, width in zip(line, widths, strict=True))
        + " |"
        for line in (list(row), list(row.values()))
    ]
    yield from _example(f"cards {name}:", *lines)


def _is_singled_out(face: Face, keys: list[str], table: CardTable) -> bool:
    return sum(all(face.columns[key] == other.columns.get(key) for key in keys) for other in table.faces) == 1


def _rules(games: Sequence[MergedGame]) -> Iterator[str]:
    return _annotated([(f"remove rule {rule.name.text}", _text(rule.reason)) for rule in _parts(games, d.Rule)])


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


def _effects(games: Sequence[MergedGame]) -> Iterator[str]:
    effects = _parts(games, d.Effect)
    for effect in effects:
        cards = "" if _PRIVATE.search(effect.cards.span.text) else f" of {' '.join(effect.cards.span.text.split())}"
        yield f"##   {clipped(effect.name.text + cards)}" + (
            f": {_text(effect.description)}" if effect.description else ""
        )
    if effects:
        name, text = effects[0].name.text, effects[0].description
        yield "## Each can have a `rule` on it, or lines `before` or `after` it. `do original` is what it did before."
        is_private = any(isinstance(node, n.Name) and node.text.startswith("_") for node in n.walk(text))
        head = f"replace effect {name} of {effects[0].cards.span.text}" + (
            f" {text.span.text}" if text and not is_private else ""
        )
        yield from [] if "\n" in head else _example(f"{head}:", "  do original")
        yield from _example(f"remove effect {name}")
    is_run = all(any(isinstance(node, n.DoEffect) for node in _all_nodes(game)) for game in games)
    runner = [] if is_run else _effect_runner(games)
    if (is_run or runner) and (pattern := _cards_for_an_effect(games, effects)):
        yield "## A new effect. Its text is printed on the card" + (
            "." if is_run else ", and the `after` lines make it happen."
        )
        yield from _example(
            f'effect my_effect of {pattern} "Everyone applauds.":', '  say "Applause for {me} and {this}!"'
        )
        yield from runner


def _cards_for_an_effect(games: Sequence[MergedGame], effects: list[d.Effect]) -> str | None:
    """Cards of the type that has effects already, or else of the first type."""
    known = {node.text for node in n.walk([effect.cards for effect in effects]) if isinstance(node, n.Name)}
    mentioned = {node.text for node in _all_nodes(games[0]) if isinstance(node, n.Name)}
    tables = [
        table
        for name, table in games[0].card_tables.tables.items()
        if not table.is_kind and table.rows and all(name in game.card_tables.tables for game in games)
    ]
    table = max(tables, key=lambda table: table.name.text in known, default=None)
    return _example_card(table, mentioned)[2] if table else None


def _effect_runner(games: Sequence[MergedGame]) -> list[str]:
    """Lines that run the effect of a card which a player picks from a pile of their own, after an action for it."""
    piles = {
        zone.name.text
        for zone in _parts(games, d.Zone)
        if not any(isinstance(trait, d.PileCount | d.Grid) for trait in zone.traits)
    }
    # In most games the action that plays a card has the most rules.
    ruled = Counter(name.text for rule in _parts(games, d.Rule) for name in rule.actions)
    for action in sorted(_parts(games, d.Action), key=lambda action: -ruled[action.name.text]):
        for line in (line for line in action.body if isinstance(line, n.Choose)):
            source = line.source.source if isinstance(line.source, n.Where) else line.source
            if isinstance(source, n.Attribute) and source.subject.span.text == "my" and source.name.text in piles:
                return _example(f"after {action.name.text}:", f"  do effect of {line.name.text}")
    return []


def _passing(games: Sequence[MergedGame]) -> Iterator[str]:
    if any(isinstance(node, n.Decision) and node.duty == "may" for node in _all_nodes(games[0])):
        yield "## A rule on `pass` applies wherever a player `may` move, unless they have no move to make."
        yield from _example('rule my_passing_rule on pass "You must move if you can":', "  require no")


def _trading(games: Sequence[MergedGame]) -> Iterator[str]:
    if any(isinstance(node, n.TradeBetween | n.TradeAmong) for node in _all_nodes(games[0])):
        yield "##   offer, which has partner, give and want: Offer some cards for others"
        yield "##   accept, which has offer and give: Take an offer, and so make a deal"
        yield "##   withdraw, which has offer: Take back an offer"
        yield "## Each can have a `rule` on it, or lines `before` or `after` it."
        yield from _example('rule my_trading_rule on offer "Offer at most two cards":', "  require count(give) <= 2")
        yield from _example("after accept:", '  say "{me} has made a deal with {offer.owner}."')


def _defines(games: Sequence[MergedGame]) -> Iterator[str]:
    lines = []
    for define in _parts(games, d.Define):
        values = ", ".join(param.name.text for param in define.parameters)
        original = f"original({values})" if values else "original"
        lines.append((f"replace define {_head(define)} = {original}", _text(define.description)))
    return _annotated(lines)


def _triggers(games: Sequence[MergedGame]) -> Iterator[str]:
    for trigger in _parts(games, d.Trigger):
        name = trigger.name.text
        when = " ".join(filter(None, [_balanced_text(trigger.condition), trigger.runs_out]))
        yield f"##   {name}" + (f": {_text(trigger.description)}" if trigger.description else "")
        # The description often repeats a number of the condition, so the two are shown to be changed together.
        words = trigger.description
        is_private = any(isinstance(node, n.Name) and node.text.startswith("_") for node in n.walk(words))
        head = f"replace trigger {name} when {when}" + (f" {words.span.text}" if words and not is_private else "")
        example = [] if "#" in when else _example(f"{head}:", "  do original")
        yield from example or _example(f"remove trigger {name}")


def _balanced_text(node: n.Node) -> str:
    """A node's text, with any brackets that its span leaves out at either end."""
    text, depth, lowest = node.span.text, 0, 0
    for sign in re.findall(r"[()]", re.sub(r'"(?:[^"\\]|\\.)*"', "", text)):
        depth += 1 if sign == "(" else -1
        lowest = min(lowest, depth)
    return "(" * -lowest + text + ")" * (depth - lowest)


def _zones_and_tracks(games: Sequence[MergedGame]) -> Iterator[str]:
    groups: dict[str, Sequence[d.Zone | d.Track]] = {
        "Zones": _parts(games, d.Zone),
        "Tracks": _parts(games, d.Track),
    }
    for word, parts in groups.items():
        if names := [part.name.text + _traits(part) for part in parts]:
            yield f"## {word}: {series(names)}."


def _traits(part: d.Zone | d.Track) -> str:
    per = f"per {part.per.text}" if part.per and part.per.text[0] != "_" else None
    notes = ", ".join(filter(None, [part.sight if isinstance(part, d.Track) else None, per]))
    return f" ({notes})" if notes else ""
