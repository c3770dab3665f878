"""Checks calls, and the defines that they call."""

from __future__ import annotations

from cardlang.dsl import limits, types
from cardlang.dsl.check import builtin_calls, patterns
from cardlang.dsl.check.coercion import fit
from cardlang.dsl.check.context import Checker, Scope
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Define, Expr, Var
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.suggestions import closest_hint
from cardlang.dsl.loading.variants import Part
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

_USUAL_NAMES = {
    **dict.fromkeys(["len", "length", "size", "number"], "count"),
    "total": "sum",
    "bottom": "first",
    "next": "following",
    "maximum": "max",
    "minimum": "min",
    "player": "seat",
}


def check(checker: Checker, node: n.Call, scope: Scope) -> Expr:
    context = checker.context
    if isinstance(node.callee, n.Original):
        if not isinstance(scope.original, Part):
            raise fault(
                node.callee.span,
                "`original` has a value only inside a `replace define`.",
                "Call the define by its own name.",
            )
        return _call_define(checker, scope.original, node, scope)
    name = node.callee.text
    context.faults.skip_faulty(name)
    if part := context.merged.parts.get(("define", name)):
        return _call_define(checker, part, node, scope)
    if name in context.card_types:
        return patterns.check(checker, name, node, scope)
    if builtin := builtins.FUNCTIONS.get(name) or (scope.scenario and builtins.SCENARIO_FUNCTIONS.get(name)):
        return builtin_calls.check(checker, builtin, node, scope)
    if ("step", name) in context.merged.parts:
        raise fault(node.span, f"`{name}` is something that happens, not a value.", "A phase is run with `do`.")
    defines = [key for space, key in context.merged.parts if space == "define"]
    known = [*defines, *context.card_types, *builtins.FUNCTIONS]
    hint = closest_hint(name, known) or f"To make a new one, write `define {name}(…) = …`."
    if name in _USUAL_NAMES:
        hint = f"Did you mean `{_USUAL_NAMES[name]}`?"
    elif name in builtins.SCENARIO_FUNCTIONS:
        hint = "It can be used only in a scenario."
    elif name in scope.names or name in context.merged.settings.declared or ("value", name) in context.merged.parts:
        hint = f"`{name}` takes no brackets."
    raise context.unknown(node.callee, "function or card type", known, hint)


def arguments(
    checker: Checker,
    name: str,
    params: list[Var],
    nodes: list[n.Node],
    span: Span,
    scope: Scope,
    declared: Span | None = None,
) -> tuple[Expr, ...]:
    if len(nodes) != len(params) and {"replace", name} <= checker.context.faults.lost:
        raise GameError
    builtin_calls.check_count(name, [param.name for param in params], nodes, span, declared)
    values = checker.several(nodes, scope)
    return tuple(fit(value, param.type, scope) for value, param in zip(values, params, strict=True))


def define_of(checker: Checker, part: Part) -> Define:
    """Checks a define when it is first needed, since its type is worked out from its body."""
    context, node = checker.context, part.node
    assert isinstance(node, d.Define)
    if part in context.faulty_defines:
        raise GameError
    if part in context.defines:
        stack = context.define_stack
        if part in stack:
            context.defines[part].recursive = True
            context.provisional |= dict.fromkeys(stack[stack.index(part) + 1 :])
        elif part in context.provisional:
            context.provisional |= dict.fromkeys(stack)
        return context.defines[part]
    if len(context.define_stack) >= limits.CALL_DEPTH // 2:
        message = f"More than {limits.CALL_DEPTH // 2} defines depend on one another in a chain."
        raise LimitExceeded(node.name.span, message, "Join some of them into one.")
    context.define_stack.append(part)
    try:
        description = None
        with context.collecting():
            description = context.merged.text(node.description) if node.description else None
        define = Define(node.name.text, description, context.parameters(node.parameters), types.UNKNOWN)
        known_before = len(context.provisional)
        context.defines[part] = define
        scope = Scope({}, original=part.replaced).bind(*define.params)
        define.body = checker.check(node.value, scope)
        define.type = define.body.type
        if define.recursive:
            if define.type == types.UNKNOWN:
                raise fault(
                    node.name.span,
                    f"`{define.name}` only ever calls itself, so it never has a value.",
                    "Give it a way out, as in `if … then 0 else …`.",
                )
            # Whatever was checked while this type was unknown is checked again.
            context.budget.spend(len(context.provisional), node.name.span)
            for other in list(context.provisional)[known_before:]:
                if other not in context.define_stack:
                    del context.defines[other], context.provisional[other]
            define.body = fit(checker.check(node.value, scope), define.type, scope)
    except GameError:
        context.faulty_defines.add(part)
        raise
    finally:
        context.define_stack.pop()
        if not context.define_stack:
            context.provisional.clear()
    return define


def _call_define(checker: Checker, part: Part, node: n.Call, scope: Scope) -> Expr:
    define = define_of(checker, part)
    assert isinstance(part.node, d.Define)
    values = arguments(checker, define.name, define.params, node.arguments, node.span, scope, part.node.name.span)
    return ex.Call(define, values, type=define.type, span=node.span)
