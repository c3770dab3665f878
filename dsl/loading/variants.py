"""Merges a game with its variants, for one player count and choice of settings. `replace` and `remove` act here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, fault
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading import presentation, suggestions
from cardlang.dsl.loading.budget import Budget, LimitExceeded
from cardlang.dsl.loading.card_tables import FIRST_HERE, CardTables
from cardlang.dsl.loading.changes import Change, flatten
from cardlang.dsl.loading.constants import Evaluator, not_known_yet
from cardlang.dsl.loading.fault_collector import FaultCollector
from cardlang.dsl.loading.files import File, literal_text, reachable_names
from cardlang.dsl.loading.settings import Settings
from cardlang.dsl.loading.translation_lookup import phrasebook_of
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type
from cardlang.dsl.values import Symbol, Value

_NAMED = d.Zone | d.Track | d.Define | d.Phase | d.Action | d.Rule | d.Trigger
_NAMESPACES = {"zone": "value", "track": "value", "phase": "step", "action": "step", "effect": "step"}
_TOP_ONLY = d.Setting | d.PlayerRange | d.Use | d.About | d.Scenario


class Part(Record):
    """A declaration in force. `replaced` is what its `original` means."""

    node: n.Node
    file: File
    replaced: Part | None = None


class Attempt(Record):
    """One attempt at loading. A `MergedGame` records its faults here instead of raising them."""

    changes: list[Change]
    faults: FaultCollector
    budget: Budget


class MergedGame:
    def __init__(
        self, files: list[File], players: int, requested: Mapping[str, object], attempt: Attempt | None = None
    ) -> None:
        self.files = files
        self.players = players
        self.parts: dict[tuple[str, str], Part] = {}
        self.removed: dict[tuple[str, str], Change] = {}
        self.hooks: list[d.Hook] = []
        self.presentation = presentation.PresentationLines()
        self.faults = attempt.faults if attempt else FaultCollector(files)
        self.budget = attempt.budget if attempt else Budget()
        self._lineage = cache(lambda file: set(file.lineage()))
        self._within_reach = cache(lambda source: set(reachable_names(source)))
        if attempt:
            self._merge(attempt.changes, requested)
            return
        try:
            self._merge(list(flatten(files)), requested)
        except LimitExceeded as overrun:
            raise GameError(*self.faults.errors, overrun.diagnostic) from None
        if self.faults.errors:
            raise GameError(*self.faults.errors)

    @property
    def guided_file(self) -> File:
        """The version that the guide describes: the last variant that adds to it, or else the game itself."""
        variants = [one.file for one in self.presentation.in_force() if isinstance(one.node, d.Guide) and one.file.base]
        return max([self.files[-1].root, *variants], key=self.files.index)

    def _merge(self, changes: list[Change], requested: Mapping[str, object]) -> None:
        collecting = self.faults.collecting
        self._declared_later: set[str] = set()
        self._first_tables: dict[str, Change] = {}
        self._table_names = {c.node.name.text for c in changes if isinstance(c.node, d.Kind | d.Cards)}
        self._tables_done: set[n.Node] = set()
        for change in changes:
            self.budget.visit(change.node)
            with collecting():
                _check_placement(change)
            if isinstance(change.node, _NAMED):
                self._declared_later.add(change.node.name.text)
            elif isinstance(change.node, d.Kind) and not change.guards:
                self._first_tables.setdefault(change.node.name.text, change)
        self.card_tables = CardTables(self, [change.node for change in changes])
        self.settings = Settings(changes, self, requested)
        for setting in self.settings.declared.values():
            with collecting():
                self.settings.value(setting.name)
        in_force = []
        for change in changes:
            try:
                in_force += [change] if self.settings.applies(change) else []
            except GameError:
                self._mark_failed(change)
        for change in in_force:
            if isinstance(change.node, d.Precondition):
                with collecting():
                    self._require(change.node)
        for change in in_force:
            self._apply_or_report(change)
        self.card_tables.finish()

    def _apply_or_report(self, change: Change) -> None:
        try:
            self._apply(change)
        except GameError as error:
            self.faults.note(error)
            self._mark_failed(change)

    def _mark_failed(self, change: Change) -> None:
        """Marks the names of a change that failed, so that their uses cause no further errors."""
        match node := d.unwrap_replace(change.node):
            case d.Kind() | d.Cards():
                self.faults.lose(node)
                self.faults.faulty.add(node.name.text)
            case d.AddColumn():
                self.faults.lost.add(node.name.text)
            case d.Teams() | d.Goal() | d.Hint():
                self.faults.lost.add(_keyword(node))
            case _ if isinstance(node, _NAMED):
                earlier = self.parts.get(self._key(node))
                if not earlier or _keyword(earlier.node) != _keyword(node):
                    self.faults.faulty.add(node.name.text)

    def constant(self, name: n.Name, also_known: Iterable[str] = ()) -> Value:
        self.faults.skip_faulty(name.text)
        if name.text in self.settings.declared:
            return self.settings.value(name)
        if name.text in self.card_tables.symbols:
            return self.card_tables.symbols[name.text]
        # A kind may be mentioned above its first table.
        if name.text not in self.card_tables.tables and name.text in self._first_tables:
            self._apply_or_report(self._first_tables[name.text])
        if name.text in self.card_tables.tables:
            return list(self.card_tables.table(name).rows)
        if name.text in self._declared_later:
            raise self.missing_row(name) or not_known_yet(name)
        known = [*self.settings.declared, *self.card_tables.symbols, *self.card_tables.tables, *self._first_tables]
        self.budget.spend(len(known), name.span)
        hint = (
            suggestions.foreign_word_hint(name.text)
            or suggestions.closest_hint(name.text, [*known, *also_known, "yes", "no", "none", "players"])
            or suggestions.label_hint(name.text, self.card_tables.symbols.values())
            or f"If it is plain text, put it in quotes. A new named value needs a kind, as in `kind Sort: {name.text}`."
        )
        raise self.missing(name, "value", hint)

    def missing(self, name: n.Name, what: str, hint: str) -> GameError:
        """The error for a name that does not exist. If an earlier fault explains it, an empty error is raised."""
        self.faults.skip_lost(name.text)
        text = name.text.rstrip("'")
        if whole := suggestions.hyphenated(name.span):
            joined = whole.text.replace("-", "_")
            known = (self.card_tables.symbols, self.settings.declared, self._declared_later, self._table_names)
            is_whole_cell = whole.text in map(str.strip, whole.line_text.split("|")[1:])
            is_new = is_whole_cell and not any(part in names for part in whole.text.split("-") for names in known)
            if is_new or any(joined in names for names in known):
                return fault(whole, "A name cannot have a `-` in it, which means minus.", f"Did you mean `{joined}`?")
        if text.startswith("_") and any(
            text == other.rstrip("'") for other in [*self._declared_later, *self.settings.declared]
        ):
            hint = "A name that starts with `_` can be used only in the file that declares it."
        elif not hint.startswith("Did you mean") or not self._table_names:
            for library in suggestions.libraries():
                is_likely = text in library.types or (text in library.values and not self._table_names)
                if is_likely and not library.types & self._table_names:
                    hint = f"It comes with a library: add `use {library.name}` near the top of the file."
                    self.faults.lost |= library.words
        return self.missing_row(name, hint) or fault(name.span, f"There is no {what} called `{text}`.", hint)

    def missing_row(self, name: n.Name, hint: str = "") -> GameError | None:
        """A row is deleted or renamed far from the patterns that name it, so their error points to the spreadsheet."""
        table = self.card_tables.tables.get(self._callees.get(name.span, ""))
        if not (sheet := table and table.naming_sheet):
            return None
        if not hint.startswith("Did you mean"):
            hint = "If its row was renamed, write the new name here. If it was deleted, delete what uses it too."
        return fault(name.span, f"{sheet.name} has no card called `{name.span.text}`.", hint)

    @cached_property
    def _callees(self) -> dict[Span, str]:
        """For each argument in the files, the name of the function or card type that it is given to."""
        calls = (node for file in self.files for node in n.walk(file.items) if isinstance(node, n.Call))
        return {argument.span: call.callee.span.text for call in calls for argument in call.arguments}

    def symbols_of(self, of: Type) -> list[Symbol]:
        return [symbol for symbol in self.card_tables.symbols.values() if symbol.type == of]

    def list_cell(self, row: Type, column: str) -> n.Node | None:
        table = self.card_tables.tables.get(row.name or "")
        return table.list_cells.get(column) if table else None

    def faces_matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]:
        if card_type.text in self._declared_later:
            raise not_known_yet(card_type)
        return self.card_tables.matching(card_type, arguments)

    def is_playing(self, file: n.String) -> bool:
        name, known = literal_text(file), self._within_reach(file.span.source)
        if name not in known and not any(name == other.name for other in self.files):
            hint = suggestions.closest_hint(name, known) or "Give the name of a variant's file, without `.game`."
            raise fault(file.span, f"There is no `{name}` beside this file or among the bundled games.", hint)
        self.budget.spend(4 * len(self.files), file.span)
        return any(name == other.name for other in self.files)

    def text(self, string: n.String) -> str:
        """Evaluates a description, which may show the values of settings."""
        return Evaluator(self).text(string)

    def _require(self, node: d.Precondition) -> None:
        if Evaluator(self).typed(node.condition, bool):
            return
        read = dict.fromkeys(part.text for part in n.walk(node.condition) if isinstance(part, n.Name))
        lines = [
            line for name in read for line in self.settings.set_lines(name)[-1:] if name not in self.settings.requested
        ]
        related = [(line.node.span, "It is set here.") for line in lines[:3]]
        related.append((node.condition.span, "This is required here."))
        hint = _("Change the settings, the variants or the number of players.")
        parts = phrasebook_of(self.files).parts(node.reason.parts) or node.reason.parts
        raise RequestError(Diagnostic(None, self.text(n.String(node.reason.span, parts)), hint, related=tuple(related)))

    def _apply(self, change: Change) -> None:
        match change.node:
            case d.Kind() as kind:
                if kind not in self._tables_done:
                    self._tables_done.add(kind)
                    self.card_tables.add_rows(kind)
            case d.Cards() as cards:
                self.card_tables.add_rows(cards)
            case d.Replace(declaration=d.Kind() | d.Cards() as table):
                self.card_tables.drop(table.name)
                self.card_tables.add_rows(table)
            case d.AddColumn() as column:
                self.card_tables.add_column(column)
            case d.SetConstant(target=n.Attribute() as target, value=value):
                self.card_tables.set_column(target, value)
            case d.SetConstant(target=target) if not isinstance(target, n.Name):
                raise fault(
                    target.span,
                    "Only a setting or a column of some cards can be set here.",
                    "Write `set NAME = …` or `set TYPE(…).COLUMN = …`.",
                )
            case d.RemoveCards() as removal:
                self.card_tables.remove_cards(removal)
            case d.Hook() as hook:
                self.hooks.append(hook)
            case line if isinstance(shown := d.unwrap_replace(line), d.Presenting):
                self.presentation.add(change, shown)
            case d.Remove() as removal if removal.part in presentation.KEYWORDS:
                self.presentation.remove(removal)
            case d.RemoveShow() as removal:
                if (key := self._key(removal)) not in self.removed:
                    self._existing(key, "show", removal, change)
                self.parts.pop(key, None)
                self.removed[key] = change
            case d.Remove() as removal:
                self._remove(change, removal)
            case d.Replace(declaration=declaration) if not isinstance(declaration, d.Setting):
                self._replace(change, declaration)
            case d.Show() | d.Teams() | d.Goal() | d.Hint():
                self._declare(change)
            case node if isinstance(node, _NAMED):
                self._declare(change)

    def _declare(self, change: Change) -> None:
        key = self._key(change.node)
        # A figure that a game gains in a new version must not clash with a variant's figure of the same label.
        if key in self.parts and not (key[0] == "show" and self.parts[key].file is not change.file):
            earlier = self.parts[key].node
            if {"remove", key[1]} <= self.faults.lost:
                raise GameError
            same_keyword = _keyword(earlier) == _keyword(change.node)
            raise fault(
                _name_node(change.node).span,
                f"There is already {_describe(_keyword(earlier), earlier)}.",
                f"To take its place, write `replace {_keyword(earlier)} …`." if same_keyword else "Pick another name.",
                [(_name_node(earlier).span, FIRST_HERE)],
            )
        self.parts[key] = Part(change.node, change.file)
        self.removed.pop(key, None)

    def _replace(self, change: Change, node: n.Node) -> None:
        key = self._key(node)
        earlier = self._existing(key, _keyword(node), node, change)
        if not any(isinstance(part, n.Original) for part in n.walk(node)):
            self._check_nothing_is_lost(earlier, change, _name_node(node))
        self.parts[key] = Part(node, change.file, earlier)

    def _remove(self, change: Change, node: d.Remove) -> None:
        key = _NAMESPACES.get(node.part, node.part), node.name.text if node.name else ""
        if key in self.removed and self.removed[key].file not in self._lineage(change.file):
            return
        self._check_nothing_is_lost(self._existing(key, node.part, node, change), change, node)
        del self.parts[key]
        self.removed[key] = change

    def _existing(self, key: tuple[str, str], keyword: str, node: n.Node, change: Change) -> Part:
        part = self.parts.get(key)
        if part and _keyword(part.node) == keyword:
            return part
        span = _name_node(node).span
        if part:
            other = _keyword(part.node)
            message = f"`{key[1]}` is not {_with_article(keyword)}: it is {_with_article(other)}."
            hint = f"Write `{other}` in place of `{keyword}`."
            raise fault(span, message, hint, [(_name_node(part.node).span, "It is declared here.")])
        if removal := self.removed.get(key):
            message = f"{change.file.name} changes what {removal.file.name} removed."
            hint = "These two cannot be played together."
            if removal.file in self._lineage(change.file):
                hint = "Drop this line." if isinstance(node, d.Remove) else "Declare it afresh, without `replace`."
            raise fault(span, message, hint, [(removal.node.span, "It is removed here.")])
        self.faults.skip_lost(key[1] or keyword)
        self.budget.spend(4 * len(self.parts), span)
        hint = "Drop this line." if isinstance(node, d.Remove) else "To add a new one, leave out `replace`."
        if isinstance(node, d.RemoveShow):
            hint = "Give its place and its label, just as they are written in its `show` line."
        elif isinstance(node, d.Show):
            hint = f"Give the zone and the label of the one to replace. {hint}"
        elif key[1]:
            known = [name for (_, name), other in self.parts.items() if _keyword(other.node) == keyword]
            hint = (
                suggestions.name_hint(
                    key[1], known, f"{keyword}s", "" if known and isinstance(node, d.Remove) else hint
                )
                or hint
            )
        for other in (_keyword(part.node) for (_space, name), part in self.parts.items() if name and name == key[1]):
            hint = f"It is {_with_article(other)}: write `{other}` in place of `{keyword}`."
        if key[1] in self.settings.declared:
            hint = f"It is a setting: write `set {key[1]} = …`."
        raise fault(span, f"There is no {_describe(keyword, node).split(' ', 1)[1]} to change.", hint)

    def _check_nothing_is_lost(self, part: Part, change: Change, at: n.Node) -> None:
        while part.replaced:
            self.budget.spend(1, at.span)
            if part.file not in self._lineage(change.file):
                raise fault(
                    at.span,
                    f"{change.file.name} throws away what {part.file.name} replaced.",
                    "Build on it with `original`, or play with only one of the two.",
                    [(_name_node(part.node).span, "It is replaced here.")],
                )
            part = part.replaced

    def _key(self, node: n.Node) -> tuple[str, str]:
        keyword = _keyword(node)
        if isinstance(node, d.Show | d.RemoveShow):
            return "show", f"{node.zone.text if node.zone else bool(node.per)} {node.label.span.text}"
        return _NAMESPACES.get(keyword, keyword), node.name.text if isinstance(node, _NAMED) else ""


def _check_placement(change: Change) -> None:
    node = d.unwrap_replace(change.node)
    if isinstance(node, d.Header):
        raise fault(
            node.span,
            "A file says what it is only once, on its first line.",
            "Drop this line, or start a new file with it.",
        )
    if change.guards and isinstance(node, _TOP_ONLY):
        hint = "Declare it above, and `set` it here." if isinstance(node, d.Setting) else "Move it to the left edge."
        raise fault(node.span, f"`{node.span.text.split()[0]}` cannot stand under an `if`.", hint)


def _keyword(node: n.Node) -> str:
    return type(node).__name__.lower()


def _with_article(keyword: str) -> str:
    return f"an {keyword}" if keyword[0] in "aeiou" else f"a {keyword}"


def _name_node(node: n.Node) -> n.Node:
    return node.name if isinstance(node, _NAMED | d.Remove) and node.name else node


def _describe(keyword: str, node: n.Node) -> str:
    head = _name_node(node)
    return f"{_with_article(keyword)} called `{head.text}`" if isinstance(head, n.Name) else f"a `{keyword}` line"
