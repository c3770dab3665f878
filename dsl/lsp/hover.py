"""What an editor shows of a name: its sort, its type, its description, and a setting's values."""

from __future__ import annotations

import re
from itertools import groupby

from cardlang.dsl.diagnostics import listing
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.load import players_in_words
from cardlang.dsl.lsp.declared_names import Declaration
from cardlang.dsl.lsp.references import Index
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type
from cardlang.dsl.values import shown, type_of

_LONGEST = 300


def heading(declaration: Declaration, index: Index, loaded: list[Rules], here: Type | None = None) -> str:
    """Describes a name much as the file would declare it. `here` is its type where the cursor is."""
    node, name = declaration.node, declaration.span.text
    of = _declared_type(declaration, loaded) or here or index.type_of(declaration.key)
    match declaration.sort, node:
        case "zone", d.Zone():
            return f"zone {name}{_per(node)}: {', '.join(trait.span.text for trait in node.traits)}"
        case "track", d.Track():
            name += _per(node)
        case "effect", d.Effect():
            return f"effect {name} of {node.cards.span.text}"[:_LONGEST]
        case "define" | "phase" | "action", d.Define() | d.Phase() | d.Action() if node.parameters:
            name += f"({', '.join(parameter.span.text for parameter in node.parameters)})"
        case "rule", d.Rule():
            return f"rule {name} on {', '.join(action.text for action in node.actions)}"
        case "trigger", d.Trigger():
            return f"trigger {name} when {node.condition.span.text} {node.runs_out or ''}".rstrip()[:_LONGEST]
        case "parameter", d.Parameter():
            return f"parameter {name}: {node.type.span.text}"
        case "value", d.Kind() | d.Cards():
            return f"{name}: {'name of ' * isinstance(node, d.Cards)}{node.name.text}"
        case "kind" | "cards", _:
            return f"{declaration.sort} {name}"
    words = f"{_prefix(declaration)}{declaration.sort} {name}".removeprefix("name ")
    return f"{words}: {of.written()}" if of else words


def description(versions: list[Declaration]) -> str:
    """The description of the latest version of a declaration that has one."""
    for declaration in reversed(versions):
        text = getattr(declaration.node, "reason", None) or getattr(declaration.node, "description", None)
        if isinstance(text, n.String) and declaration.sort not in ("value", "column"):
            return text.span.text[1:-1]
    return ""


def values(declaration: Declaration, loaded: list[Rules]) -> list[str]:
    """A line for each run of player counts at which a setting has one value."""
    name = declaration.key.name
    at = [(rules.players, shown(one.value)) for rules in loaded for one in rules.settings if one.name == name]
    lines = []
    for value, run in groupby(at if declaration.sort == "setting" else [], key=lambda pair: pair[1]):
        counts = [count for count, _value in run]
        is_unbroken = len(counts) == counts[-1] - counts[0] + 1
        whom = (
            players_in_words(range(counts[0], counts[-1] + 1))
            if is_unbroken
            else f"{listing([*map(str, counts)])} players"
        )
        lines.append(f"With {whom}: {value[:_LONGEST]}")
    return lines


def markdown(code: str, paragraphs: list[str], items: list[str]) -> str:
    """Writes the hover as Markdown. The game's text is escaped, so that it can make no link and show no picture."""
    fence = "`" * max(3, *(len(run) + 1 for run in ["", *re.findall("`+", code)]))
    blocks = [f"{fence}cardlang\n{code}\n{fence}", *map(_escaped, filter(None, paragraphs))]
    return "\n\n".join([*blocks, "\n".join(f"- {_escaped(item)}" for item in items)]).rstrip()


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#&~|$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)


def _prefix(declaration: Declaration) -> str:
    match declaration.sort, declaration.node:
        case ("track", d.Track(sight=str(word))) | ("action", d.Action(timing=str(word))):
            return f"{word} "
    return ""


def _per(node: d.Zone | d.Track) -> str:
    return f" per {node.per.text}" if node.per else ""


def _declared_type(declaration: Declaration, loaded: list[Rules]) -> Type | None:
    name = declaration.key.name
    for rules in loaded:
        if declaration.sort == "setting":
            return next((type_of(setting.value) for setting in rules.settings if setting.name == name), None)
        if declaration.sort == "track" and (tracks := [track for track in rules.tracks if track.name == name]):
            return tracks[0].type
    return None
