"""Checks the lines that only a scenario may hold."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check.coercion import fit
from cardlang.dsl.check.context import FAULTY, Scope, read
from cardlang.dsl.check.statements import Statements
from cardlang.dsl.diagnostics import GameError, counted, fault, listing
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import can_wait
from cardlang.dsl.ir.expressions import Expr, Var, applied
from cardlang.dsl.ir.rules import Scenario
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Stmt
from cardlang.dsl.loading.files import literal_text
from cardlang.dsl.loading.suggestions import name_hint
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS, FLAG, PLAYER, Type


class ScenarioStatements(Statements):
    def scenario(self, node: d.Scenario) -> Scenario:
        body = self.block(node.body, Scope({}, effects=True, scenario=True))
        title = ""
        with self.context.collecting():
            title = literal_text(node.title)
        return Scenario(title, node.title.span, body)

    def statement(self, node: n.Node, scope: Scope) -> list[Stmt]:
        span, typed = node.span, self.values.typed
        match node:
            case n.Put():
                return [self._put(portion, node.target, scope) for portion in node.portions]
            case n.Start():
                routine, values = self.phase_call(node.phase, scope)
                return [st.Start(routine, values, span=span)]
            case n.StartGame():
                return [st.StartGame(node.seed.value, span=span)]
            case n.Passes():
                return [st.TryMove(typed(node.who, PLAYER, scope), "pass", (), (), is_allowed=True, span=span)]
            case n.Chooses() | n.Cannot():
                return [self._try_move(node, scope)]
            case n.Expect():
                return [st.Expect(typed(node.condition, FLAG, scope), span=span)]
            case n.Decision() | n.TakeTurns() | n.TradeBetween() | n.TradeAmong() | n.Command(word="stop"):
                raise fault(span, "This line belongs in a phase.", "A scenario begins one with `start`.")
            case n.If() | n.For() | n.Repeat() | n.RepeatUntil():
                return super().statement(node, scope)
        body = super().statement(node, scope)
        if body and isinstance(body[0], st.Do) and body[0].routine.waits:
            raise fault(span, "This phase can ask for a decision.", "Begin it with `start`.")
        if any(map(can_wait, body)):
            raise fault(span, "An effect can ask for a decision.", "Have a player make the move that runs it.")
        return [st.Arrange(body=body, span=span)]

    def _put(self, portion: n.Portion, target: n.Node, scope: Scope) -> Stmt:
        cards = self.values.typed(portion.pattern, CARDS, scope)
        count = portion.count.value if portion.count else 1
        return st.Put(cards, count, self.target(None, target, cards, scope), span=portion.span)

    def _try_move(self, node: n.Chooses | n.Cannot, scope: Scope) -> Stmt:
        who = self.values.typed(node.who, PLAYER, scope)
        because = node.because if isinstance(node, n.Cannot) else None
        if because and ("rule", because.text) not in self.context.merged.parts:
            rules = [name for space, name in self.context.merged.parts if space == "rule"]
            raise self.context.unknown(because, "rule", rules)
        name, given = "pass", dict[str, Expr]()
        if node.move.callee.span.text != "pass":
            action = self.action(node.move.callee)
            name, given = action.name, self._choices(action, node.move, isinstance(node, n.Chooses), scope)
        elif node.move.arguments:
            if len(node.move.arguments) > 1:
                raise fault(node.move.span, "A pass turns down one offer, or all.", "Write `pass(MAKER)`, or `passes`.")
            given = {"offer": self._picks(node.move.arguments[0], types.OFFER, scope)}
        is_allowed, rule = isinstance(node, n.Chooses), because.text if because else None
        return st.TryMove(who, name, tuple(given), tuple(given.values()), is_allowed, rule, span=node.span)

    def _choices(self, action: Action, move: n.Invocation, complete: bool, scope: Scope) -> dict[str, Expr]:
        trading = action.name in TRADE_ACTIONS
        if any(param.type == FAULTY for param in action.effect.params):
            raise GameError
        self.context.budget.spend(len(action.steps), move.span)
        wanted = {var.name: var.type for var in (action.params if trading else [c.var for c in action.choices])}
        nodes = move.arguments or []
        if len(wanted) == 1 and len(nodes) > 1 and next(iter(wanted.values())).sort == "list":
            nodes = [n.ListOf(move.span, nodes)]
        if len(nodes) > len(wanted) or (complete and not trading and len(nodes) < len(wanted)):
            choices = f"{counted(len(wanted), 'choice')} ({listing(list(wanted), 'and')})" if wanted else "no choices"
            raise fault(
                move.span,
                f"`{action.name}` has {choices}, but this gives {len(nodes) or 'none'}.",
                "The brackets hold what the player chooses, in order, and not the action's parameters.",
            )
        given = {}
        for name, node in zip(wanted, nodes, strict=False):
            if isinstance(node, n.Named):
                if node.name.text not in wanted:
                    message = f"`{action.name}` has no choice called `{node.name.text}`."
                    raise fault(
                        node.name.span,
                        message,
                        name_hint(node.name.text, wanted, "choices", "") or "Leave out the name.",
                    )
                name, node = node.name.text, node.value
            if name in given:
                raise fault(node.span, f"`{name}` is given twice.", "Keep one of the two.")
            given[name] = self._picks(node, wanted[name], scope)
        return given

    def _picks(self, node: n.Node, wanted: Type, scope: Scope) -> Expr:
        """A list with, for each item picked, the list of values that would do: a pattern may match several cards."""
        if wanted == types.OFFER:
            offer = self.values.check(node, scope)
            if offer.type == PLAYER:
                offer = applied(operators.LATEST_OFFER, node.span, offer)
            return _list(node, [_list(node, [fit(offer, wanted, scope)])])
        item = wanted.inner or wanted
        if wanted.inner and isinstance(node, n.ListOf):
            return _list(
                node, [self._candidates(self.values.check(part, scope), item, scope) for part in node.items or []]
            )
        value = self.values.check(node, scope)
        if wanted.inner and not isinstance(value, ex.Pattern) and value.type.sort in ("list", "pile"):
            each = Var("", item)
            alone = _list(node, [read(each, node.span)])
            return ex.Map(fit(value, wanted, scope), each, alone, type=types.UNKNOWN, span=node.span)
        return _list(node, [self._candidates(value, item, scope)])

    def _candidates(self, value: Expr, item: Type, scope: Scope) -> Expr:
        if item.sort == "card":
            return fit(value, CARDS, scope)
        return ex.ListOf((fit(value, item, scope),), type=types.UNKNOWN, span=value.span)


def _list(node: n.Node, items: list[Expr]) -> Expr:
    return ex.ListOf(tuple(items), type=types.UNKNOWN, span=node.span)
