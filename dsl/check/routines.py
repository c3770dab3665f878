"""Checks phases, actions, their rules and hooks, and triggers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl import types
from cardlang.dsl.check import card_effects
from cardlang.dsl.check.context import FAULTY, Context, Scope, read
from cardlang.dsl.check.statements import Statements
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr, Var, Wording, applied
from cardlang.dsl.ir.rules import Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Choice, Requirement, Routine
from cardlang.dsl.loading.variants import Part
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS, FLAG, NUMBER, OFFER, PLAYER

RUN_BY_THE_GAME = ("setup", "main", "finish")
TRADE_VALUES = {
    "offer": {"partner": PLAYER, "give": CARDS, "want": CARDS},
    "accept": {"offer": OFFER, "give": CARDS},
    "withdraw": {"offer": OFFER},
}
_CHOOSABLE = ("card", "pile", "player", "number", "kind", "name", "flag")
_HEAD_LINES = n.Choose | n.ChooseSeveral | n.Require


class _Version(NamedTuple):
    """The effects of one version of an action, before they are checked."""

    effect: Routine
    lines: list[n.Node]
    original: Routine | None


class Routines:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.statements = Statements(context)
        self.values = self.statements.values
        self.reasons: dict[str, Wording] = {}
        self.on_pass: list[Requirement] = []
        self.bodies: dict[Part, Routine] = {}  # for each version of a phase or an action that can run
        self.turn_hooks: dict[str, list[Routine]] = {"before": [], "after": []}

    def declare(self) -> None:
        """Gives every phase and action its parameters, so that bodies can call them in any order."""
        context = self.context
        start = context.merged.files[0].header.span
        for phase, _ in context.parts(d.Phase):
            name = phase.name.text
            context.phases[name] = context.routine(name, phase.name.span, context.parameters(phase.parameters))
            if name in RUN_BY_THE_GAME and phase.parameters:
                message = f"`{name}` is run by the game, so it has no parameters."
                context.report(fault(phase.parameters[0].span, message, "Use a setting or a track for this value."))
                context.faults.faulty.add(name)
        for name in RUN_BY_THE_GAME:
            if name not in context.phases:
                context.phases[name] = context.routine(name, start, [])
        for name, values in TRADE_VALUES.items():
            context.actions[name] = self._new_action(name, start, False, [Var(key, of) for key, of in values.items()])
        accept = context.actions["accept"].effect
        accept.body = [st.CloseDeal(_reads(accept.params, start), span=start)]
        for node, _ in context.parts(d.Action):
            with context.collecting(node.name.text):
                context.faults.skip_faulty(node.name.text)
                self._declare_action(node)

    def _new_action(self, name: str, span: Span, anytime: bool, params: list[Var]) -> Action:
        me = Var("me", PLAYER)
        return Action(name, span, anytime, me, params, [], self.context.routine(name, span, [me, *params]))

    def _declare_action(self, node: d.Action) -> None:
        name = node.name.text
        if name in (*TRADE_ACTIONS, "pass"):
            raise fault(node.name.span, f"`{name}` is an action of the language itself.", "Pick another name.")
        if name in RUN_BY_THE_GAME:
            raise fault(node.name.span, f"`{name}` is a phase that the game runs itself.", "Pick another name.")
        chain = list(self._alongside_chain(node))
        params = self._parameters(node)
        anytime = any(other.timing == "anytime" for other in chain)
        if anytime and params:
            raise fault(
                node.name.span,
                "An `anytime` action has no parameters, since nothing would pass them.",
                "Let the player `choose` the value.",
            )
        self.context.actions[name] = action = self._new_action(name, node.name.span, anytime, params)
        action.is_free = node.timing == "free" and not anytime
        if isinstance(node, d.Effect):
            action.cards = card_effects.pattern_of(self.values, node)
        for other in chain[1:]:
            self.context.alongside.setdefault(other.name.text, []).append(action)

    def _parameters(self, node: d.Action) -> list[Var]:
        *_, first = self._alongside_chain(node)
        if isinstance(first, d.Effect):
            return [Var("this", card_effects.pattern_of(self.values, first).type.innermost)]
        return self.context.parameters(first.parameters)

    def _alongside_chain(self, node: d.Action) -> Iterator[d.Action]:
        """Yields the action, then the action that it is `alongside`, and so on to the end of the chain."""
        context, seen = self.context, {node}
        yield node
        while name := node.alongside:
            context.budget.visit(name, 4)
            if node.parameters:
                message = f"This action takes its parameters from `{name.text}`."
                raise fault(node.parameters[0].span, message, "Leave out its brackets.")
            part = context.merged.parts.get(("step", name.text))
            if not part or not isinstance(part.node, d.Action):
                raise context.unknown(name, "action", [action.name.text for action, _ in context.parts(d.Action)])
            if part.node in seen:
                hint = "Offer one of them with `must` or `may`, and drop its `alongside`."
                context.faults.faulty.update(action.name.text for action in seen)
                raise fault(name.span, "These actions are alongside each other in a circle.", hint)
            node = part.node
            seen.add(node)
            yield node

    def check_bodies(self) -> None:
        """The choices and rules of all actions come first, since a `do` in any body may need them."""
        context = self.context
        versions: list[_Version] = []
        for node, part in context.parts(d.Action):
            with context.collecting(node.name.text):
                context.faults.skip_faulty(node.name.text)
                versions += self._heads(context.actions[node.name.text], part)
        for rule, _ in context.parts(d.Rule):
            for name in rule.actions:
                with context.collecting():
                    self._rule(rule, name)
        for action in context.actions.values():
            action.steps.sort(key=lambda step: isinstance(step, Requirement) and step.if_possible)
        for effect, lines, original in versions:
            effect.body = self.statements.block(lines, _scope(effect, original))
        for phase, part in context.parts(d.Phase):
            with context.collecting():
                self._phase(context.phases[phase.name.text], part)
        self._hooks()

    def _phase(self, routine: Routine, part: Part) -> Routine:
        node = part.node
        assert isinstance(node, d.Phase)
        original = None
        if part.replaced and _uses_original(node):
            earlier = part.replaced.node
            assert isinstance(earlier, d.Phase)
            params = self.context.parameters(earlier.parameters)
            original = self._phase(self.context.routine(routine.name, earlier.name.span, params), part.replaced)
        scope = _scope(routine, original)
        routine.is_phase, self.bodies[part] = True, routine
        if node.description:
            routine.description = self.values.wording(node.description, scope)
        routine.body = self.statements.block(node.body, scope)
        return routine

    def _heads(self, action: Action, part: Part) -> list[_Version]:
        """Checks all but the effects of an action, and of each original that it builds on. The oldest comes first."""
        node = part.node
        assert isinstance(node, d.Action)
        older: list[_Version] = []
        if part.replaced and _uses_original(node):
            earlier = part.replaced.node
            assert isinstance(earlier, d.Action)
            original = self._new_action(action.name, earlier.name.span, False, self._parameters(earlier))
            older = self._heads(original, part.replaced)
        scope = Scope({}).bind(action.me, *action.params)
        if description := _inherited_description(part):
            action.description = self.values.wording(description, scope)
            if action.cards:
                with self.context.collecting():
                    card_effects.check_printable(action.description)
        for line in _head_lines(part):
            if isinstance(line, n.Require):
                with self.context.collecting():
                    action.steps.append(self._requirement(line, None, None, [], scope))
                continue
            assert isinstance(line, n.Choose | n.ChooseSeveral)
            variable = Var(line.name.text, FAULTY)
            with self.context.collecting():
                action.steps.append(self._choice(line, variable, scope))
            action.effect.params.append(variable)
            scope = scope.bind(variable)
        action.effect.description, self.bodies[part] = action.description, action.effect
        lines = node.body[len(_own_head_lines(node)) :]
        return [*older, _Version(action.effect, lines, older[-1].effect if older else None)]

    def _choice(self, node: n.Choose | n.ChooseSeveral, variable: Var, scope: Scope) -> Choice:
        if variable.name in scope.names:
            raise fault(node.name.span, f"This action already has a `{variable.name}`.", "Pick another name.")
        source, item, where = self.values.each(node.source, node.name, scope)
        if item.type.sort not in _CHOOSABLE:
            message = (
                f"A player chooses among cards, piles, players, numbers or kind values, not {source.type.spoken()}."
            )
            raise fault(source.span, message, "To offer options by name, list them in a `kind`.")
        size = None
        if isinstance(node, n.ChooseSeveral):
            least = self.values.typed(node.least, NUMBER, scope)
            size = least, self.values.typed(node.most, NUMBER, scope) if node.most else least
        variable.type = source.type if size else item.type
        return Choice(variable, node.span, source, item, where, size)

    def _requirement(
        self, node: n.Require, rule: str | None, reason: Wording | None, guards: list[Expr], scope: Scope
    ) -> Requirement:
        reason = self.values.wording(node.reason, scope) if node.reason else reason
        return Requirement(rule, reason, guards, self.values.typed(node.condition, FLAG, scope), bool(node.if_possible))

    def _rule(self, node: d.Rule, name: n.Name) -> None:
        if self.context.was_removed("step", name.text):
            return
        if name.text in ("passing", "passes") and name.text not in self.context.actions:
            raise self.context.unknown(name, "action", [], "To limit passing, write `on pass`.")
        action = None if name.text == "pass" else self.statements.action(name)
        params = action.effect.params if action else [self.context.me]
        self.context.budget.spend(len(params), name.span)
        scope = Scope({}).bind(*params)
        self.reasons[node.name.text] = reason = self.values.wording(node.reason, scope)

        def visit(lines: list[n.Node], guards: list[Expr]) -> None:
            for line in lines:
                self.context.budget.spend(len(guards), line.span)
                with self.context.collecting():
                    one(line, guards)

        def one(line: n.Node, guards: list[Expr]) -> None:
            if isinstance(line, n.Require):
                if line.if_possible and name.text in (*TRADE_ACTIONS, "pass"):
                    raise fault(line.span, f"`if possible` cannot stand on `{name.text}`.", "Leave it out.")
                (action.steps if action else self.on_pass).append(
                    self._requirement(line, node.name.text, reason, guards, scope)
                )
            elif isinstance(line, n.If):
                failed: list[Expr] = []
                for branch in line.branches:
                    condition = self.statements.condition(branch.condition, scope)
                    visit(branch.body, [*guards, *failed, condition])
                    failed.append(applied(operators.NOT, condition.span, condition))
                visit(line.otherwise or [], guards + failed)
            else:
                place = f"`after {action.name}:`" if action else "`otherwise:` under the decision"
                hint = f"For something that happens, write {place}."
                raise fault(line.span, "A rule holds only `require` lines, and `if`s around them.", hint)

        visit(node.body, [])

    def _hooks(self) -> None:
        context = self.context
        hooked: dict[Routine, dict[str, list[Routine]]] = {}
        for hook in context.merged.hooks:
            with context.collecting():
                if isinstance(hook.target, str):
                    self.turn_hooks[hook.moment].append(self._hook(hook, "each turn", []))
                elif not context.was_removed("step", name := hook.target.text):
                    context.faults.skip_faulty(name)
                    target = context.actions[name].effect if name in context.actions else context.phases.get(name)
                    if target is None:
                        known = [*context.phases, *context.actions]
                        raise context.unknown(hook.target, "phase or action", known, self._hook_hint(hook, name))
                    hooks = hooked.setdefault(target, {"before": [], "after": []})
                    hooks[hook.moment].append(self._hook(hook, name, target.params))
        parts = {routine: part for part, routine in self.bodies.items()}
        for target, hooks in hooked.items():
            # The body moves into a routine of its own, so that its `stop` still runs the `after` hooks.
            inner = context.routine(target.name, target.span, target.params)
            inner.body, inner.description = target.body, target.description
            if target in parts:
                self.bodies[parts[target]] = inner
            values = _reads(target.params, target.span)
            target.body = [st.Do(step, values, span=step.span) for step in [*hooks["before"], inner, *hooks["after"]]]

    def _hook_hint(self, hook: d.Hook, name: str) -> str:
        """The hint for a hook on `pass` or `trade`, which are not actions and so cannot have hooks."""
        if name == "pass":
            return "For what happens when a player passes, write `otherwise:` under the decision."
        if name.casefold() not in ("trade", "trades", "trading", "swap", "exchange"):
            return ""
        for phase, part in self.context.parts(d.Phase):
            versions, version = [phase], part.replaced
            while version and isinstance(version.node, d.Phase):
                versions, version = [*versions, version.node], version.replaced
            if any(isinstance(node, n.TradeBetween | n.TradeAmong) for node in n.walk(versions)):
                whole = f"`{hook.moment} {phase.name.text}:` for the whole phase in which players trade"
                return f"Write {whole}, or `{hook.moment} accept:` for each deal."
        return ""

    def _hook(self, hook: d.Hook, name: str, params: list[Var]) -> Routine:
        self.context.budget.spend(len(params), hook.span)
        routine = self.context.routine(f"{hook.moment} {name}", hook.span, params)
        routine.body = self.statements.block(hook.body, _scope(routine, None))
        return routine

    def trigger(self, part: Part) -> Trigger:
        node, context = part.node, self.context
        assert isinstance(node, d.Trigger)
        zone = condition = None
        params = []
        if node.runs_out:
            if not isinstance(node.condition, n.Name):
                raise fault(
                    node.condition.span, "Only a zone's name goes before `runs out`.", "For example: deck runs out"
                )
            params = [Var("me", FAULTY)]
            with context.collecting():
                zone = context.zone(node.condition)
                params = [Var("me", PLAYER)] if zone.per == "player" else []
        else:
            condition = self.statements.condition(node.condition, Scope({}))
        original = self.trigger(part.replaced).routine if part.replaced and _uses_original(node) else None
        routine = context.routine(node.name.text, node.name.span, params)
        description = _inherited_description(part)
        text = None
        with context.collecting():
            text = context.merged.text(description) if description else None
        routine.description = Wording([text]) if text else None
        routine.body = self.statements.block(node.body, _scope(routine, original))
        return Trigger(node.name.text, text, condition, zone, routine)


def _scope(routine: Routine, original: Routine | None) -> Scope:
    return Scope({}, effects=True, original=original, own_params=tuple(routine.params)).bind(*routine.params)


def _reads(params: list[Var], span: Span) -> tuple[Expr, ...]:
    return tuple(
        read(param, span) if param.type != FAULTY else ex.Const(None, type=types.NONE, span=span) for param in params
    )


def _uses_original(node: n.Node) -> bool:
    return any(isinstance(part, n.Original) for part in n.walk(node))


def _own_head_lines(node: d.Action) -> list[n.Node]:
    count = next((index for index, line in enumerate(node.body) if not isinstance(line, _HEAD_LINES)), len(node.body))
    return node.body[:count]


def _head_lines(part: Part) -> list[n.Node]:
    """The leading `choose` and `require` lines. A replacement with `do original` and no `choose` inherits them."""
    assert isinstance(part.node, d.Action)
    own = _own_head_lines(part.node)
    if part.replaced and _uses_original(part.node) and all(isinstance(line, n.Require) for line in own):
        return _head_lines(part.replaced) + own
    return own


def _inherited_description(part: Part) -> n.String | None:
    assert isinstance(part.node, d.Action | d.Trigger)
    if part.node.description or not part.replaced or not _uses_original(part.node):
        return part.node.description
    return _inherited_description(part.replaced)
