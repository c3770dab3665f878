"""Suggests the names and keywords that could be typed at the cursor."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cardlang.dsl import types
from cardlang.dsl.check.builtin_calls import signature_of
from cardlang.dsl.check.routines import RUN_BY_THE_GAME, TRADE_VALUES
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir.operators import OFFER_PARTS
from cardlang.dsl.loading import suggestions as hints
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.files import reachable_names
from cardlang.dsl.lsp import hover
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.declared_names import Declaration, Key
from cardlang.dsl.lsp.partial_line import CURSOR, PartialLine
from cardlang.dsl.lsp.references import Reference
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

_NAME = r"[^\W\d]\w*"
_PREFIX = r"(?:(?:anytime|free|private|hidden) +)?"
_VALUES = ("setting", "zone", "track", "define", "cards", "kind", "value")
# Each is a pattern for the text before the cursor, and the sorts of name that fit. "" means the last word typed.
_CONTEXTS = [
    (rf"^\s*(?:replace|remove) +{_PREFIX}(?P<sort>\w+) +$", ""),
    (
        rf"^\s*{_PREFIX}(?:setting|zone|track|define|phase|action|effect|rule|trigger|let|choose|for|add column) +$",
        "new",
    ),
    (r"^\s*(?:kind|cards) +$", ""),
    (r"^\s*(?:before|after) +$", "phase action effect"),
    (r"^\s*do +$", "phase action"),
    (r"^\s*start +$", "phase"),
    (rf"^\s*(?:replace +)?effect +{_NAME} +of +$", "cards"),
    (rf"^\s*(?:replace +)?rule +{_NAME} +on +(?:{_NAME} *, *)*$", "action effect"),
    (r"\b(?:must|may) +(?:[^()]*(?:\([^()]*\))? +or +)*$", "action"),
    (r"\b(?:chooses|cannot|alongside) +$", "action effect"),
    (r"\bbecause +$", "rule"),
    (r"\bended_by\( *$", "trigger"),
    (r"\b(?:holds|per) +$", "cards"),
    (r"^\s*add column .* to +$", "cards kind"),
    (r"^\s*deal .* to +$|^\s*(?:replace +)?show .* on +$", "zone"),
    (r"^scenario .* with +(?:.*, *)?$", "setting"),
    (rf"^\s*(?:replace +)?{_PREFIX}(?:define|phase|action|track) [^=\"]*: *(?:\w+ of +)*$", "type"),
]
_WITHOUT_A_MOVER = ("phase", "scenario")
_TOP_LEVEL = ("set", "if", "else")


class Suggestion(NamedTuple):
    text: str
    sort: str
    detail: str = ""
    description: str = ""


def suggestions(partial: PartialLine, last_parsed: Analysis, analyse: Callable[[str], Analysis]) -> list[Suggestion]:
    """Lists the likeliest first. `last_parsed` is the file as it last parsed, and `analyse` reads another text."""
    if partial.is_in_string_or_comment:
        return []
    if re.search(r'^(?:variant +".*" +of|use) +[\w-]*$', partial.line):
        return _files(partial, last_parsed)
    allowed = partial.may_follow()
    keywords = [Suggestion(word, "keyword") for word in sorted(allowed or ()) if re.fullmatch("[a-z ]+", word)]
    if allowed is not None and "NAME" not in allowed:
        return keywords
    for pattern, sorts in _CONTEXTS:
        if found := re.search(pattern, partial.line):
            sorts = sorts or (partial.line.split()[-1])
            if found[0].strip() == "do":
                # Only where somebody is moving can `do` run an action.
                sorts = "phase" if partial.first_word in _WITHOUT_A_MOVER else sorts
                keywords.append(Suggestion("effect of", "keyword"))
            if sorts != "cards" or "remove" not in partial.line:
                return [*_named(last_parsed, sorts.split(), found[0]), *keywords]
    if re.search(r"^\s*set +$", partial.line) and (partial.first_word in _TOP_LEVEL or partial.line.startswith("set")):
        return _named(last_parsed, ["setting", "cards", "kind"], "")
    text = partial.repaired()
    repaired = analyse(text) if text else last_parsed
    reference = next((one for one in repaired.index.references if one.key.name == CURSOR), None)
    if partial.line.rstrip().endswith("."):
        subject = reference.node.subject if reference and isinstance(reference.node, n.Attribute) else None
        return list(_members(repaired if reference else last_parsed, _type_of(repaired, subject) if subject else None))
    return [*_values(repaired if reference else last_parsed, reference, partial), *keywords]


def _type_of(analysis: Analysis, node: n.Node) -> Type | None:
    """An expression's type. If the checker did not reach it, a name takes the type that it has elsewhere."""
    if isinstance(node, n.Special) and node.word in ("my", "me", "active"):
        return types.PLAYER
    index = analysis.index
    named = (index.type_of(one.key) for one in index.references if one.node is node)
    return analysis.types.get(node) or next(named, None)


def _suggested(analysis: Analysis, found: Iterable[Declaration]) -> list[Suggestion]:
    index = analysis.index
    return [
        Suggestion(
            one.span.text,
            one.sort,
            hover.heading(one, index, analysis.loaded),
            hover.description(index.declared[one.key]),
        )
        for one in found
        if one.key.name != CURSOR and (not one.key.name.startswith("_") or one.span.source is analysis.source)
    ]


def _named(analysis: Analysis, sorts: list[str], before: str) -> list[Suggestion]:
    if sorts == ["type"]:
        own = [Suggestion(name, "kind") for name in [*types.BUILT_IN, "list of", "name of"]]
        return [*_suggested(analysis, analysis.index.named("cards", "kind")), *own]
    found = _suggested(analysis, (one for sort in sorts for one in analysis.index.named(sort)))
    built_in = []
    if "action" in sorts and re.search("rule|before|after|chooses|cannot", before):
        built_in += [Suggestion(name, "action", "of trading") for name in TRADE_VALUES]
    if "action" in sorts and re.search("rule|cannot", before):
        built_in.append(Suggestion("pass", "action"))
    if "phase" in sorts and re.search("before|after|start", before):
        built_in += [Suggestion(name, "phase") for name in RUN_BY_THE_GAME if name not in [one.text for one in found]]
    if re.search(r"\bper +$", before):
        found = [Suggestion("player", "keyword"), Suggestion("team", "keyword"), *found]
    return found + built_in


def _files(partial: PartialLine, analysis: Analysis) -> list[Suggestion]:
    libraries = {library.name for library in hints.libraries()}
    names = sorted(set(reachable_names(analysis.source)) - {analysis.path.stem})
    is_use = partial.line.startswith("use")
    own = {name for name in names if (analysis.path.parent / f"{name}.game").exists()}
    return [Suggestion(name, "file") for name in names if (name in libraries) == is_use or name in own - libraries]


def _values(analysis: Analysis, reference: Reference | None, partial: PartialLine) -> Iterator[Suggestion]:
    index = analysis.index
    for key in reversed(list(reference.scope.values())) if reference else ():
        yield from (
            _suggested(analysis, index.declared[key][-1:]) if key in index.declared else [Suggestion(key.name, "name")]
        )
    # A zone or a track of each player comes only after a dot.
    yield from _suggested(analysis, (one for sort in _VALUES for one in index.named(sort) if not _per(one)))
    if not any(Key(namespace, "remaining") in index.declared for namespace in ("value", "define")):
        yield Suggestion("remaining", "name", "remaining: list of Player", "The players who are not out")
    for name in [*builtins.FUNCTIONS, *(builtins.SCENARIO_FUNCTIONS if partial.first_word == "scenario" else ())]:
        yield Suggestion(name, "define", signature_of(name) or "")


def _members(analysis: Analysis, of: Type | None) -> Iterator[Suggestion]:
    """Suggests what may follow a dot after a value of this type. Without a type, suggests what may follow any dot."""
    index, item = analysis.index, of.innermost if of else None
    sort = "card" if item and item.sort == "pile" else item.sort if item else None
    card_types = [one.key.name for one in index.named("cards")]
    tables = [item.name] if item and item.name else card_types if sort == "card" else []
    if sort in (None, "card", "kind"):
        for versions in index.declared.values():
            columns = [one for one in versions if one.sort == "column" and (of is None or _table(one) in tables)]
            yield from _suggested(analysis, [one for one in columns[:1] if one.key.name != "copies"])
        yield from (Suggestion(name, "column") for name in DISPLAY_COLUMNS if Key("column", name) not in index.declared)
    owners = {"player": ["player", "team"], "card": tables, None: ["player", "team", *card_types]}.get(sort, [])
    yield from _suggested(analysis, (one for one in index.named("zone", "track") if _per(one) in owners))
    for name, part in OFFER_PARTS.items():
        if sort in (None, "offer") or (name, sort) == ("owner", "card"):
            yield Suggestion(name, "column", f"{name}: {part.result.written()}")


def _per(found: Declaration) -> str | None:
    return found.node.per.text if isinstance(found.node, d.Zone | d.Track) and found.node.per else None


def _table(column: Declaration) -> str:
    assert isinstance(column.node, d.AddColumn | d.Kind | d.Cards)
    return column.node.table.text if isinstance(column.node, d.AddColumn) else column.node.name.text
