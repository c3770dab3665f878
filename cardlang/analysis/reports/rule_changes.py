"""What a house rule changes, in a few short lines. `cardlang rules --diff` has it in full."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardlang.analysis.reports.wording import reported_name, some_of
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.ir.components import original_label
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.loading.variants import MergedGame, Part
from cardlang.dsl.rule_sheet.diff import Edition
from cardlang.dsl.rule_sheet.language.text import clipped
from cardlang.dsl.rule_sheet.language.vocabulary import book, named, speaking, written
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Symbol, shown

_MOST_NAMED = 5
_MOST_VALUES = 8


class HouseRule(NamedTuple):
    title: str
    about: list[str]
    changes: list[str]


def house_rule(old: Edition, new: Edition, argument: str) -> HouseRule:
    """`argument` is how the command named the change, which serves as the title if it has no other."""
    added = [title for title in new.rules.variants if title not in old.rules.variants]
    title = added[-1] if added else argument if new.rules.title == old.rules.title else new.rules.title
    with speaking(new.rules.phrasebook):
        known = _abouts(old.merged)
        about = [text for text in _abouts(new.merged) if text not in known]
        changes = [*_settings(old.rules, new.rules), *_cards(old.rules, new.rules)]
        changes += [*_values(old.rules, new.rules), *_parts(old, new)]
    return HouseRule(title, about, changes)


def _abouts(merged: MergedGame) -> list[str]:
    return [
        book().text(merged.text(item.text))
        for file in merged.files
        for item in file.items
        if isinstance(item, d.About) and not isinstance(file.header, d.LibraryHeader)
    ]


def _settings(old: Rules, new: Rules) -> Iterator[str]:
    before = {setting.name: written(setting.value) for setting in old.settings}
    for setting in new.settings:
        was, now = before.get(setting.name), written(setting.value)
        name = setting.name
        if setting.description:
            name = _("{description} ({name})", description=clipped(setting.description), name=name)
        if was is None:
            yield _("{setting}: {new}", setting=name, new=now)
        elif was != now:
            yield _("{setting}: {new} instead of {old}", setting=name, old=was, new=now)


def _cards(old: Rules, new: Rules) -> Iterator[str]:
    before, after = _copies(old), _copies(new)
    labels = {_identity(face): clipped(face.label) for face in (*old.faces, *new.faces)}

    def listed(copies: Counter[tuple[str, str]]) -> str:
        return some_of([labels[key] + f" ×{count}" * (count > 1) for key, count in copies.items()], _MOST_NAMED)

    if more := after - before:
        yield _n(more.total(), "{n} card added: {cards}", "{n} cards added: {cards}", cards=listed(more))
    if fewer := before - after:
        yield _n(fewer.total(), "{n} card removed: {cards}", "{n} cards removed: {cards}", cards=listed(fewer))


def _values(old: Rules, new: Rules) -> Iterator[str]:
    """A few changed values get a line each. Of many, and of a new column, only the columns are named."""
    rows: list[Face | Symbol] = [*new.faces, *new.symbols]
    was, now = _columns([*old.faces, *old.symbols]), _columns(rows)
    labels = {_identity(row): clipped(shown(row)) for row in rows}
    changed = [
        (key, column)
        for key in now
        if key in was
        for column, values in now[key].items()
        if column not in ("copies", "ink") and values != was[key].get(column)
    ]
    is_few = sum(column in was[key] for key, column in changed) <= _MOST_VALUES
    others = []
    for key, column in changed:
        before, after = (clipped(" / ".join(sorted(one[key].get(column, ())))) for one in (was, now))
        # Long texts may be alike in all that is shown of them.
        if is_few and before and before != after:
            card, name = labels[key], named(column)
            yield _("“{column}” of {card}: {new} instead of {old}", column=name, card=card, new=after, old=before)
        else:
            others.append(f"“{named(column)}”")
    if others:
        yield _("New values on cards: {columns}", columns=some_of(list(dict.fromkeys(others)), _MOST_NAMED))


def _identity(row: Face | Symbol) -> tuple[str, str]:
    return (row.type, original_label(row)) if isinstance(row, Face) else ("", row.name)


def _copies(rules: Rules) -> Counter[tuple[str, str]]:
    return Counter(_identity(rules.faces[face]) for face in rules.cards)


def _columns(rows: Sequence[Face | Symbol]) -> dict[tuple[str, str], dict[str, set[str]]]:
    """The values in each column. Several faces can have one label."""
    found: dict[tuple[str, str], dict[str, set[str]]] = {}
    for row in rows:
        for column, value in row.columns.items():
            found.setdefault(_identity(row), {}).setdefault(column, set()).add(written(value))
    return found


def _parts(old: Edition, new: Edition) -> Iterator[str]:
    with speaking(old.rules.phrasebook):
        before = _declarations(old)
    after = _declarations(new)
    for template, names in (
        (_("New: {text}"), [name for name in after if name not in before]),
        (_("Changed: {text}"), [name for name in after if name in before and after[name] != before[name]]),
        (_("Removed: {text}"), [name for name in before if name not in after]),
    ):
        if names:
            yield template.format(text=some_of(names, _MOST_NAMED))


def _declarations(edition: Edition) -> Mapping[str, list[str]]:
    """The text of each part that affects play, by its name in words. An edited copy has only text in common."""
    found: dict[str, list[str]] = {}
    for (_namespace, name), part in edition.merged.parts.items():
        title = reported_name(edition.rules, name) if isinstance(part.node, d.Effect) else named(name)
        if words := _in_words(part.node, title):
            found.setdefault(words, []).extend(_versions(part))
    for hook in edition.merged.hooks:
        step = _("each turn") if isinstance(hook.target, str) else f"“{named(hook.target.text)}”"
        words = _("a step before {step}", step=step) if hook.moment == "before" else _("a step after {step}", step=step)
        found.setdefault(words, []).append(_text(hook))
    return found


def _versions(part: Part | None) -> Iterator[str]:
    while part:
        yield _text(part.node)
        part = part.replaced


def _text(node: n.Node) -> str:
    return node.span.text.strip()


def _in_words(node: n.Node, name: str) -> str | None:
    templates: dict[type[n.Node], str] = {
        d.Phase: _("the phase “{name}”"),
        d.Action: _("the action “{name}”"),
        d.Effect: _("the effect “{name}”"),
        d.Rule: _("the rule “{name}”"),
        d.Trigger: _("the event “{name}”"),
        d.Zone: _("the zone “{name}”"),
        d.Track: _("the track “{name}”"),
        d.Define: _("the meaning of “{name}”"),
        d.Goal: _("the goal"),
        d.Teams: _("the teams"),
        d.Hint: _("the hint for bots"),
    }
    return templates[type(node)].format(name=name) if type(node) in templates else None
