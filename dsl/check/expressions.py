"""Checks expressions: names, operators and lists."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check import attributes, calls, patterns
from cardlang.dsl.check.coercion import as_list, fit, mismatch, ordered, unify
from cardlang.dsl.check.context import FAULTY, Context, Scope, constant, read
from cardlang.dsl.check.list_mistakes import check_compared, together_hint, with_cell
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Expr, Var, Wording, applied
from cardlang.dsl.loading import suggestions
from cardlang.dsl.loading.constants import Evaluator, check_depth, size
from cardlang.dsl.loading.files import literal_text
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER, Type

_SCENARIO_VALUES = builtins.SCENARIO_FUNCTIONS.keys() - {builtins.ENDED_BY.name}
_THE_PLAYER = ("player", "self", "i", "you", "myself", "mine", "your", "current", "current_player", "active_player")


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context

    def typed(self, node: n.Node, wanted: Type, scope: Scope) -> Expr:
        return fit(self.check(node, scope), wanted, scope)

    def items(self, node: n.Node, scope: Scope) -> Expr:
        return as_list(self.check(node, scope))

    def several(self, nodes: list[n.Node], scope: Scope) -> list[Expr]:
        """Checks each node, so that an error in one does not hide the errors in the others."""
        values = []
        for node in nodes:
            try:
                values.append(self.check(node, scope))
            except GameError as error:
                self.context.report(error)
        if len(values) < len(nodes):
            raise GameError
        return values

    def wording(self, string: n.String, scope: Scope) -> Wording:
        parts: list[str | Expr] = []
        for part in string.parts:
            with self.context.collecting():
                value = part if isinstance(part, str) else self.check(part, scope.pure())
                if not isinstance(value, str) and value.type.innermost == types.OFFER:
                    raise fault(value.span, "An offer cannot be shown in text.", "Show its `.give` or its `.want`.")
                parts.append(value)
        return Wording(parts)

    def each(self, node: n.Node, name: n.Name, scope: Scope) -> tuple[Expr, Var, Expr | None]:
        """Returns the list after `for` or `choose`, its item, and any `where`, in which the item is also `it`."""
        source = self.items(node.source if isinstance(node, n.Where) else node, scope)
        item = Var(name.text, source.type.item, source)
        if not isinstance(node, n.Where):
            return source, item, None
        return source, item, self.typed(node.condition, FLAG, scope.bind(item, also_it=True))

    def each_filtered(self, node: n.Node, name: n.Name, scope: Scope) -> tuple[Expr, Var]:
        source, item, condition = self.each(node, name, scope)
        if condition:
            item.origin = source = ex.Filter(source, item, condition, type=source.type, span=node.span)
        return source, item

    def check(self, node: n.Node, scope: Scope) -> Expr:
        self.context.budget.visit(node)
        if len(scope.names) > 50:
            # A large scope costs steps, since it is copied for each name that is added to it.
            self.context.budget.spend(len(scope.names) // 50, node.span)
        value = self._check(node, scope)
        if value.type.inner:
            check_depth(node, value.type)
        if self.context.node_types is not None:
            self.context.node_types[node] = value.type
        return value

    def _check(self, node: n.Node, scope: Scope) -> Expr:
        span = node.span
        match node:
            case n.Number():
                return constant(node.value, span)
            case n.String():
                return constant(literal_text(node), span)
            case n.ScaleOf():
                return constant(Evaluator(self.context.merged).value(node), span)
            case n.Special():
                return self._special(node, scope)
            case n.Name():
                return self._name(node, scope)
            case n.Original():
                return calls.check(self, n.Call(span, node, []), scope)
            case n.Call():
                return calls.check(self, node, scope)
            case n.Attribute(subject=n.Special(word="it"), name=n.Name(text="card")) if (
                host := scope.names.get(ex.HOST_OF_IT)
            ) and ex.is_read_of(host.origin, scope.names["it"]):
                return read(host, span)
            case n.Attribute():
                return attributes.check(self.context, self.check(node.subject, scope), node.name, span)
            case n.Not():
                return applied(operators.NOT, span, self.typed(node.operand, FLAG, scope))
            case n.Negative():
                return applied(operators.NEGATIVE, span, self.typed(node.operand, NUMBER, scope))
            case n.IsEmpty():
                subject = self.check(node.operand, scope)
                if subject.type.sort == "card":
                    raise fault(span, f"`{subject.span.text}` is one card.", "Ask whether it `is none`.")
                return _negated_if(node.operator != "is", applied(operators.IS_EMPTY, span, as_list(subject)))
            case n.IsTurned():
                is_up = applied(operators.FACE_UP, span, self.typed(node.operand, types.CARD, scope))
                return _negated_if((node.operator == "is") != (node.side == "face up"), is_up)
            case n.Binary():
                return self._binary(node, scope)
            case n.Conditional():
                condition, then, otherwise = self.several([node.condition, node.then, node.otherwise], scope)
                condition = fit(condition, FLAG, scope)
                then, otherwise, joined = unify(then, otherwise)
                if joined is None:
                    raise mismatch(otherwise, f"{then.type.spoken()} like the value after `then`")
                return ex.Conditional(condition, then, otherwise, type=joined, span=span)
            case n.Where():
                return self.each_filtered(node, n.Name(span, "it"), scope)[0]
            case n.ListOf():
                return self._list(node, scope)
            case n.Generator():
                source, item = self.each_filtered(node.source, node.name, scope)
                value = self.check(node.item, scope.bind(item))
                return ex.Map(source, item, value, type=types.list_of(value.type), span=span)
            case n.By():
                raise fault(
                    span,
                    "`by` belongs inside `highest(…)`, `lowest(…)`, `sorted(…)` or `groups(…)`.",
                    "Use one of those, as in `highest(cards by it.value)`.",
                )
        raise fault(
            span,
            "`name = value` belongs in a pattern of cards, such as `Card(cost = 3)`.",
            "To compare, write `==`. To hand a value over, leave out its name and the `=`.",
        )

    def _special(self, node: n.Special, scope: Scope) -> Expr:
        word, span, players = node.word, node.span, self.context.merged.players
        if word in ("yes", "no", "none", "players"):
            return constant({"yes": True, "no": False, "none": None, "players": players}[word], span)
        if word == "everyone":
            return ex.Const(tuple(range(players)), type=types.PLAYERS, span=span)
        if word == "active":
            return applied(operators.ACTIVE, span)
        if variable := scope.names.get("it" if word == "it" else "me"):
            return read(variable, span)
        if word == "it":
            raise fault(span, "`it` has no meaning here.", "It is the item being looked at after `where` or `by`.")
        raise fault(span, f"`{word}` has no meaning here, since nobody is making a move.", _instead_of_me(scope))

    def _name(self, node: n.Name, scope: Scope) -> Expr:
        context, name, span = self.context, node.text, node.span
        if name in scope.names:
            return read(scope.names[name], span)
        context.faults.skip_faulty(name)
        if name in context.merged.settings.declared or name in context.symbols:
            value = context.merged.constant(node)
            context.budget.spend(size(value), span)
            return constant(value, span)
        if name in context.tables:
            table = context.tables[name]
            context.budget.spend(len(table.symbols), span)
            return constant(list(table.symbols), span) if table.is_kind else patterns.every_card(context, name, span)
        if holder := context.zones.get(name) or context.tracks.get(name):
            if holder.per:
                example = "card" if holder.per == "card" else "my" if "me" in scope.names else "active"
                raise fault(
                    span,
                    f"There is a `{name}` for each {holder.host_type or holder.per}.",
                    f"Say whose it is, as in `{example}.{name}`.",
                )
            return attributes.zone_or_track(holder, None, span)
        if ("define", name) in context.merged.parts or (scope.scenario and name in _SCENARIO_VALUES):
            return calls.check(self, n.Call(span, node, []), scope)
        if ("step", name) in context.merged.parts and name != builtins.REMAINING.name:
            raise context.merged.missing_row(node) or fault(
                span,
                f"`{name}` is something that happens, not a value.",
                "A phase is run with `do`, and an action is offered with `must` or `may`.",
            )
        context.faults.skip_lost(name)
        if name == builtins.REMAINING.name:
            return applied(builtins.REMAINING, span)
        known = [*scope.names, *context.merged.settings.declared, *context.symbols, *context.tables]
        known += [key for space, key in context.merged.parts if space in ("value", "define")]
        known += [
            "active",
            "everyone",
            "remaining",
            "players",
            "yes",
            "no",
            "none",
            *(["my"] if "me" in scope.names else []),
        ]
        raise context.unknown(node, "value", known, self._unknown_name_hint(name, known, scope))

    def _unknown_name_hint(self, name: str, known: list[str], scope: Scope) -> str:
        context = self.context
        if name == "card" and "this" in scope.names:
            return "Did you mean `this`? That is the card whose effect it is."
        if alike_but_for_case := [other for other in known if other.casefold() == name.casefold()]:
            return suggestions.closest_hint(name, alike_but_for_case)
        if name.casefold() in _THE_PLAYER:
            if "me" in scope.names:
                return "Did you mean `me`? That is the player who is making the move."
            return "Did you mean `active`? That is the player whose turn it is."
        if name == "this":
            return "`this` is the card in an `effect`, and in the rules, `before` and `after` of one."
        if name in ("alive", "living", "out", "eliminated"):
            return "The players who are not out are the list `remaining`, as in `if active in remaining:`."
        if name in _SCENARIO_VALUES:
            return "It can be used only in a scenario."
        for variable in reversed(scope.names.values()):
            tables = attributes.tables_of(context, variable.type)
            context.budget.spend(len(tables), context.merged.files[-1].header.span)
            if any(name in table.columns for table in tables):
                return f"Did you mean `{variable.name}.{name}`?"
        own = [other for other, variable in scope.names.items() if other != "me" and variable.type != FAULTY]
        return (
            suggestions.foreign_word_hint(name)
            or suggestions.closest_hint(name, known)
            or suggestions.label_hint(name, context.symbols.values())
            or (f"Here you have {suggestions.quoted(own, 'and')}. " if own else "")
            + "A new name needs a `setting`, `zone`, `track`, `define` or `let`."
        )

    def _list(self, node: n.ListOf, scope: Scope) -> Expr:
        items = self.several(node.items or [], scope)
        of = types.UNKNOWN
        for item in items:
            joined = types.join(of, item.type)
            if joined is None:
                raise mismatch(item, f"{of.spoken()} like the items before it")
            of = joined
        constants = tuple(item.value for item in items if isinstance(item, ex.Const))
        if len(constants) == len(items):
            return ex.Const(constants, type=types.list_of(of), span=node.span)
        return ex.ListOf(tuple(items), type=types.list_of(of), span=node.span)

    def _binary(self, node: n.Binary, scope: Scope) -> Expr:
        sign, span = node.operator, node.span
        left, right = self.several([node.left, node.right], scope)
        if sign in ("==", "!=", "<", "<=", ">", ">=", "is", "is not"):
            self._check_labels(left, right, span)
            check_compared(self.context, left, sign, right, span)
        if sign in ("and", "or"):
            return ex.Logic(
                "and" if sign == "and" else "or", fit(left, FLAG, scope), fit(right, FLAG, scope), type=FLAG, span=span
            )
        if sign == "at":
            return applied(operators.SCALE_AT, span, fit(left, types.SCALE, scope), fit(right, NUMBER, scope))
        if sign in ("in", "not in", "is", "is not"):
            test = _member(left, right, span) if "in" in sign or _is_pattern(right) else _equal(left, right, span, "==")
            return _negated_if("not" in sign, test)
        if sign in ("==", "!="):
            return _equal(left, right, span, sign)
        if sign in operators.ORDERINGS:
            _equal(left, right, span, sign)
            return applied(operators.ORDERINGS[sign], span, ordered(left), ordered(right))
        sorts = {left.type.sort, right.type.sort}
        if sign in ("+", "-") and sorts & {"list", "pile", "card"} and "number" not in sorts:
            left, right = as_list(left), as_list(right)
            joined = types.join(left.type, right.type)
            if joined is None and left.type.item.sort == "pile" and right.type.item.sort == "card":
                raise mismatch(left, f"{right.type.spoken()} like the list after the `{sign}`")
            if joined is None:
                raise mismatch(right, f"{left.type.spoken()} like the list before the `{sign}`")
            if sign == "+":
                return applied(operators.JOIN, span, left, right, of=joined)
            return applied(operators.WITHOUT, span, left, right, of=left.type)
        numbers = fit(left, NUMBER, scope), fit(right, NUMBER, scope)
        return applied(operators.RANGE if sign == "to" else operators.ARITHMETIC[sign], span, *numbers)

    def _check_labels(self, left: Expr, right: Expr, span: Span) -> None:
        """Explains a named value that is compared with a number or a text, as in `card.rank == 8`."""
        for named, plain in ((left, right), (right, left)):
            if named.type.is_symbol and plain.type in (NUMBER, types.TEXT):
                symbols = self.context.merged.symbols_of(named.type)
                table = self.context.tables.get(named.type.name or "")
                columns = [
                    name for name, of in (table.columns if table and table.is_kind else {}).items() if of == plain.type
                ]
                hint = suggestions.label_hint(plain.value, symbols) if isinstance(plain, ex.Const) else ""
                if not hint and columns and plain.type == NUMBER:
                    hint = f"For a number, use a column, as in `{named.span.text}.{columns[0]}`."
                hint = hint or f"Compare it with {suggestions.quoted(symbol.name for symbol in symbols) or 'a name'}."
                raise fault(span, f"This compares {left.type.spoken()} with {right.type.spoken()}.", hint)


def _instead_of_me(scope: Scope) -> str:
    """The hint for a misplaced `me`. A player in scope is likelier to be meant than `active`."""
    active = "`active` for the player whose turn it is"
    for sort, words in (
        ("player", "`{0}`"),
        ("pile", "`{0}.owner` for the player whose pile it is"),
        ("card", "`{0}.owner` for the player who holds that card or held it last"),
    ):
        for name, variable in scope.names.items():
            if variable.type.sort == sort:
                return f"Use {words.format(name)}, or {active}."
    return f"Use {active}, or pass a player in as a parameter."


def _negated_if(is_negated: bool, fact: Expr) -> Expr:
    return applied(operators.NOT, fact.span, fact) if is_negated else fact


def _is_pattern(value: Expr) -> bool:
    return isinstance(value, ex.Pattern) or (value.type.sort == "list" and value.type.item.sort == "card")


def _equal(left: Expr, right: Expr, span: Span, sign: str) -> Expr:
    sorts = {left.type.sort, right.type.sort}
    if sorts == {"card", "list"}:
        raise fault(span, "This compares one card with a list of them.", "Use `is` to ask whether it is one of them.")
    left, right, joined = unify(left, right)
    if joined is None:
        hint = "Compare two values of the same sort."
        if "card" in sorts and sorts & {"kind", "name", "number"}:
            hint = "Compare one of the card's columns instead."
        elif "number" in sorts and sorts & {"pile", "list"}:
            hint = "`count(…)` gives how many there are, and `sum(…)` adds numbers up."
        elif sorts == {"number", "player"}:
            hint = "`seat(1)` is the player in seat 1, and a player's tracks come after a dot."
        elif "flag" in sorts:
            hint = "Compare it with `yes` or `no`."
        elif "none" in sorts and sorts & {"pile", "list"}:
            hint = "Ask whether it `is empty`."
        elif sorts == {"scale", "number"}:
            hint = "A scale gives a number with `at`, as in `{4: 1, 6: 2} at 5`."
        error = fault(span, f"This compares {left.type.spoken()} with {right.type.spoken()}.", hint)
        raise with_cell(error, left, right)
    return applied(operators.COMPARISONS[sign], span, left, right)


def _member(left: Expr, right: Expr, span: Span) -> Expr:
    if isinstance(left, ex.Pattern):
        cards = as_list(right)
        if cards.type.item.sort in ("card", "value"):
            return ex.AnyIn(left, cards, type=FLAG, span=span)
    items = as_list(right)
    if types.join(left.type, items.type.item) is None:
        hint = "Look among values of its own sort. A dot after cards gives a list of one column."
        if left.type.sort == "pile" and items.type.item.sort == "card":
            hint = f"`top({left.span.text})` is its top card. To go through the cards of a row, use `together(ROW)`."
        elif not left.type.inner or isinstance(left, ex.Pattern):
            hint = together_hint(items) or hint
        error = fault(span, f"This looks for {left.type.spoken()} in {items.type.spoken()}.", hint)
        raise with_cell(error, left, items)
    if isinstance(right, ex.Pattern):
        return ex.Matches(left, right, type=FLAG, span=span)
    return applied(operators.IN, span, left, items)
