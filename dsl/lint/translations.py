"""Finds the missing and stale entries of translations. It reads the syntax tree, so it covers all player counts."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from os.path import isfile

from cardlang.dsl.diagnostics import Diagnostic, counted, suggest, text_width
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.phrasebook import BUILT_IN, DENIAL, MEASURE, key_of
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.translation_file import MOST_FAULTS, SECTIONS, Translation
from cardlang.dsl.loading.translation_lookup import path_beside, reading_faults, translation_of
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

# For each section, the keys that it may have, and whether each is needed.
Keys = dict[str, dict[str, bool]]
_NAMED = d.Setting | d.Kind | d.Cards | d.Track | d.Define | d.Phase | d.Action | d.Rule | d.Trigger | d.AddColumn
_LOCAL = d.Parameter | n.Choose | n.ChooseSeveral | n.Let
_MOST_COMPARED = 2_000


def translation_faults(files: Sequence[File]) -> Iterator[Diagnostic]:
    """Checks the current language, and each language into which one of the files has a translation."""
    for language in messages.LANGUAGES[1:]:
        found = {file: translation_of(file, language) for file in files}
        if language != messages.current() and not any(_has_translation_file(file, language) for file in files):
            continue
        wanted = {file: _keys_of(file) for file in files}
        for file, translation in found.items():
            if translation:
                yield from translation.faults
                # A declaration that cannot be read would make its entries look stale.
                if not any(other.faults for other in file.lineage()):
                    yield from _stale(translation, [wanted[other] for other in file.lineage()])
                if not any(fault.severity == "error" for fault in translation.faults):
                    yield from _missing(translation, _missing_keys(file, wanted, found))
            elif _has_translation_file(file, language):
                yield from reading_faults(file, language)
            elif language == messages.current() and not file.faults:
                yield from _untranslated(file, language, _missing_keys(file, wanted, found))


def _has_translation_file(file: File, language: str) -> bool:
    return bool(file.source.path and isfile(path_beside(file.source.path, language)))


def _keys_of(file: File) -> Keys:
    nodes = sorted(
        n.walk([file.header.title, [item for item in file.items if not isinstance(item, d.Scenario | d.Use)]]),
        key=lambda node: node.span.start,
    )
    unread = [_cells(node, "ink") for node in nodes]
    unread += [node.arguments for node in nodes if isinstance(node, n.Call) and node.callee.span.text == "playing"]
    unread += [[node.value] for node in nodes if isinstance(node, d.LookLine) and node.name.text in ("ink", "picture")]
    codes = set(n.walk(unread))
    wanted: Keys = {section: {} for section in SECTIONS}

    def want(section: str, key: str, is_needed: bool) -> None:
        # What is written in Chinese already needs no translation.
        wanted[section][key] = wanted[section].get(key, False) or (is_needed and text_width(key) <= len(key))

    for node in nodes:
        if isinstance(node, n.String) and node not in codes:
            letters = sum(sum(map(str.isalpha, part)) for part in node.parts if isinstance(part, str))
            want("texts", key_of(node.parts), letters > 1)
        for name, is_needed in _names(node):
            want("names", name.rstrip("'"), is_needed and name not in (*BUILT_IN, "ink"))
    return wanted


def _cells(node: n.Node, column: str) -> list[n.Node]:
    if isinstance(node, d.Table):
        places = [place for place, cell in enumerate(node.rows[0].cells) if d.column_name(cell) == column]
        return [cell for row in node.rows[1:] for place in places for cell in row.cells[place : place + 1]]
    if isinstance(node, d.SetConstant) and isinstance(node.target, n.Attribute) and node.target.name.text == column:
        return [node.value]
    return [node.default] if isinstance(node, d.AddColumn) and node.name.text == column else []


def _names(node: n.Node) -> Iterator[tuple[str, bool]]:
    if isinstance(node, _NAMED | _LOCAL):
        yield node.name.text, True
    elif isinstance(node, d.Zone):
        yield node.name.text, not node.description
    elif isinstance(node, n.For | n.Generator):
        yield node.name.text, False
    elif isinstance(node, d.Table):
        yield from ((cell.text, True) for cell in node.rows[0].cells if isinstance(cell, n.Name))
    if isinstance(node, _LOCAL | n.For | n.Generator):
        yield MEASURE + node.name.text, False
    if isinstance(node, d.Define):
        yield DENIAL + node.name.text, False
    if isinstance(node, d.Kind | d.Cards):
        table = node.values if isinstance(node, d.Kind) and isinstance(node.values, d.Table) else None
        rows = zip(table.rows[1:], _cells(table, "label"), strict=False) if table else ()
        labelled = set(n.walk([row for row, label in rows if not isinstance(label, d.Blank)]))
        yield from ((name.text, name not in labelled) for name in d.introduced_names(node))


def _missing_keys(file: File, wanted: dict[File, Keys], found: dict[File, Translation | None]) -> dict[str, list[str]]:
    """The file's keys that have no translation. A key that a base file also needs is left for that file."""
    lacking = {}
    for section in SECTIONS:
        covered = {key for other in file.lineage() if (own := found[other]) for key in own.usable(section)}
        covered |= {key for base in file.lineage()[:-1] for key, needed in wanted[base][section].items() if needed}
        lacking[section] = [key for key, needed in wanted[file][section].items() if needed and key not in covered]
    return lacking


def _blank_entries(section: str, keys: list[str]) -> list[str]:
    return [f'{key if section == "names" else json.dumps(key, ensure_ascii=False)}: ""' for key in keys]


def _missing(translation: Translation, lacking: dict[str, list[str]]) -> Iterator[Diagnostic]:
    for section, keys in lacking.items():
        if keys:
            at = translation.source.text.find(f"{section}:")
            span = Span(translation.source, max(at, 0), at + len(section) if at >= 0 else 0)
            message = f"There is no translation of {counted(len(keys), section[:-1])}. Fill in, under `{section}:`"
            yield Diagnostic(span, message, severity="warning", notes=tuple(_blank_entries(section, keys)))


def _untranslated(file: File, language: str, lacking: dict[str, list[str]]) -> Iterator[Diagnostic]:
    lines = []
    for section, keys in lacking.items():
        lines += [f"{section}:"] * bool(keys) + [f"  {line}" for line in _blank_entries(section, keys)]
    if lines:
        message = f"This has no translation. To start one, save these lines beside it as {file.name}.{language}.yaml:"
        yield Diagnostic(file.header.title.span, message, severity="warning", notes=tuple(lines))


def _stale(translation: Translation, lineage: list[Keys]) -> Iterator[Diagnostic]:
    for section, entries in translation.entries.items():
        known = {key for wanted in lineage for key in wanted[section]} | set(BUILT_IN if section == "names" else ())
        unused = [key for key in known - entries.keys() if len(key) < 200 and not key.startswith((DENIAL, MEASURE))]
        other = "texts" if section == "names" else "names"
        for key in [key for key in entries if key not in known][:MOST_FAULTS]:
            hint = suggest(key[:200], sorted(unused)[:_MOST_COMPARED], "Delete this line.")
            if any(key in wanted[other] for wanted in lineage):
                hint = f"It belongs under `{other}:`."
            yield Diagnostic(entries[key].span, f"The game has no such {section[:-1]}.", hint, "warning")
