"""Words the flow of play, and decides which phases are described inline and which under a heading of their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr, Var, Wording
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action, Requirement, Routine, Stmt
from cardlang.dsl.rule_sheet.blocks import BOLD, Item, bold
from cardlang.dsl.rule_sheet.language.text import sentence, series
from cardlang.dsl.rule_sheet.language.vocabulary import grammar, named, titled
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.expressions import Phrases
from cardlang.dsl.rule_sheet.phrases.folding import builtin_of, is_always, size
from cardlang.dsl.rule_sheet.phrases.names import (
    group_of,
    is_called,
)
from cardlang.dsl.rule_sheet.steps.simple_statements import sentence_for
from cardlang.dsl.types import OFFER
from cardlang.dsl.values import lower_first

# A phase that would be nested deeper than this among other steps gets a heading of its own.
DEEPEST = 5
_SHORT_PHASE = 30


class Steps:
    """Words the routines of one game as lists of steps."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.words = Phrases(rules)
        self.inline = True  # Without this, a phase that is run is only referred to by name.
        self.bodies: dict[Routine, list[Stmt]] = {}  # folded, for each routine that can run with these settings
        self.actions: dict[Action, None] = {}
        self.separate: dict[Routine, bool] = {}  # phases referred to by name, and whether each is described yet
        self.triggers = [
            trigger
            for trigger in rules.triggers
            if not (trigger.condition and is_always(self.value(trigger.condition), False))
        ]
        self._action_of = {action.effect: action for action in rules.actions.values()}
        self._uses: Counter[Routine] = Counter()
        self._within: list[str] = []
        self._depth = 0
        self._hooks_described = False
        self._find_reachable()

    def value(self, value: Expr) -> Expr:
        return self.words.folder.value(value, {})

    def body(self, routine: Routine) -> list[Stmt]:
        if routine not in self.bodies:
            self.bodies[routine] = self.words.folder.block(routine.body, {})
        return self.bodies[routine]

    def statements(self, routine: Routine) -> Iterator[Stmt]:
        return st.walk(self.body(routine))

    def _find_reachable(self) -> None:
        rules = self.rules
        anytime = [action for action in rules.actions.values() if action.anytime]
        pending = [rules.phases[name] for name in ("setup", "main", "finish")]
        pending += [trigger.routine for trigger in self.triggers] + [action.effect for action in anytime]
        self._uses.update(pending)
        self.actions = dict.fromkeys(anytime)
        while pending:
            for step in self.statements(pending.pop()):
                reached: list[Routine] = []
                if isinstance(step, st.Do):
                    reached = [step.routine]
                    if (action := self._action_of.get(step.routine)) and action.cards:
                        self.actions[action] = None
                elif isinstance(step, st.TakeTurns):
                    reached = [hook for hook in rules.before_turn + rules.after_turn if hook not in self._uses]
                elif isinstance(step, st.Decision | st.Trade):
                    traded = [rules.actions[name] for name in st.TRADE_ACTIONS]
                    offered = traded if isinstance(step, st.Trade) else [offer.action for offer in step.offers]
                    reached = [action.effect for action in dict.fromkeys(offered) if action not in self.actions]
                    self.actions |= dict.fromkeys(offered)
                pending += [routine for routine in reached if routine not in self._uses]
                self._uses.update(reached)

    @property
    def last_loop(self) -> st.TakeTurns | st.RepeatUntil | None:
        """The loop that `main` ends with, whose end is the end of the game."""
        body = self.body(self.rules.phases["main"])
        return body[-1] if body and isinstance(body[-1], st.TakeTurns | st.RepeatUntil) else None

    def is_summed_up(self, routine: Routine) -> bool:
        """Whether the author's words stand for the routine's steps."""
        return False

    def describe(self, routine: Routine) -> list[Item]:
        """The items that go under the routine's description."""
        return self.spell_out(routine)

    def spell_out(self, routine: Routine) -> list[Item]:
        return self._inside(self.title(routine), self.body(routine))

    def title(self, routine: Routine) -> str:
        is_earlier = routine.is_phase and self.rules.phases.get(routine.name) is not routine
        return titled(routine.name) + (_(" (the original)") if is_earlier else "")

    def description(self, wording: Wording | None) -> str:
        return sentence(self.words.wording(wording)) if wording and wording.parts else ""

    def _inside(self, title: str, body: Sequence[Stmt]) -> list[Item]:
        self._within.append(title)
        items = self._block(body)
        self._within.pop()
        return items

    def _block(self, body: Sequence[Stmt]) -> list[Item]:
        self._depth += 1
        items = []
        for step in body:
            worded = self._step(step)
            items += [Item(sentence(worded))] if isinstance(worded, str) else worded
        self._depth -= 1
        return items

    def _step(self, step: Stmt) -> str | list[Item]:
        """One sentence, or the items of a statement that may need several."""
        words = self.words
        match step:
            case st.Do(routine, args) if self._action_of.get(routine) in self.actions:
                return self._do_action(self._action_of[routine], args)
            case st.Do(routine, args):
                return self._do(routine, args)
            case st.If():
                return self._if(step)
            case st.For():
                return self._for(step)
            case st.Repeat(count):
                times = words.of(count)
                lead = _("Do this {number} times:") if times.isdecimal() else _("Do this as many times as {number}:")
                lead = _("Do this twice:") if times == "2" else lead
                return [Item(lead.format(number=times), self._block(step.body), True)]
            case st.RepeatUntil(until):
                fact = "" if self._is_endless(step) else words.clause(until)
                lead = _("Until {fact}, repeat", fact=fact) if fact else _("Again and again")
                lead = _("In each round") if step is self.last_loop and not fact else lead
                return [Item(f"{lead}:", self._block(step.body), True)]
            case st.TakeTurns():
                return [self._turns(step)]
            case st.Decision(who):
                return self._decision(step, words.of(who))
            case st.Trade():
                return [self._trade(step)]
            case st.Stop():
                return _("Skip the rest of {phase}", phase=bold(self._within[-1]))
        return sentence_for(words, step)

    def _if(self, step: st.If) -> list[Item]:
        blocks = [self._block(block) for block in step.blocks]
        while blocks and not blocks[-1]:
            blocks.pop()
        if len(step.branches) == 1 and blocks[1:] and not blocks[0]:
            return [with_lead_in(_("If {fact}", fact=self.words.clause(step.branches[0].condition, True)), blocks[1])]
        leads = [
            (_("Otherwise, if {fact}") if n else _("If {fact}")).format(fact=self.words.clause(branch.condition))
            for n, branch in enumerate(step.branches[: len(blocks)])
        ]
        return [with_lead_in(lead, items) for lead, items in zip([*leads, _("Otherwise")], blocks, strict=False)]

    def _for(self, step: st.For) -> list[Item]:
        group = self.words.group(step.items, step.item)
        with self.words.item(step.item, group):
            match step.body:
                case [st.Decision(who, otherwise=None) as decision] if ex.is_read_of(who, step.item):
                    return self._decision(decision, group.one(groups.EACH))
            items = self._block(step.body)
            return [with_lead_in(_("For {each}", each=group.one(groups.EACH)), items)] if items else []

    def _is_endless(self, loop: st.TakeTurns | st.RepeatUntil) -> bool:
        """Whether the loop is worded without its condition."""
        return is_always(loop.condition, False)

    def _turns(self, step: st.TakeTurns) -> Item:
        ending = ""
        if not self._is_endless(step):
            ending = _(", until {fact} at the start of a turn", fact=self.words.clause(step.condition))
        before, after = (
            [st.Do(hook, (), span=step.span) for hook in hooks] if self.inline and not self._hooks_described else []
            for hooks in (self.rules.before_turn, self.rules.after_turn)
        )
        again = _(" What happens before and after each turn applies here too.") * self._hooks_described
        self._hooks_described |= bool(before or after)
        items = self._block([*before, *step.body])
        if later := self._block(after):
            items.append(with_lead_in(_("Even if the turn was cut short"), later))
        lead = _(
            "Players take turns, starting with the active player{until}.{again} In each turn:",
            until=ending,
            again=again,
        )
        return Item(lead, items or [Item(_("Nothing happens."))], True)

    def _decision(self, decision: st.Decision, who: str) -> list[Item]:
        free = [offer for offer in decision.offers if offer.action.is_free]
        final = [offer for offer in decision.offers if not offer.action.is_free]
        manner = {
            "repeatedly": _(", as often as they like"),
            "at once": _(". All choose in secret, at the same time"),
            "secretly": _(", secretly"),
        }.get(decision.manner or "" if final else "repeatedly", "")
        duty = _("{who} must {moves}") if decision.duty == "must" and final else _("{who} may {moves}")
        text = sentence(duty.format(who=who, moves=self._moves(final or free)) + manner)
        if free and final:
            text += " " + _("Before that, {moves} may be chosen any number of times.", moves=self._moves(free))
        items = [Item(text)]
        if otherwise := self._block(decision.otherwise or []):
            lead = _("If they pass") if decision.duty == "may" else _("If they cannot")
            items.append(with_lead_in(lead, otherwise))
        return items

    def _moves(self, offers: list[st.OfferedAction]) -> str:
        options = [(bold(named(one.action.name)), self._offered(one.action, one.args)) for one in offers]
        if len({given for _, given in options}) == 1:
            return series([name for name, _ in options], "or") + options[0][1]
        return series([name + given for name, given in options], "or")

    def _offered(self, action: Action, args: tuple[Expr, ...]) -> str:
        sources = [choice.source.var for choice in action.choices if isinstance(choice.source, ex.Read)]
        if len(args) == 1 and action.params[0] in sources:
            template = _(", using {cards},") if builtin_of(args[0]) is operators.ONE else _(", choosing from {cards},")
            return template.format(cards=self.words.of(args[0]))
        return self._given(action.params, args)

    def _given(self, params: Sequence[Var], args: Sequence[Expr]) -> str:
        pairs = [(named(param.name), self.words.of(arg)) for param, arg in zip(params, args, strict=True)]
        given = [f"{name}: {value}" for name, value in pairs if not is_called(value, name) and value != _("you")]
        given += [f"{name}: {value}" for name, value in pairs if value == _("you") and name != named("me")]
        return f" ({'; '.join(given)})" if given else ""

    def _trade(self, step: st.Trade) -> Item:
        centre = self.words.of(step.centre) if step.centre else ""
        traders, limit, goods, pile = map(self.words.of, (step.traders, step.limit, step.goods, step.destination))
        who = (
            _("Any player may deal with any other")
            if traders == _("everyone")
            else _("The traders are {players}", players=traders)
        )
        if step.centre:
            other = _("another player") if traders == _("everyone") else _("one of {players}", players=traders)
            who = _("Every deal is between {centre} and {other}", centre=centre, other=other)
        terms = [
            who,
            _("You may give cards from {goods}", goods=goods),
            _("Cards that you get go to {pile}", pile=pile),
        ]
        terms.append(_("You may make at most {offers}", offers=group_of(OFFER).counted(limit)))
        return Item(
            _("Players trade (see {section}):", section=bold(_("Trading"))), [Item(sentence(term)) for term in terms]
        )

    def _do_action(self, action: Action, args: tuple[Expr, ...]) -> str:
        """Refers to an action that has an entry of its own. The first argument is the mover."""
        params, args = action.effect.params[1:], args[1:]
        is_plain = len(args) == 1 and args[0].type.sort in ("card", "pile", "player")
        given = _(" for {thing}", thing=self.words.of(args[0])) if is_plain else self._given(params, args)
        text = _("Carry out {phase}{given}.", phase=bold(titled(action.name)), given=given)
        has_rules = any(isinstance(step, Requirement) for step in action.steps)
        return f"{text} {_('Its rules do not apply here.')}" if has_rules else text

    def _do(self, routine: Routine, args: tuple[Expr, ...]) -> list[Item]:
        body, title = self.body(routine), self.title(routine)
        is_named = self.rules.phases.get(routine.name) is routine
        if not body and not (is_named and routine.description):
            return []
        is_short = self._is_short(routine)
        fits = self._depth < DEEPEST * (1 if is_named else 3) and self._uses[routine] <= 1
        if routine.recursive or not (is_short or fits) or (is_named and not self.inline):
            self.separate.setdefault(routine, False)
            is_plain = (
                len(args) == 1 and args[0].type.sort in ("card", "pile", "player") and routine.params[0].name != "me"
            )
            given = _(" for {thing}", thing=self.words.of(args[0])) if is_plain else self._given(routine.params, args)
            return [Item(_("Carry out {phase}{given}.", phase=bold(title), given=given))]
        # A value that might change on the way keeps the name of its parameter.
        pairs = list(zip(routine.params, args, strict=True))
        known = {p: arg for p, arg in pairs if _is_stable(arg) or (is_short and len(body) == 1 and size(arg) < 9)}
        if routine.description and is_named:
            # The author's description uses the parameters' names, so the steps must use them too.
            known = {p: arg for p, arg in known.items() if not isinstance(arg, ex.Read) or arg.var.name == p.name}
        if any(isinstance(step, st.SetActive) for step in self.statements(routine)):
            known = {p: arg for p, arg in known.items() if operators.ACTIVE not in map(builtin_of, arg.walk())}
        rest = [(p, arg) for p, arg in pairs if p not in known]
        given = self._given([p for p, _ in rest], [arg for _, arg in rest])
        stops = any(isinstance(step, st.Stop) for step in self.statements(routine))
        if stops and not is_named:
            title = _("{phase}, main part", phase=title) if title in self._within else title
        items = self._inside(title, self.words.folder.block(body, known) if known else body)
        described = is_named and routine.description
        is_step = is_named and not routine.name.startswith("_") and not (is_short and self._within != [titled("main")])
        if not (given or stops or described or (is_step and items)):
            return items
        text = sentence(self.words.wording(routine.description, known)) if described and routine.description else ""
        if not text and len(items) == 1 and not items[0].text.startswith(BOLD):
            return [items[0]._replace(text=f"{bold(title)}{given}. {items[0].text}")]
        return [Item(f"{bold(title)}{given}. {text}", items, True)]

    def _is_short(self, routine: Routine) -> bool:
        """Whether the routine is quicker to read again than to look up."""
        body = self.body(routine)
        if len(body) > 2 or any(step.blocks or isinstance(step, st.Do | st.Decision | st.Say) for step in body):
            return False
        return not routine.description and sum(size(arg) for step in body for arg in step.operands) < _SHORT_PHASE


def _is_stable(value: Expr) -> bool:
    """Whether an argument is short, and means the same thing throughout the phase that it is passed to."""
    stable = (operators.ACTIVE, operators.PILE_OWNER, operators.ONE)
    return size(value) < 5 and all(
        isinstance(part, ex.Read | ex.Const | ex.PileOf) or builtin_of(part) in stable for part in value.walk()
    )


def with_lead_in(lead: str, items: list[Item]) -> Item:
    """Puts the items under a lead-in such as `If …`, or in one sentence with it if there is only a short one."""
    items = items or [Item(_("Nothing happens."))]
    only = items[0]
    is_short = len(lead + only.text) < grammar().longest_line
    if len(items) == 1 and not only.text.startswith((BOLD, _("If {fact}", fact=""))) and is_short:
        return only._replace(text=f"{lead}, {lower_first(only.text)}")
    return Item(f"{lead}:", items, True)
