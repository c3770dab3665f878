"""Warns of names that nothing uses. It reads the text, so a use at any player count or setting is a use."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from cardlang.dsl.check.routines import RUN_BY_THE_GAME
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.statements import TRADE_ACTIONS
from cardlang.dsl.loading.changes import Change
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.suggestions import closest_hint
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

_HOW_TO_USE = {
    d.Setting: "Write its name where its value is wanted",
    d.Define: "Write its name where its value is wanted",
    d.Zone: "Move some cards to it",
    d.Track: "Change it with `set` or `add`",
}
_DECLARING = d.Setting | d.Zone | d.Track | d.Define | d.Phase | d.Action | d.Rule | d.Trigger | d.Parameter
_BINDING = n.Let | n.For | n.Choose | n.ChooseSeveral | n.Generator | n.Named
_NAMING = _DECLARING | _BINDING | d.Remove
_SETTING = d.SetConstant | d.Hook
_RUNNING = n.Do | n.Start
_TRADING = n.TradeAmong | n.TradeBetween


def declaration(change: Change) -> n.Node:
    return change.node.declaration if isinstance(change.node, d.Replace) else change.node


def names_in(tree: object) -> set[str]:
    return {part.text for part in n.walk(tree) if isinstance(part, n.Name)}


def words_in(span: Span) -> list[str]:
    return re.findall(r"\w+", span.text)


def _reads(parts: Iterable[n.Node]) -> Iterator[n.Name]:
    """The names that are read as values. Each node must come before its children, as it does from `walk`."""
    skipped: set[object] = set()
    for part in parts:
        if isinstance(part, n.Name):
            if part not in skipped:
                yield part
        elif isinstance(part, _NAMING):
            skipped.add(part.name)
        elif isinstance(part, n.Invocation):
            skipped.add(part.callee)
        elif isinstance(part, _SETTING):
            skipped.add(part.target)


class Mentions:
    def __init__(self, changes: list[Change]) -> None:
        self.values = names_in(list({condition: None for change in changes for condition, _ in change.guards}))
        self.run: set[str] = set(RUN_BY_THE_GAME)
        self.offered: set[str] = set()
        self.effects: set[str] = set()
        self.declared: Counter[str] = Counter()
        self.attached: dict[str, list[set[str]]] = {}  # what the rules and hooks of a phase or action read
        self.has_trade = False
        self.has_may = False
        for change in changes:
            self._add(declaration(change))

    def _add(self, node: n.Node) -> None:
        own = node.name.text if isinstance(node, _DECLARING) else ""
        self.declared[own] += 1
        parts = list(n.walk(node))
        read = {name.text for name in _reads(parts)}
        self.values |= read - {own} if isinstance(node, d.Define) else read
        for part in parts:
            if isinstance(part, _RUNNING) and isinstance(callee := part.phase.callee, n.Name):
                if callee.text != own or not isinstance(node, d.Phase | d.Action):
                    self.run.add(callee.text)
            elif isinstance(part, n.Decision):
                self.has_may |= part.duty == "may"
                offered = names_in([item.callee for item in part.actions])
                self.offered |= offered - {own} if isinstance(node, d.Action) else offered
            elif isinstance(part, _TRADING):
                self.has_trade = True
        if isinstance(node, d.Effect):
            self.effects.add(own)
        targets: object = None
        if isinstance(node, d.Action):
            targets = node.alongside
            if node.timing == "anytime" or node.alongside:
                self.offered.add(own)
        elif isinstance(node, d.Rule | d.Hook):
            targets = node.actions if isinstance(node, d.Rule) else node.target
        for target in names_in(targets):
            self.attached.setdefault(target, []).append(read)


def unused(changes: list[Change], own: list[File], mentions: Mentions) -> Iterator[Diagnostic]:
    for change in changes:
        if change.file in own:
            node = declaration(change)
            found = _unused_part(node, mentions) if node is change.node else None
            # What a library declares is for others to use.
            is_library = isinstance(change.file.header, d.LibraryHeader)
            if found and found.span and (not is_library or found.span.text.startswith("_")):
                yield found
                continue
            if node is change.node and isinstance(node, d.Define | d.Phase | d.Action):
                yield from _unused_parameters(node, mentions)
            yield from _unused_lets(node)


def _warning(name: n.Name, message: str, hint: str) -> Diagnostic:
    return Diagnostic(name.span, message, hint, "warning")


def _unused_part(node: n.Node, mentions: Mentions) -> Diagnostic | None:
    match node:
        case d.Setting() | d.Define() | d.Zone() | d.Track() if node.name.text not in mentions.values:
            message = f"The {type(node).__name__.lower()} `{node.name.text}` is never used."
            return _warning(node.name, message, f"{_HOW_TO_USE[type(node)]}, or take it out.")
        case d.Phase(name=name) if name.text not in mentions.run:
            hint = f"Run it from another phase with `do {name.text}`, or take it out."
            if close := closest_hint(name.text, [other for other in RUN_BY_THE_GAME if not mentions.declared[other]]):
                hint = f"{close} The game itself runs only `setup`, `main` and `finish`."
            return _warning(name, f"The phase `{name.text}` is never run.", hint)
        case d.Effect():
            return None  # Whether it can run depends on the types of cards, so `idle_effects` decides.
        case d.Action(name=name) if name.text not in mentions.offered | mentions.run:
            hint = f"Offer it in a phase with `active may {name.text}`, or make it `alongside` another, or `anytime`."
            return _warning(name, f"The action `{name.text}` is never offered to anyone.", hint)
        case d.Rule() if not mentions.has_trade and all(name.text in TRADE_ACTIONS for name in node.actions):
            message = f"The rule `{node.name.text}` is about trading, but this game has none."
            return _warning(node.name, message, "Add `trade among …` to a phase, or take the rule out.")
        case d.Rule() if not mentions.has_may and all(name.text == "pass" for name in node.actions):
            message = f"The rule `{node.name.text}` is about passing, but no decision of this game says `may`."
            return _warning(node.name, message, "Change a `must` to `may`, or take the rule out.")
        case d.Rule() if all(name.text in mentions.run - mentions.offered - mentions.effects for name in node.actions):
            message = f"The rule `{node.name.text}` is never checked, since only `do` runs `{node.actions[0].text}`."
            return _warning(node.name, message, "Put an `if` around the `do`, or offer the action with `must`.")
    return None


def _unused_parameters(node: d.Define | d.Phase | d.Action, mentions: Mentions) -> Iterator[Diagnostic]:
    """A define may take a parameter only for variants to use, so it is reported only if another seems to stand in."""
    name = node.name.text
    if not node.parameters or mentions.declared[name] > 1:
        return
    body = node.value if isinstance(node, d.Define) else node.body
    if isinstance(body, list) and all(isinstance(line, n.Command) for line in body):
        return
    read = Counter(part.text for part in _reads(n.walk([body, node.description])))
    stand_ins = {item.type.span.text: item.name.text for item in node.parameters if read[item.name.text] > 1}
    if any(isinstance(part, n.Special) and part.word == "active" for part in n.walk(body)):
        stand_ins.setdefault("Player", "active")
    attached = mentions.attached.get(name, [])
    for parameter in islice(node.parameters, 20):
        text, stand_in = parameter.name.text, stand_ins.get(parameter.type.span.text)
        if read[text] or text.startswith("_") or any(text in names for names in attached):
            continue
        if stand_in or not isinstance(node, d.Define):
            hint = f"Should it stand where `{stand_in}` does?" if stand_in else "Use it, or take it out."
            hint += f" To keep it unused, call it `_{text}`."
            yield _warning(parameter.name, f"`{name}` never uses its parameter `{text}`.", hint)


def _unused_lets(node: n.Node) -> Iterator[Diagnostic]:
    lets = [part for part in n.walk(node) if isinstance(part, n.Let) and not part.name.text.startswith("_")]
    last: dict[str, int] = {}
    for name in _reads(n.walk(node if lets else None)):
        last[name.text] = max(last.get(name.text, 0), name.span.start)
    for let in lets:
        if last.get(text := let.name.text, 0) < let.value.span.end:
            hint = "Use it in the lines below, or take it out. To change a track, write `set` in place of `let`."
            yield _warning(let.name, f"`{text}` is given a value here, but is never used.", hint)
