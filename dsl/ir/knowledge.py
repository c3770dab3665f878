"""What a player can work out from their own seat: which values, and the results of which actions.

The analysis errs toward secrecy. A count of cards is taken to be known, since every card is seen to move.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum, auto

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.rules import Rules


class Known(IntEnum):
    """How much of a value the player knows, from least to most."""

    NOT = auto()
    PILE_ONLY = auto()  # They know which pile it is, but not what lies there.
    TOP_CARD = auto()  # They know which pile it is, and its top card.
    FULLY = auto()
    AS_ONESELF = auto()  # The value is that very player.


Scope = Mapping[ex.Var, Known]
_DEEPEST_CALL = 30


class Knowledge:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._results: dict[tuple[object, ...], Known] = {}
        self._depth = 0

    def of(self, value: ex.Expr, scope: Scope) -> Known:
        match value:
            case ex.Read(var):
                return scope.get(var) or (self.of(var.origin, scope) if var.origin else _unbound(var))
            case ex.PileOf(zone, holder) | ex.RowOf(zone, holder) | ex.NewPile(zone, holder):
                return self.of_zone(zone, self.of(holder, scope) if holder else Known.FULLY)
            case ex.Apply(builtins.COUNT | operators.IS_EMPTY, [ex.CardsIn(pile)]):
                return Known.FULLY if self.of(pile, scope) > Known.NOT else Known.NOT
            case ex.Apply(builtins.TOP, [ex.CardsIn(pile), *_]):
                return Known.FULLY if self.of(pile, scope) >= Known.TOP_CARD else Known.NOT
            case ex.CardsIn(pile):
                return Known.FULLY if self.of(pile, scope) >= Known.FULLY else Known.NOT
            case ex.Apply(builtin) if builtin.reads & Reads.LUCK:
                return Known.NOT
            case ex.TrackOf(track, holder) if track.is_secret:
                is_own = track.sight == "private" and holder and self.of(holder, scope) is Known.AS_ONESELF
                return Known.FULLY if is_own and track.type.innermost.sort != "card" else Known.NOT
            case ex.TrackOf(track) if not self._is_open(track):
                return Known.NOT
            case ex.Call(define, args):
                return self.of_call(define, [self.of(arg, scope) for arg in args])
            case ex.Map(items, item) | ex.Filter(items, item) | ex.Ranked(_, items, item):
                scope = {**scope, item: self.of(items, scope)}
        least = min((self.of(part, scope) for part in value.operands), default=Known.FULLY)
        return min(least, Known.FULLY) if least is Known.NOT or value.type.innermost.sort == "pile" else Known.FULLY

    def of_zone(self, zone: Zone, holder: Known) -> Known:
        if holder is Known.NOT:
            return Known.NOT
        if zone.sight == "public" or (zone.sight == "private" and holder is Known.AS_ONESELF):
            return Known.FULLY
        return Known.TOP_CARD if zone.sight == "top visible" else Known.PILE_ONLY

    def of_call(self, define: ex.Define, args: list[Known]) -> Known:
        key = define, *args
        if key not in self._results:
            if self._depth > _DEEPEST_CALL or not define.body:
                return Known.NOT
            self._results[key] = Known.FULLY  # A recursive call adds no secret of its own.
            self._depth += 1
            self._results[key] = self.of(define.body, dict(zip(define.params, args, strict=True)))
            self._depth -= 1
        return self._results[key]

    def is_foreseeable(self, action: st.Action) -> bool:
        """Whether the action runs without waiting, and shows nothing new to a mover who sees what it picks."""
        scope = {var: Known.PILE_ONLY if var.type.innermost.sort == "pile" else Known.FULLY for var in action.params}
        scope[action.me] = Known.AS_ONESELF
        for choice in action.choices:
            is_piles = choice.var.type.innermost.sort == "pile"
            scope[choice.var] = min(self.of(choice.source, scope), Known.FULLY) if is_piles else Known.FULLY
        return self._can_foresee_call(action.effect, [scope.get(var, Known.NOT) for var in action.effect.params])

    def _can_foresee_call(self, routine: st.Routine, args: list[Known]) -> bool:
        key = routine, *args
        if key not in self._results:
            self._results[key] = Known.NOT
            if not routine.waits and self._depth <= _DEEPEST_CALL:
                self._depth += 1
                if self._can_foresee(routine.body, dict(zip(routine.params, args, strict=True))):
                    self._results[key] = Known.FULLY
                self._depth -= 1
        return self._results[key] is Known.FULLY

    def _can_foresee(self, body: Iterable[st.Stmt], scope: Scope) -> bool:
        return all(self._can_foresee_line(line, scope) for line in st.walk(body))

    def _can_foresee_line(self, line: st.Stmt, scope: Scope) -> bool:
        match line:
            case st.Say() | st.Let():
                return True
            case st.RevealTrack():
                return False
            case st.SetTrack(track, holder) | st.AddToTrack(track, holder) if track.is_secret:
                if self.of(ex.TrackOf(track, holder, type=track.type, span=line.span), scope) is Known.NOT:
                    return False
            case st.Do(routine, args):
                return self._can_foresee_call(routine, [self.of(arg, scope) for arg in args])
            case st.Deal() | st.Shuffle() | st.Reveal() | st.Clue() | st.Turn() | st.CloseDeal() | st.Swap():
                return False
            case st.Move(source, target) | st.MoveTop(_, source, target):
                is_secret = self.of(source, scope) < Known.FULLY
                if self._may_run_out(source, is_secret) or (is_secret and self.of(target, scope) >= Known.FULLY):
                    return False
        return all(self.of(operand, scope) > Known.NOT for operand in line.operands)

    def _may_run_out(self, source: ex.Expr, is_secret: bool) -> bool:
        zones = {one.zone for one in self._rules.triggers if one.zone and (is_secret or one.zone.sight != "hidden")}
        return source.zone in zones if isinstance(source, ex.PileOf) else bool(zones)

    def _is_open(self, track: Track) -> bool:
        """A track that holds a card shows only as much of it as could be seen."""
        if track.type.innermost.sort != "card":
            return True
        if (track,) not in self._results:
            self._results[track,] = Known.NOT
            lines = (line for line in self._rules.statements() if isinstance(line, st.SetTrack | st.AddToTrack))
            values = [self.of(line.value, {}) for line in lines if line.track is track]
            self._results[track,] = min(values, default=Known.FULLY)
        return self._results[track,] >= Known.FULLY


def _unbound(var: ex.Var) -> Known:
    return Known.NOT if var.type.innermost.sort in ("card", "pile") else Known.FULLY


def shows_choice(action: st.Action, choice: st.Choice) -> bool:
    """Whether everyone learns what the mover chose."""
    if choice.var.type.innermost.sort != "card":
        return True
    if isinstance(choice.source, ex.CardsIn) and _sight_of(choice.source.pile) == "public":
        return True
    on_show = ("public",) if choice.size else ("public", "top visible")
    for line in action.effect.body:
        if isinstance(line, st.Move) and not line.to_bottom and _sight_of(line.target) in on_show:
            cards = line.cards
            while isinstance(cards, ex.Narrow | ex.Retype) or (
                isinstance(cards, ex.Apply) and cards.builtin is operators.ONE
            ):
                cards = cards.operands[0]
            if ex.is_read_of(cards, choice.var):
                return True
    return False


def _sight_of(pile: ex.Expr) -> str | None:
    return pile.zone.sight if isinstance(pile, ex.PileOf | ex.NewPile) else None
