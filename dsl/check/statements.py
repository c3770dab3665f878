"""Checks the statements of phases, effects, hooks and triggers."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check import calls, card_effects, clues, reveals
from cardlang.dsl.check.coercion import as_list, as_players, fit, mismatch
from cardlang.dsl.check.context import FAULTY, Context, Scope, constant, read
from cardlang.dsl.check.expressions import Expressions
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr, Var
from cardlang.dsl.ir.statements import SEALED_MANNERS, TRADE_ACTIONS, Action, Routine, Stmt
from cardlang.dsl.loading.suggestions import closest_hint
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS, FLAG, NUMBER, PILE, PLAYER, PLAYERS

DEFAULT_OFFER_LIMIT = 12
_COMMANDS: dict[str, type[st.Stop | st.EndTurn | st.EndGame | st.ReverseTurns]] = {
    "stop": st.Stop,
    "end turn": st.EndTurn,
    "end game": st.EndGame,
    "reverse turns": st.ReverseTurns,
}


class Statements:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.values = Expressions(context)

    def block(self, nodes: list[n.Node], scope: Scope) -> list[Stmt]:
        body: list[Stmt] = []
        own: set[str] = set()
        for node in nodes:
            if isinstance(node, n.Let):
                variable = Var(node.name.text, FAULTY)
                with self.context.collecting():
                    if variable.name in own:
                        hint = "A `let` never changes. Use a track for a value that does."
                        raise fault(node.name.span, f"`{variable.name}` already has a value here.", hint)
                    variable.origin = self.values.check(node.value, scope)
                    variable.type = variable.origin.type
                    body.append(st.Let(variable, variable.origin, span=node.span))
                own.add(variable.name)
                scope = scope.bind(variable)
            else:
                try:
                    self.context.budget.visit(node)
                    body += self.statement(node, scope)
                except GameError as error:
                    self.context.report(error)
                    scope = self._after_fault(node, scope)
        return body

    def _after_fault(self, node: n.Node, scope: Scope) -> Scope:
        """Reports the errors that the first one in a statement hid, and returns the scope for the lines below."""
        parts: list[n.Node] = []
        match node:
            case n.Move():
                parts = [node.target]
            case n.MoveTop():
                parts = [node.origin, node.target]
            case n.Deal():
                parts = [node.count, node.origin]
            case n.Assign() | n.Add():
                parts = [node.value]
            case n.For():
                self.block(node.body, scope.bind(Var(node.name.text, FAULTY)))
            case n.Repeat():
                self.block(node.body, scope)
            case n.Choose() | n.ChooseSeveral():
                return scope.bind(Var(node.name.text, FAULTY))
        with self.context.collecting():
            self.values.several(parts, scope)
        return scope

    def statement(self, node: n.Node, scope: Scope) -> list[Stmt]:
        match node:
            case n.Do():
                return self._do(node.phase, scope)
            case n.Decision():
                return self._decision(node, scope)
            case n.DoEffect():
                return [card_effects.do_effect(self.values, node, scope)]
            case n.Reveal():
                return reveals.check(self.values, node, scope)
        return [self._simple(node, scope) or self._control(node, scope)]

    def _simple(self, node: n.Node, scope: Scope) -> Stmt | None:
        span, typed = node.span, self.values.typed
        match node:
            case n.Move():
                cards = self.values.check(node.cards, scope)
                if cards.type == NUMBER:
                    raise fault(
                        cards.span, "This says how many cards, but not from where.", "Write `move N from … to …`."
                    )
                cards = cards if cards.type.sort == "pile" else fit(cards, CARDS, scope)
                target = self.target(node.placement, node.target, cards, scope)
                return st.Move(cards, target, node.placement == "bottom of", span=span)
            case n.MoveTop():
                return self._move_top(node, scope)
            case n.Swap():
                first, _second = (self._swapped(side, scope) for side in (node.first, node.second))
                return st.Swap(first, self.target(None, node.second, first, scope), span=span)
            case n.Deal():
                zone = self.context.zone(node.zone)
                if zone.per != "player" or zone.piles is not None:
                    hint = "Use `move N from … to …` for any other zone."
                    raise fault(node.zone.span, "Cards are dealt to a zone that has one pile for each player.", hint)
                return st.Deal(typed(node.count, NUMBER, scope), typed(node.origin, PILE, scope), zone, span=span)
            case n.Shuffle():
                return st.Shuffle(typed(node.pile, PILE, scope), span=span)
            case n.RevealColumn() | n.RevealWhether():
                return clues.check(self.values, node, scope)
            case n.Turn():
                return st.Turn(typed(node.cards, CARDS, scope), node.side == "face up", span=span)
            case n.AddPile():
                return st.AddPile(self._new_pile(node.row, scope), span=span)
            case n.Say():
                wording = self.values.wording(node.text, scope)
                audience = as_players(self.values.check(node.audience, scope), scope) if node.audience else None
                return st.Say(wording, tuple(wording.values), isinstance(node, n.Announce), audience, span=span)
            case n.Assign():
                if isinstance(node.target, n.Special) and node.target.word == "active":
                    return st.SetActive(typed(node.value, PLAYER, scope), span=span)
                track = self._track(node.target, scope)
                return st.SetTrack(track.track, track.holder, typed(node.value, track.type, scope), span=span)
            case n.Add():
                track = self._track(node.target, scope)
                if track.type != NUMBER and track.type.sort != "list":
                    raise fault(span, f"Nothing can be added to {track.type.spoken()}.", "Use `set`.")
                value = self.values.check(node.value, scope)
                if track.type.inner and types.overlap(value.type, track.type.item):
                    value = ex.ListOf((fit(value, track.type.item, scope),), type=track.type, span=value.span)
                return st.AddToTrack(track.track, track.holder, fit(value, track.type, scope), span=span)
            case n.Reset():
                name = node.target.text if isinstance(node.target, n.Name) else ""
                if name in self.context.tracks and name not in scope.names:
                    return st.Reset(self.context.tracks[name], span=span)
                track = self._track(node.target, scope)
                initial = ex.Const(track.track.initial, type=track.type, span=span)
                return st.SetTrack(track.track, track.holder, initial, span=span)
            case n.GiveTurn():
                return st.GiveTurn(typed(node.player, PLAYER, scope), span=span)
            case n.Eliminate() | n.BringBack():
                players = as_players(self.values.check(node.players, scope), scope)
                return st.Eliminate(players, isinstance(node, n.Eliminate), span=span)
            case n.Wins():
                return st.Wins(as_players(self.values.check(node.who, scope), scope), span=span)
            case n.Command(word="everyone loses"):
                return st.Wins(ex.Const((), type=PLAYERS, span=span), span=span)
            case n.Command():
                return _COMMANDS[node.word](span=span)
        return None

    def _swapped(self, node: n.Node, scope: Scope) -> Expr:
        value = self.values.check(node, scope)
        if value.type.innermost.sort == "card":
            message = f"`swap` exchanges whole piles, but `{node.span.text}` is {value.type.spoken()}."
            raise fault(node.span, message, "Name each card with `let`, and then `move` it to the other's pile.")
        return fit(value, PILE, scope)

    def _move_top(self, node: n.MoveTop, scope: Scope) -> Stmt:
        count, origin = self.values.typed(node.count, NUMBER, scope), self.values.check(node.origin, scope)
        is_a_list = origin.type.sort == "list" and origin.type.item.sort == "card"
        origin = origin if is_a_list else fit(origin, PILE, scope)
        target = self.target(node.placement, node.target, origin, scope)
        to_bottom, at_most = node.placement == "bottom of", bool(node.at_most)
        if not is_a_list:
            return st.MoveTop(count, origin, target, to_bottom, at_most, span=node.span)
        # The cards go one by one, as from a pile, so they land on top in the opposite order.
        how = constant(at_most, node.span), constant(not to_bottom, node.span)
        cards = ex.applied(operators.FROM_THE_END, origin.span, origin, count, *how, of=origin.type)
        return st.Move(cards, target, to_bottom, span=node.span)

    def _control(self, node: n.Node, scope: Scope) -> Stmt:
        span, typed = node.span, self.values.typed
        match node:
            case n.If():
                branches = [
                    st.Branch(self.condition(one.condition, scope), self.block(one.body, scope))
                    for one in node.branches
                ]
                return st.If(branches, self.block(node.otherwise or [], scope), span=span)
            case n.For():
                source, item = self.values.each_filtered(node.source, node.name, scope)
                return st.For(item, source, body=self.block(node.body, scope.bind(item)), span=span)
            case n.Repeat():
                return st.Repeat(typed(node.count, NUMBER, scope), body=self.block(node.body, scope), span=span)
            case n.RepeatUntil():
                return st.RepeatUntil(
                    self.condition(node.condition, scope), body=self.block(node.body, scope), span=span
                )
            case n.TakeTurns():
                until = self.condition(node.until, scope) if node.until else constant(False, span)
                return st.TakeTurns(until, body=self.block(node.body, scope), span=span)
            case n.TradeBetween() | n.TradeAmong():
                return self._trade(node, scope)
            case n.Choose() | n.ChooseSeveral():
                raise fault(
                    span,
                    "`choose` belongs at the top of an action, before its effects.",
                    "Move it there. A phase offers that action with `must` or `may`.",
                )
            case n.Require():
                raise fault(
                    span,
                    "`require` belongs in a rule, or at the top of an action, before its effects.",
                    "Move it there. To do something only sometimes, use `if`.",
                )
        raise fault(
            span,
            "This line belongs in a scenario.",
            "Move it under `scenario`. In play, `move` lays cards out and `do` runs a phase.",
        )

    def condition(self, node: n.Node, scope: Scope) -> Expr:
        """A faulty condition does not hide the faults in the block under it."""
        with self.context.collecting():
            return self.values.typed(node, FLAG, scope)
        return constant(False, node.span)

    def target(self, placement: str | None, node: n.Node, cards: Expr, scope: Scope) -> Expr:
        pile = self._new_pile(node, scope) if placement == "new pile in" else self.values.typed(node, PILE, scope)
        moved, held = cards.type.innermost.name, pile.type.name
        if moved and held and moved != held:
            raise fault(
                pile.span,
                f"`{pile.span.text}` holds only {held} cards, and these are {moved} cards.",
                "Move them elsewhere, or drop `holds` from the zone.",
            )
        return pile

    def _new_pile(self, node: n.Node, scope: Scope) -> ex.NewPile:
        row = self.values.check(node, scope)
        if not isinstance(row, ex.RowOf):
            hint = "Declare the zone with a number of piles, such as `0 piles`."
            raise fault(row.span, f"`{row.span.text}` is not a row of piles.", hint)
        if row.zone.width:
            hint = "Use one of its piles, or declare it with a number of piles, such as `6 piles`."
            raise fault(row.span, f"`{row.span.text}` is a grid, so it cannot have more piles.", hint)
        return ex.NewPile(row.zone, row.holder, type=row.type.item, span=row.span)

    def _track(self, node: n.Node, scope: Scope) -> ex.TrackOf:
        target = self.values.check(node, scope)
        if isinstance(target, ex.TrackOf):
            return target
        hints: dict[type, str] = {
            ex.Read: "A `let`, a parameter or a choice keeps its value. Use a track for a value that changes.",
            ex.Const: "A setting can be changed only before play, with `set` at the left edge.",
            ex.Column: "A card's columns can be changed only before play, with `set` at the left edge.",
            ex.PileOf: "Use `move` to put cards in a zone.",
            ex.Call: "A define is worked out afresh each time. Use a track for a value that changes.",
            ex.Map: "Change one at a time, under `for`.",
        }
        usual = "Declare a `track` for a value that changes."
        raise fault(
            node.span,
            f"`{node.span.text}` is not a track, so it cannot be changed.",
            next((hint for kind, hint in hints.items() if isinstance(target, kind)), usual),
        )

    def _do(self, node: n.Invocation, scope: Scope) -> list[Stmt]:
        if isinstance(node.callee, n.Name) and self.context.was_removed("step", node.callee.text):
            return []
        routine, values = self.phase_call(node, scope)
        return [st.Do(routine, values, span=node.span)]

    def phase_call(self, node: n.Invocation, scope: Scope) -> tuple[Routine, tuple[Expr, ...]]:
        self.context.faults.skip_faulty(node.callee.span.text)
        if isinstance(node.callee, n.Original):
            if not isinstance(scope.original, Routine):
                raise fault(
                    node.span,
                    "`do original` belongs inside a `replace phase`, `action` or `trigger`.",
                    "Run a phase by its own name.",
                )
            routine = scope.original
            if node.arguments is None:
                return routine, self._passed_on(routine, node.span, scope)
        elif node.callee.text in self.context.phases:
            routine = self.context.phases[node.callee.text]
        elif node.callee.text in self.context.actions:
            name = node.callee.text
            if name in TRADE_ACTIONS:
                raise fault(node.span, f"`{name}` cannot be run with `do`.", "It comes with `trade`.")
            if "me" not in scope.names:
                raise fault(node.span, f"`{name}` is an action, which a player takes.", f"Write `active must {name}`.")
            routine = self.context.actions[name].effect
        else:
            hint = "A card's effect is run with `do effect of card`." * (node.callee.text in ("effect", "effects"))
            known = [*self.context.phases]
            if "me" in scope.names:
                known += [name for name in self.context.actions if closest_hint(node.callee.text, [name])]
            raise self.context.unknown(node.callee, "phase", known, hint)
        params = routine.params
        mover = (read(scope.names["me"], node.span),) if params and params[0].name == "me" else ()
        nodes = node.arguments or []
        return routine, mover + calls.arguments(
            self.values, routine.name, params[len(mover) :], nodes, node.span, scope, routine.span
        )

    def _passed_on(self, routine: Routine, span: Span, scope: Scope) -> tuple[Expr, ...]:
        """What a bare `do original` passes: the values of the same names, or else those in the same places."""
        own = scope.own_params
        self.context.budget.spend(4 * (len(own) + len(routine.params)), span)
        by_name = {param.name: param for param in own}
        values = []
        for place, param in enumerate(routine.params):
            variable = by_name.get(param.name) or (own[place] if len(own) == len(routine.params) else None)
            if variable is None:
                raise fault(
                    span,
                    f"The original needs `{param.name}`, which this replacement does not have.",
                    f"Give it a parameter or a choice called `{param.name}`.",
                )
            values.append(fit(read(variable, span), param.type, scope))
        return tuple(values)

    def action(self, callee: n.Name | n.Original) -> Action:
        context = self.context
        if isinstance(callee, n.Original):
            raise fault(
                callee.span, "An action's name is needed here.", "The replaced action is carried out by `do original`."
            )
        context.faults.skip_faulty(callee.text)
        if callee.text in context.phases:
            raise fault(callee.span, f"`{callee.text}` is a phase, not an action.", "A phase is run with `do`.")
        if callee.text not in context.actions:
            known = [name for name in context.actions if name not in TRADE_ACTIONS or closest_hint(callee.text, [name])]
            raise context.unknown(callee, "action", known)
        return context.actions[callee.text]

    def _decision(self, node: n.Decision, scope: Scope) -> list[Stmt]:
        pure, collecting = scope.pure(), self.context.collecting
        who: Expr = constant(None, node.span)
        with collecting():
            who = self._deciding_players(node, pure)
        offers: list[st.OfferedAction] = []
        for invocation in node.actions:
            with collecting():
                offers += self._offers(invocation, pure)
        for offer in offers if node.manner in SEALED_MANNERS else ():
            if offer.action.is_free:
                message = f"`{offer.action.name}` is a free action, so it cannot be chosen `{node.manner}`."
                hint, declared = (
                    "Leave out `free`, or offer it before this.",
                    (offer.action.span, "It is declared here."),
                )
                self.context.report(fault(node.span, message, hint, [declared]))
        otherwise = self.block(node.otherwise or [], scope)
        if not offers:
            return otherwise
        return [st.Decision(who, node.duty, node.manner, offers, otherwise if node.otherwise else None, span=node.span)]

    def _deciding_players(self, node: n.Decision, scope: Scope) -> Expr:
        if node.manner == "repeatedly" and node.duty == "must":
            raise fault(node.span, "`must … repeatedly` would never end.", "Use `may`, or `repeat until`.")
        is_sealed = node.manner in SEALED_MANNERS
        if is_sealed and node.otherwise:
            hint = "Drop it, or ask each player in turn under `for`."
            raise fault(node.span, f"A decision made `{node.manner}` cannot have an `otherwise`.", hint)
        who = self.values.check(node.who, scope)
        if not is_sealed and who.type == PLAYERS:
            hint = "Add `at once`, or ask each in turn under `for player in around(active):`."
            raise fault(who.span, "A decision is for one player, but this is a list of them.", hint)
        return as_players(who, scope) if is_sealed else fit(who, PLAYER, scope)

    def _offers(self, node: n.Invocation, scope: Scope) -> list[st.OfferedAction]:
        name = node.callee.span.text
        self.context.faults.skip_faulty(name)
        if name in (*TRADE_ACTIONS, "pass"):
            hint = "`may` lets a player pass." if name == "pass" else "It comes with `trade`."
            raise fault(node.span, f"`{name}` cannot be asked for by name.", hint)
        if self.context.was_removed("step", name):
            return []
        action = self.action(node.callee)
        values = calls.arguments(self.values, name, action.params, node.arguments or [], node.span, scope, action.span)
        others = self.context.alongside.get(action.name, [])
        self.context.budget.spend(4 * len(others), node.span)
        return [st.OfferedAction(offered, values) for offered in [action, *others]]

    def _trade(self, node: n.TradeBetween | n.TradeAmong, scope: Scope) -> Stmt:
        me = Var("me", PLAYER)
        pure = scope.pure()
        terms: dict[str, n.Node] = {}
        for term in node.terms:
            if terms.setdefault(term.word, term.value) is not term.value:
                raise fault(term.span, f"This trade already has a `{term.word}` line.", "Keep one of the two.")
        for needed in ("give from", "receive into"):
            if needed not in terms:
                raise fault(node.span, f"A trade needs a `{needed}` line.", f"For example: {needed} my.hand")
        centre = self.values.typed(node.centre, PLAYER, pure) if isinstance(node, n.TradeBetween) else None
        limit = terms.get("limit", n.Number(node.span, DEFAULT_OFFER_LIMIT))
        goods = as_list(self.values.check(terms["give from"], pure.bind(me)))
        if goods.type.item.sort not in ("card", "value"):
            raise mismatch(goods, CARDS.spoken())
        return st.Trade(
            me,
            centre,
            as_players(self.values.check(node.traders, pure), pure),
            self.values.typed(limit, NUMBER, pure),
            goods,
            self.values.typed(terms["receive into"], PILE, pure.bind(me)),
            span=node.span,
        )
