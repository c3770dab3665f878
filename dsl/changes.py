"""Applies a stack of files, for one player count and one choice of settings, and leaves the parts in force."""

from __future__ import annotations

from collections.abc import Mapping

from cardlang.dsl import declarations as d
from cardlang.dsl import nodes as n
from cardlang.dsl.constants import Evaluator, not_known_yet
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, fault, suggest
from cardlang.dsl.faces import Catalogue
from cardlang.dsl.files import File, fixed_text, names_within_reach
from cardlang.dsl.settings import Change, Settings, flatten
from cardlang.dsl.values import Value, shown

_NAMED = d.Zone | d.Track | d.Define | d.Phase | d.Action | d.Rule | d.Trigger
_NAMESPACES = {"zone": "value", "track": "value", "phase": "step", "action": "step"}
_TOP_ONLY = d.Setting | d.PlayerRange | d.Use | d.About | d.Scenario


class Part(n.Record):
    """A declaration in force. `replaced` is what its `original` means."""

    node: n.Node
    file: File
    replaced: Part | None = None


class Design:
    def __init__(self, files: list[File], players: int, requested: Mapping[str, object]) -> None:
        self.files = files
        self.players = players
        self.parts: dict[tuple[str, str], Part] = {}
        self.removed: dict[tuple[str, str], Change] = {}
        self.hooks: list[d.Hook] = []
        self.errors: list[Diagnostic] = []
        changes = list(flatten(files))
        for change in changes:
            _check_place(change)
        self.catalogue = Catalogue(self, [change.node for change in changes])
        self.settings = Settings(changes, self, requested)
        self._declared_later = {change.node.name.text for change in changes if isinstance(change.node, _NAMED)}
        self._tables = [change for change in changes if isinstance(change.node, d.Kind)]
        for setting in self.settings.declared.values():
            self.settings.value(setting.name)
        in_force = [change for change in changes if self.settings.applies(change)]
        for change in in_force:
            if isinstance(change.node, d.Precondition):
                self._require(change.node)
        for change in in_force:
            try:
                self._apply(change)
            except GameError as error:
                self.errors += error.diagnostics
        if self.errors:
            raise GameError(*self.errors)
        self.catalogue.finish()

    def constant(self, name: n.Name) -> Value:
        if name.text in self.settings.declared:
            return self.settings.value(name)
        if name.text in self.catalogue.symbols:
            return self.catalogue.symbols[name.text]
        self._bring_forward(name.text)
        if name.text in self.catalogue.sheets:
            return list(self.catalogue.sheets[name.text].rows)
        if name.text in self._declared_later:
            raise not_known_yet(name)
        known = [*self.settings.declared, *self.catalogue.symbols, *self.catalogue.sheets]
        raise fault(name.span, f"`{name.text}` is not declared.", suggest(name.text, known))

    def faces_matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]:
        if card_type.text in self._declared_later:
            raise not_known_yet(card_type)
        return self.catalogue.matching(card_type, arguments)

    def is_playing(self, file: n.String) -> bool:
        name = fixed_text(file)
        if any(name == other.name for other in self.files):
            return True
        if name not in (known := names_within_reach(file.span.source)):
            message = f"There is no `{name}` beside this file or among the bundled games."
            raise fault(file.span, message, suggest(name, known))
        return False

    def text(self, string: n.String) -> str:
        """A description that may show settings."""
        return "".join(part if isinstance(part, str) else shown(Evaluator(self).value(part)) for part in string.parts)

    def _bring_forward(self, kind: str) -> None:
        """A kind may be mentioned above its first table."""
        for change in self._tables:
            if isinstance(change.node, d.Kind) and change.node.name.text == kind and not change.guards:
                if kind not in self.catalogue.sheets:
                    self._apply(change)
                return

    def _require(self, node: d.Precondition) -> None:
        if not Evaluator(self).typed(node.condition, bool):
            raise RequestError(Diagnostic(None, self.text(node.reason), f"This is required at {node.span.place}."))

    def _apply(self, change: Change) -> None:
        match change.node:
            case d.Kind() as kind:
                if change in self._tables:
                    self._tables.remove(change)
                    self.catalogue.add_rows(kind)
            case d.Cards() as cards:
                self.catalogue.add_rows(cards)
            case d.Replace(declaration=d.Kind() | d.Cards() as table):
                del self.catalogue.sheets[self.catalogue.sheet(table.name).name.text]
                self.catalogue.add_rows(table)
            case d.AddColumn() as column:
                self.catalogue.add_column(column)
            case d.SetConstant(target=n.Attribute() as target, value=value):
                self.catalogue.set_column(target, value)
            case d.SetConstant(target=target) if not isinstance(target, n.Name):
                raise fault(target.span, "Only a setting or a column of some cards can be set here.")
            case d.RemoveCards() as removal:
                self.catalogue.remove_cards(removal)
            case d.Hook() as hook:
                self.hooks.append(hook)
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
        if key in self.parts:
            earlier = self.parts[key].node
            same_word = _word(earlier) == _word(change.node)
            raise fault(
                _head(change.node).span,
                f"There is already {_called(_word(earlier), earlier)}, at {_head(earlier).span.place}.",
                f"To take its place, write `replace {_word(earlier)} …`." if same_word else "Pick another name.",
            )
        self.parts[key] = Part(change.node, change.file)
        self.removed.pop(key, None)

    def _replace(self, change: Change, node: n.Node) -> None:
        key = self._key(node)
        earlier = self._existing(key, _word(node), node, change)
        if not any(isinstance(part, n.Original) for part in n.walk(node)):
            _check_nothing_is_lost(earlier, change, _head(node))
        self.parts[key] = Part(node, change.file, earlier)

    def _remove(self, change: Change, node: d.Remove) -> None:
        key = _NAMESPACES.get(node.part, node.part), node.name.text if node.name else ""
        if key in self.removed and self.removed[key].file not in change.file.lineage():
            return
        _check_nothing_is_lost(self._existing(key, node.part, node, change), change, node)
        del self.parts[key]
        self.removed[key] = change

    def _existing(self, key: tuple[str, str], word: str, node: n.Node, change: Change) -> Part:
        part = self.parts.get(key)
        if part and _word(part.node) == word:
            return part
        span = _head(node).span
        if part:
            raise fault(span, f"`{key[1]}` is not {_a(word)}: it is {_a(_word(part.node))}, at {part.node.span.place}.")
        if removal := self.removed.get(key):
            message = f"{change.file.name} changes what {removal.file.name} removed, at {removal.node.span.place}."
            raise fault(span, message, "These two cannot be played together.")
        known = [name for (_, name), other in self.parts.items() if _word(other.node) == word]
        raise fault(span, f"There is no {_called(word, node).split(' ', 1)[1]} to change.", suggest(key[1], known))

    def _key(self, node: n.Node) -> tuple[str, str]:
        word = _word(node)
        if isinstance(node, d.Show):
            return word, f"{node.zone.text} {node.label.span.text}"
        return _NAMESPACES.get(word, word), node.name.text if isinstance(node, _NAMED) else ""


def _check_place(change: Change) -> None:
    node = change.node.declaration if isinstance(change.node, d.Replace) else change.node
    if isinstance(node, d.Header):
        raise fault(node.span, "A file says what it is only once, on its first line.")
    if change.guards and isinstance(node, _TOP_ONLY):
        hint = "Declare it above, and `set` it here." if isinstance(node, d.Setting) else ""
        raise fault(node.span, f"`{node.span.text.split()[0]}` cannot stand under an `if`.", hint)


def _check_nothing_is_lost(part: Part, change: Change, at: n.Node) -> None:
    while part.replaced:
        if part.file not in change.file.lineage():
            raise fault(
                at.span,
                f"{change.file.name} throws away what {part.file.name} replaced, at {_head(part.node).span.place}.",
                "Build on it with `original`, or play with only one of the two.",
            )
        part = part.replaced


def _word(node: n.Node) -> str:
    return type(node).__name__.lower()


def _a(word: str) -> str:
    return f"an {word}" if word[0] in "aeiou" else f"a {word}"


def _head(node: n.Node) -> n.Node:
    return node.name if isinstance(node, _NAMED | d.Remove) and node.name else node


def _called(word: str, node: n.Node) -> str:
    head = _head(node)
    return f"{_a(word)} called `{head.text}`" if isinstance(head, n.Name) else f"a `{word}` line"
