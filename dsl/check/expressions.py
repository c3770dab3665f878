"""Checks expressions: names, operators and lists."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check import attributes, calls
from cardlang.dsl.check.coercion import alike, as_list, fit, mismatch
from cardlang.dsl.check.context import FAULTY, Context, Scope, in_play, read
from cardlang.dsl.check.list_mistakes import check_compared, with_cell
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir.rules import Expr, Var, Wording
from cardlang.dsl.loading import suggestions
from cardlang.dsl.loading.constants import Evaluator, check_depth, size
from cardlang.dsl.loading.files import fixed_text
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER, Type
from cardlang.dsl.values import Value, type_of

_THE_PLAYER = ("player", "self", "i", "you", "myself", "mine", "your", "current", "current_player", "active_player")


def constant(value: Value, span: Span) -> Expr:
    return Expr("const", type_of(value) or types.UNKNOWN, span, data=in_play(value))


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context

    def typed(self, node: n.Node, wanted: Type, scope: Scope) -> Expr:
        return fit(self.check(node, scope), wanted, scope)

    def items(self, node: n.Node, scope: Scope) -> Expr:
        return as_list(self.check(node, scope))

    def several(self, nodes: list[n.Node], scope: Scope) -> list[Expr]:
        """A fault in one does not hide those in the others."""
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
                if isinstance(value, Expr) and value.type.innermost == types.OFFER:
                    raise fault(value.span, "An offer cannot be shown in text.", "Show its `.give` or its `.want`.")
                parts.append(value)
        return Wording(parts)

    def each(self, node: n.Node, name: n.Name, scope: Scope) -> tuple[Expr, Var, Expr | None]:
        """The list after `for` or `choose`, its item, and its `where`, in which the item has both its names."""
        source = self.items(node.source if isinstance(node, n.Where) else node, scope)
        item = Var(name.text, source.type.item, source)
        if not isinstance(node, n.Where):
            return source, item, None
        return source, item, self.typed(node.condition, FLAG, scope.bind(item, also_it=True))

    def each_filtered(self, node: n.Node, name: n.Name, scope: Scope) -> tuple[Expr, Var]:
        source, item, condition = self.each(node, name, scope)
        if condition:
            item.origin = source = Expr("filter", source.type, node.span, (source, condition), item)
        return source, item

    def check(self, node: n.Node, scope: Scope) -> Expr:
        self.context.budget.visit(node)
        if len(scope.names) > 50:
            # A scope is copied for each name that is added to it.
            self.context.budget.spend(len(scope.names) // 50, node.span)
        value = self._check(node, scope)
        if value.type.inner:
            check_depth(node, value.type)
        if self.context.noted is not None:
            self.context.noted[node] = value.type
        return value

    def _check(self, node: n.Node, scope: Scope) -> Expr:
        span = node.span
        match node:
            case n.Number():
                return constant(node.value, span)
            case n.String():
                return constant(fixed_text(node), span)
            case n.ScaleOf():
                return constant(Evaluator(self.context.design).value(node), span)
            case n.Special():
                return self._special(node, scope)
            case n.Name():
                return self._name(node, scope)
            case n.Original():
                return calls.check(self, n.Call(span, node, []), scope)
            case n.Call():
                return calls.check(self, node, scope)
            case n.Attribute():
                return attributes.check(self.context, self.check(node.subject, scope), node.name, span)
            case n.Not():
                return Expr("not", FLAG, span, (self.typed(node.operand, FLAG, scope),))
            case n.Negative():
                return Expr("negative", NUMBER, span, (self.typed(node.operand, NUMBER, scope),))
            case n.IsEmpty():
                subject = self.check(node.operand, scope)
                if subject.type.sort == "card":
                    raise fault(span, f"`{subject.span.text}` is one card.", "Ask whether it `is none`.")
                empty = Expr("not", FLAG, span, (as_list(subject),))
                return empty if node.operator == "is" else Expr("not", FLAG, span, (empty,))
            case n.IsTurned():
                is_up = Expr("face_up", FLAG, span, (self.typed(node.operand, types.CARD, scope),))
                return (
                    is_up if (node.operator == "is") == (node.side == "face up") else Expr("not", FLAG, span, (is_up,))
                )
            case n.Binary():
                return self._binary(node, scope)
            case n.Conditional():
                condition, then, otherwise = self.several([node.condition, node.then, node.otherwise], scope)
                condition = fit(condition, FLAG, scope)
                then, otherwise, joined = alike(then, otherwise)
                if joined is None:
                    raise mismatch(otherwise, f"{then.type.spoken()} like the value after `then`")
                return Expr("if", joined, span, (condition, then, otherwise))
            case n.Where():
                return self.each_filtered(node, n.Name(span, "it"), scope)[0]
            case n.ListOf():
                return self._list(node, scope)
            case n.Generator():
                source, item = self.each_filtered(node.source, node.name, scope)
                value = self.check(node.item, scope.bind(item))
                return Expr("map", types.list_of(value.type), span, (source, value), item)
            case n.By():
                raise fault(
                    span,
                    "`by` belongs inside `highest(…)`, `lowest(…)` or `sorted(…)`.",
                    "Use one of those, as in `highest(cards by it.value)`.",
                )
        raise fault(
            span,
            "`name = value` belongs in a pattern of cards, such as `Card(cost = 3)`.",
            "To compare, write `==`. To hand a value over, leave out its name and the `=`.",
        )

    def _special(self, node: n.Special, scope: Scope) -> Expr:
        word, span, players = node.word, node.span, self.context.design.players
        if word in ("yes", "no", "none", "players"):
            return constant({"yes": True, "no": False, "none": None, "players": players}[word], span)
        if word == "everyone":
            return Expr("const", types.PLAYERS, span, data=tuple(range(players)))
        if word == "active":
            return Expr("active", types.PLAYER, span)
        if variable := scope.names.get("it" if word == "it" else "me"):
            return read(variable, span)
        if word == "it":
            raise fault(span, "`it` has no meaning here.", "It is the item being looked at after `where` or `by`.")
        raise fault(span, f"`{word}` has no meaning here, since nobody is making a move.", _instead_of_me(scope))

    def _name(self, node: n.Name, scope: Scope) -> Expr:
        context, name, span = self.context, node.text, node.span
        if name in scope.names:
            return read(scope.names[name], span)
        context.findings.skip_faulty(name)
        if name in context.design.settings.declared or name in context.symbols:
            value = context.design.constant(node)
            context.budget.spend(size(value), span)
            return constant(value, span)
        if name in context.tables:
            sheet = context.tables[name]
            context.budget.spend(len(sheet.symbols), span)
            return constant(list(sheet.symbols), span) if sheet.is_kind else calls.every_card(context, name, span)
        if holder := context.zones.get(name) or context.tracks.get(name):
            if holder.per:
                example = "card" if holder.per == "card" else "my" if "me" in scope.names else "active"
                raise fault(
                    span,
                    f"There is a `{name}` for each {holder.host_type or holder.per}.",
                    f"Say whose it is, as in `{example}.{name}`.",
                )
            return attributes.held(holder, (), span)
        if ("define", name) in context.design.parts or (scope.scenario and name in calls.SCENARIO_VALUES):
            return calls.check(self, n.Call(span, node, []), scope)
        if ("step", name) in context.design.parts:
            raise fault(
                span,
                f"`{name}` is something that happens, not a value.",
                "A phase is run with `do`, and an action is offered with `must` or `may`.",
            )
        context.findings.skip_lost(name)
        known = [*scope.names, *context.design.settings.declared, *context.symbols, *context.tables]
        known += [key for space, key in context.design.parts if space in ("value", "define")]
        known += ["active", "everyone", "players", "yes", "no", "none", *(["my"] if "me" in scope.names else [])]
        raise context.unknown(node, "value", known, self._meant(name, known, scope))

    def _meant(self, name: str, known: list[str], scope: Scope) -> str:
        context = self.context
        if alike_but_for_case := [other for other in known if other.casefold() == name.casefold()]:
            return suggestions.closest(name, alike_but_for_case)
        if name.casefold() in _THE_PLAYER:
            if "me" in scope.names:
                return "Did you mean `me`? That is the player who is making the move."
            return "Did you mean `active`? That is the player whose turn it is."
        if name in calls.SCENARIO_VALUES:
            return "It can be used only in a scenario."
        for variable in reversed(scope.names.values()):
            tables = attributes.tables_of(context, variable.type)
            context.budget.spend(len(tables), context.design.files[-1].header.span)
            if any(name in sheet.columns for sheet in tables):
                return f"Did you mean `{variable.name}.{name}`?"
        own = [other for other, variable in scope.names.items() if other != "me" and variable.type != FAULTY]
        return (
            suggestions.own_word(name)
            or suggestions.closest(name, known)
            or suggestions.by_label(name, context.symbols.values())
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
        if all(item.op == "const" for item in items):
            return Expr("const", types.list_of(of), node.span, data=tuple(item.data for item in items))
        return Expr("list", types.list_of(of), node.span, tuple(items))

    def _binary(self, node: n.Binary, scope: Scope) -> Expr:
        sign, span = node.operator, node.span
        left, right = self.several([node.left, node.right], scope)
        if sign in ("==", "!=", "<", "<=", ">", ">=", "is", "is not"):
            self._check_labels(left, right, span)
            check_compared(self.context, left, sign, right, span)
        if sign in ("and", "or"):
            return Expr("binary", FLAG, span, (fit(left, FLAG, scope), fit(right, FLAG, scope)), sign)
        if sign == "at":
            return Expr("scale_at", NUMBER, span, (fit(left, types.SCALE, scope), fit(right, NUMBER, scope)))
        if sign in ("in", "not in", "is", "is not"):
            test = _member(left, right, span) if "in" in sign or _is_pattern(right) else _equal(left, right, span, "==")
            return Expr("not", FLAG, span, (test,)) if "not" in sign else test
        if sign in ("==", "!="):
            return _equal(left, right, span, sign)
        if sign in ("<", "<=", ">", ">="):
            _equal(left, right, span, sign)
            return Expr("order", FLAG, span, (calls.ordered(left), calls.ordered(right)), sign)
        sorts = {left.type.sort, right.type.sort}
        if sign in ("+", "-") and sorts & {"list", "pile", "card"} and "number" not in sorts:
            left, right = as_list(left), as_list(right)
            joined = types.join(left.type, right.type)
            if joined is None:
                raise mismatch(right, f"{left.type.spoken()} like the list before the `{sign}`")
            return (
                Expr("join", joined, span, (left, right))
                if sign == "+"
                else Expr("without", left.type, span, (left, right))
            )
        numbers = fit(left, NUMBER, scope), fit(right, NUMBER, scope)
        if sign == "to":
            return Expr("range", types.list_of(NUMBER), span, numbers)
        if sign in ("+", "-"):
            return Expr("binary", NUMBER, span, numbers, sign)
        return Expr({"*": "multiply", "/": "divide", "mod": "mod"}[sign], NUMBER, span, numbers)

    def _check_labels(self, left: Expr, right: Expr, span: Span) -> None:
        """Explains a named value that is compared with a number or a text, as in `card.rank == 8`."""
        for named, plain in ((left, right), (right, left)):
            if named.type.is_symbol and plain.type in (NUMBER, types.TEXT):
                symbols = self.context.design.symbols_of(named.type)
                sheet = self.context.tables.get(named.type.name or "")
                columns = [
                    name for name, of in (sheet.columns if sheet and sheet.is_kind else {}).items() if of == plain.type
                ]
                hint = suggestions.by_label(plain.data, symbols) if plain.op == "const" else ""
                if not hint and columns and plain.type == NUMBER:
                    hint = f"For a number, use a column, as in `{named.span.text}.{columns[0]}`."
                hint = hint or f"Compare it with {suggestions.quoted(symbol.name for symbol in symbols) or 'a name'}."
                raise fault(span, f"This compares {left.type.spoken()} with {right.type.spoken()}.", hint)


def _instead_of_me(scope: Scope) -> str:
    """A player who is at hand is likelier to be meant than `active`, who may be someone else."""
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


def _is_pattern(value: Expr) -> bool:
    return value.op == "pattern" or (value.type.sort == "list" and value.type.item.sort == "card")


def _equal(left: Expr, right: Expr, span: Span, sign: str) -> Expr:
    sorts = {left.type.sort, right.type.sort}
    if sorts == {"card", "list"}:
        raise fault(span, "This compares one card with a list of them.", "Use `is` to ask whether it is one of them.")
    left, right, joined = alike(left, right)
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
    return Expr("binary", FLAG, span, (left, right), sign)


def _member(left: Expr, right: Expr, span: Span) -> Expr:
    if left.op == "pattern":
        cards = as_list(right)
        if cards.type.item.sort in ("card", "value"):
            return Expr("any_in", FLAG, span, (left, cards))
    items = as_list(right)
    if types.join(left.type, items.type.item) is None:
        error = fault(
            span,
            f"This looks for {left.type.spoken()} in {items.type.spoken()}.",
            "Look among values of its own sort. A dot after cards gives a list of one column.",
        )
        raise with_cell(error, left, items)
    return (
        Expr("matches", FLAG, span, (left, right)) if right.op == "pattern" else Expr("in", FLAG, span, (left, items))
    )
