"""Runs all the checks for warnings, and holds those about the game as a whole. A check in doubt stays silent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from cardlang.dsl.diagnostics import Diagnostic, listing
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secret_flow import has_secrets
from cardlang.dsl.lint.emptied_piles import emptied_piles
from cardlang.dsl.lint.exposed_secrets import exposed_secrets
from cardlang.dsl.lint.face_down import face_down_in_view
from cardlang.dsl.lint.hidden_text import hidden_text
from cardlang.dsl.lint.hidden_trade_cards import hidden_trade_cards
from cardlang.dsl.lint.idle_effects import idle_effects
from cardlang.dsl.lint.impossible_rules import impossible_rules
from cardlang.dsl.lint.nested_it import it_against_itself
from cardlang.dsl.lint.pile_aliases import pile_aliases
from cardlang.dsl.lint.quantity_columns import quantity_columns
from cardlang.dsl.lint.shared import OutOfSteps
from cardlang.dsl.lint.telling_audiences import telling_audiences
from cardlang.dsl.lint.unused import Mentions, declaration, names_in, unused, words_in
from cardlang.dsl.loading.changes import Change, flatten
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.list_cells import bare_ranges
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face


def warnings(files: list[File], game: File, loaded: list[Rules]) -> Iterator[Diagnostic]:
    """`loaded` has the rules for every player count. If it is empty, only the syntax tree is checked."""
    changes = list(flatten(files))
    added = [file for file in files if file not in game.lineage() and file.base]
    own = [game, *(file for file in added if not any(other.base is file for other in added))]
    yield from unused(changes, own, Mentions(changes))
    sources = {source for file in own for source in file.sources}
    for node in map(declaration, changes):
        table = node.table if isinstance(node, d.Cards) else node.values if isinstance(node, d.Kind) else None
        if isinstance(table, d.Table) and table.span.source in sources:
            yield from bare_ranges(table)
        if node.span.source in sources:
            yield from it_against_itself(node)
    columns = quantity_columns(list(map(declaration, changes)))
    yield from (found for found in columns if found.span and found.span.source in sources)
    if loaded and not isinstance(game.header, d.LibraryHeader):
        yield from emptied_piles(sources, loaded)
        yield from impossible_rules(changes, sources, loaded)
        yield from idle_effects(changes, sources, loaded)
        yield from _cards_never_in_play(changes, sources, loaded)
        yield from _no_winner(changes, game, loaded)


def card_warnings(rules: Rules) -> list[Diagnostic]:
    """The warnings from `CardFlow`, at most one for each place. They apply whatever the players and settings."""
    found: dict[Span | None, Diagnostic] = {}
    lines = list(rules.statements())
    checks = {
        hidden_text: True,
        exposed_secrets: has_secrets(rules),
        telling_audiences: not has_secrets(rules),  # In a game with secrets, the log leaves such a `reveal` out.
        hidden_trade_cards: any(isinstance(line, st.Trade) for line in lines),
        face_down_in_view: any(isinstance(line, st.Turn) and not line.face_up for line in lines),
        pile_aliases: any(isinstance(line, st.Let) and line.var.type.sort == "pile" for line in lines),
    }
    for check in (check for check, applies in checks.items() if applies):
        with suppress(OutOfSteps, RecursionError):
            for warning in check(rules):
                found.setdefault(warning.span, warning)
    return list(found.values())


def _no_winner(changes: list[Change], game: File, loaded: list[Rules]) -> Iterator[Diagnostic]:
    if any(rules.goal for rules in loaded):
        return
    span = game.header.span if not game.base else None
    for change in changes:
        node = declaration(change)
        if isinstance(node, d.Remove) and node.part == "goal":
            span = node.span
        if isinstance(node, d.Goal) and change.guards:
            return
        if not isinstance(node, d.Scenario) and any(isinstance(part, n.Wins) for part in n.walk(node)):
            return
    if span:
        hint = "Add a line such as `goal highest my.score`, or end the game with `active wins` or `everyone wins`."
        yield Diagnostic(span, "Nothing in this game says who wins.", hint, "warning")


def _cards_never_in_play(changes: list[Change], own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    """Warns of cards that no line names, since only a line that names a card can bring it into play."""
    # A change under an `if` may bring them in with other settings.
    excused = names_in([c.node for c in changes if c.guards and not isinstance(declaration(c), d.Cards)])
    settings = {setting.name for setting in loaded[0].settings}
    faces: dict[tuple[Span, str], Face] = {}
    named: set[tuple[Span, str]] = set()
    for rules in loaded:
        keys = [(face.span, face.label) for face in rules.faces]
        faces.update(zip(keys, rules.faces, strict=True))
        seen: set[int] = set()
        for pattern in _patterns(rules):
            if "(" not in pattern.span.text or settings.intersection(words_in(pattern.span)):
                excused.add(pattern.type.innermost.name or "")
            else:
                seen.update(*pattern.faces.values())
        named.update(keys[index] for index in seen)
    in_play = {faces[key].type for key in named}
    tables = {node.name.text: node for c in reversed(changes) if isinstance(node := declaration(c), d.Cards)}
    left: dict[tuple[Span, str], list[str]] = {}
    for key, face in faces.items():
        if key not in named and face.type not in excused and face.span.source in own:
            head = tables[face.type].name.span
            whole_type = face.type not in in_play and head.source in own
            left.setdefault((head if whole_type else face.span, face.type), []).append(face.label)
    for (span, card_type), labels in left.items():
        message = f"The {card_type} cards never enter play."
        if span != tables[card_type].name.span:
            shown = labels if len(labels) < 5 else [*labels[:3], f"{len(labels) - 3} more"]
            message = f"Some {card_type} cards never enter play: {listing(shown, 'and')}."
        hint = f"Cards start in the box. Bring them out in `setup`, with a line such as `move {card_type} to deck`."
        yield Diagnostic(span, message, hint, "warning")


def _patterns(rules: Rules) -> Iterator[ex.Pattern]:
    """The patterns whose cards may be moved: all but those that are only tested or counted."""
    values = [choice.source for action in rules.actions.values() for choice in action.choices]
    values += [value for statement in rules.statements() for value in statement.operands]
    done: set[ex.Expr] = set()
    while values:
        value = values.pop()
        if value not in done and value.type.innermost.sort not in ("flag", "number"):
            done.add(value)
            values += value.operands
            if isinstance(value, ex.Call) and value.define.body:
                values.append(value.define.body)
            elif isinstance(value, ex.Pattern):
                yield value
