"""Puts statements into words, and decides which phases are told in place and which on their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir.rules import Action, Expr, Routine, Rules, Stmt, Var, Wording
from cardlang.dsl.rule_sheet.blocks import BOLD, Item, bold
from cardlang.dsl.rule_sheet.conditions import is_a_fact
from cardlang.dsl.rule_sheet.english import Mood, capital, sentence, small
from cardlang.dsl.rule_sheet.expressions import Phrases
from cardlang.dsl.rule_sheet.folding import size
from cardlang.dsl.rule_sheet.names import constant, each_of, track_name, zone_name
from cardlang.dsl.rule_sheet.translated_expressions import TranslatedPhrases
from cardlang.dsl.rule_sheet.vocabulary import amount, is_called, is_translated, named, series, titled
from cardlang.dsl.types import FLAG, NUMBER

# A phase that would be told deeper than this among other steps gets a heading of its own.
DEEPEST = 5
_SHORT_PHASE = 30
_LONGEST_LINE = 200
_COMMANDS = {
    "end turn": N_("The turn ends at once."),
    "end game": N_("The game ends at once."),
    "reverse turns": N_("The direction of play is reversed."),
    "close_deal": N_("The cards change hands."),
}


class Steps:
    def __init__(self, rules: Rules, *, in_place: bool = True) -> None:
        """Without `in_place`, phases are only named."""
        self.rules = rules
        self.words = (TranslatedPhrases if is_translated() else Phrases)(rules)
        self.in_place = in_place
        self.bodies: dict[Routine, list[Stmt]] = {}  # of all that can happen with these settings
        self.actions: dict[Action, None] = {}
        self.apart: dict[Routine, bool] = {}  # those that were only named, and whether each has been told since
        self.triggers = [
            trigger
            for trigger in rules.triggers
            if not trigger.condition or (found := self.value(trigger.condition)).op != "const" or found.data
        ]
        self._uses: Counter[Routine] = Counter()
        self._within: list[str] = []
        self._depth = 0
        self._turn_hooks_told = False
        self._survey()

    def value(self, value: Expr) -> Expr:
        return self.words.folder.value(value, {})

    def body(self, routine: Routine) -> list[Stmt]:
        if routine not in self.bodies:
            self.bodies[routine] = self.words.folder.block(routine.body, {})
        return self.bodies[routine]

    def statements(self, routine: Routine) -> Iterator[Stmt]:
        return (inner for step in self.body(routine) for inner in step.walk())

    def _survey(self) -> None:
        rules = self.rules
        anytime = [action for action in rules.actions.values() if action.anytime]
        pending = [rules.phases[name] for name in ("setup", "main", "finish")]
        pending += [trigger.routine for trigger in self.triggers] + [action.effect for action in anytime]
        self._uses.update(pending)
        self.actions = dict.fromkeys(anytime)
        while pending:
            for step in self.statements(pending.pop()):
                reached: list[Routine] = []
                if step.op == "do":
                    reached = [step.data]
                elif step.op == "take_turns":
                    reached = [hook for hook in rules.before_turn + rules.after_turn if hook not in self._uses]
                elif step.op in ("decision", "trade"):
                    traded = [(rules.actions[name], ()) for name in ("offer", "accept", "withdraw")]
                    offered = [action for action, _ in (traded if step.op == "trade" else step.data.offers)]
                    reached = [action.effect for action in dict.fromkeys(offered) if action not in self.actions]
                    self.actions |= dict.fromkeys(offered)
                pending += [routine for routine in reached if routine not in self._uses]
                self._uses.update(reached)

    def told(self, routine: Routine) -> list[Item]:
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
        items = [item for step in body for item in self._step(step)]
        self._depth -= 1
        return items

    def _step(self, step: Stmt) -> list[Item]:
        words, args = self.words, step.args
        match step.op:
            case "do":
                return self._do(step.data, args)
            case "if":
                leads = [
                    (_("Otherwise, if {fact}") if n else _("If {fact}")).format(fact=words.clause(arg))
                    for n, arg in enumerate(args)
                ]
                leads += [_("Otherwise")] * bool(step.blocks[-1])
                return [led(lead, self._block(block)) for lead, block in zip(leads, step.blocks, strict=False)]
            case "for":
                return [self._for(step)]
            case "repeat":
                times = amount(words.of(args[0]), "time").replace("2 times", "twice", args[0].data == 2)
                return [Item(_("Do this {times}:", times=times), self._block(step.blocks[0]), True)]
            case "until":
                lead = (
                    _("Again and again")
                    if args[0].op == "const"
                    else _("Until {fact}, repeat", fact=words.clause(args[0]))
                )
                return [Item(f"{lead}:", self._block(step.blocks[0]), True)]
            case "take_turns":
                return [self._turns(step)]
            case "decision":
                return self._decision(step, words.of(args[0]))
            case "trade":
                return [self._trade(step)]
        return [Item(sentence(self._simple(step)))]

    def _simple(self, step: Stmt) -> str:
        words, args = self.words, step.args
        match step.op:
            case "move" if args[0].op == "pattern" and args[0].type.inner:
                template = _("Put {cards} under {pile}") if step.data else _("Put {cards} into {pile}")
                return template.format(cards=words.of(args[0]), pile=words.of(args[1]))
            case "move":
                return _("Move {cards} to {pile}", cards=words.cards(args[0]), pile=_end(words.of(args[1]), step.data))
            case "move_top":
                bottom, at_most = step.data
                how_many, origin, target = map(words.of, args)
                text = _(
                    "Move {cards} from the top of {origin} to {pile}",
                    cards=amount(how_many, "card"),
                    origin=origin,
                    pile=_end(target, bottom),
                )
                return _("{step} (or as many as there are)", step=text) if at_most else text
            case "deal":
                how_many = amount(words.of(args[0]), "card")
                return _(
                    "Deal {cards} from {origin} to each player's {zone}",
                    cards=how_many,
                    origin=words.of(args[1]),
                    zone=zone_name(step.data),
                )
            case "shuffle":
                return _("Shuffle {pile}", pile=words.of(args[0]))
            case "reveal":
                return _(
                    "Show {cards} to {players}",
                    cards=words.cards(args[0]),
                    players=words.of(args[1]) if args[1:] else _("everyone"),
                )
            case "clue":
                whom = words.of(args[2]) if args[2:] else _("everyone")
                if args[0].op == "column" and args[0].args[0].data is step.data:
                    column = named(args[0].data)
                    return _(
                        "Tell {players} the {column} of {cards}",
                        players=whom,
                        column=column,
                        cards=words.cards(args[1]),
                    )
                words.called[step.data] = _("that card")
                return _(
                    "For each of {cards}, tell {players} whether {condition}",
                    cards=words.cards(args[1]).removeprefix("all "),
                    players=whom,
                    condition=words.clause(args[0]),
                )
            case "turn":
                cards = words.cards(args[0])
                return _("Turn {cards} face up", cards=cards) if step.data else _("Turn {cards} face down", cards=cards)
            case "evaluate":
                return _("Start {pile}", pile=words.of(args[0]))
            case "say":
                known = {id(old): new for old, new in zip(step.data.values, args, strict=True)}
                text = words.wording(Wording([known.get(id(part), part) for part in step.data.shown]))
                return _("Announce: “{text}”", text=capital(text))
            case "let":
                name = words.variable(step.data)
                return _(
                    "Note {value}, and call this {name}",
                    value=words.of(args[0]),
                    name=name if "“" in name else f"“{name}”",
                )
            case "set" | "add" | "reset":
                return self._track(step)
            case "set_active":
                return _("The active player is now {player}", player=words.of(args[0]))
            case "give_turn":
                return _("The next turn goes to {player}", player=words.of(args[0]))
            case "wins":
                who = words.of(args[0])
                if who == _("everyone"):
                    return _("The game ends at once, and everyone wins")
                if who == _("nothing"):
                    return _("The game ends at once, and everyone loses")
                return _("The game ends at once, won by {players}", players=who)
            case "stop":
                return _("Skip the rest of {phase}", phase=bold(self._within[-1]))
            case op if op in _COMMANDS:
                return translated(_COMMANDS[op])
        words.unworded.add(step.op)
        return step.span.text

    def _track(self, step: Stmt) -> str:
        words, track = self.words, step.data
        if step.op == "reset" and not track.per:
            return self._track(
                Stmt("set", step.span, (Expr("const", track.type, step.span, data=track.initial),), track)
            )
        if step.op == "reset":
            whose = _("every {holder}'s {track}", holder=each_of(track), track=track_name(track))
            if track.initial is False:
                return _("Clear {marks}", marks=whose)
            return _("Set {track} back to {value}", track=whose, value=constant(track.initial, track.type, self.rules))
        value, whose_ = step.args[0], step.args[1:]
        if track.type == FLAG and value.op == "const":
            now = words.marked(track, whose_, Mood(negative=not value.data))
            return (
                _("From now on, {fact}", fact=now)
                if whose_ or is_a_fact(track) or is_translated()
                else now.replace("” mark is", "” mark is now")
            )
        target, text = words.held(track_name(track), whose_), words.of(value)
        if step.op == "set":
            return _("Set {track} to {value}", track=target, value=text)
        if value.type == NUMBER and (value.op == "negative" or (value.op == "const" and value.data < 0)):
            minus = _("minus {0}").format("")
            return _("Take {value} from {track}", value=text.removeprefix("-").removeprefix(minus), track=target)
        return (
            _("Add {value} to {track}", value=text, track=target)
            if len(text) < 30
            else _("Add to {track}: {value}", track=target, value=text)
        )

    def _for(self, step: Stmt) -> Item:
        group, body = self.words.group(step.args[0], step.data), step.blocks[0]
        with self.words.item(step.data, group):
            only = body[0]
            if len(body) == 1 and only.op == "decision" and not only.blocks and only.args[0].data is step.data:
                return self._decision(
                    only, group.one("each") + "," * bool(group.place and group.relative and not is_translated())
                )[0]
            return led(_("For {each}", each=group.one("each")), self._block(body))

    def _turns(self, step: Stmt) -> Item:
        until = step.args[0]
        ending = (
            "" if until.op == "const" else _(", until {fact} (look before each turn)", fact=self.words.clause(until))
        )
        before, after = (
            [Stmt("do", step.span, (), hook) for hook in hooks] if self.in_place and not self._turn_hooks_told else []
            for hooks in (self.rules.before_turn, self.rules.after_turn)
        )
        again = _(" What happens before and after each turn applies here too.") * self._turn_hooks_told
        self._turn_hooks_told |= bool(before or after)
        items = self._block([*before, *step.blocks[0]])
        if after:
            items.append(led(_("Even if the turn was cut short"), self._block(after)))
        lead = _(
            "Players take turns, starting with the active player{until}.{again} In each turn:",
            until=ending,
            again=again,
        )
        return Item(lead, items or [Item(_("Nothing happens."))], True)

    def _decision(self, step: Stmt, who: str) -> list[Item]:
        decision = step.data
        options = [(bold(named(action.name)), self._offered(action, args)) for action, args in decision.offers]
        if len({given for _, given in options}) == 1:
            text = series([name for name, _ in options], "or") + options[0][1]
        else:
            text = series([name + given for name, given in options], "or")
        manner = {"repeatedly": _(", as often as they like"), "at once": _(". All choose in secret, at the same time")}
        duty = _("{who} may {moves}") if decision.duty == "may" else _("{who} must {moves}")
        items = [Item(sentence(duty.format(who=who, moves=text) + manner.get(decision.manner, "")))]
        if step.blocks and step.blocks[0]:
            items.append(
                led(_("If they pass") if decision.duty == "may" else _("If they cannot"), self._block(step.blocks[0]))
            )
        return items

    def _offered(self, action: Action, args: tuple[Expr, ...]) -> str:
        sources = [choice.source.data for choice in action.choices if choice.source.op == "var"]
        if len(args) == 1 and action.params[0] in sources:
            template = _(", using {cards},") if args[0].op == "one" else _(", choosing from {cards},")
            return template.format(cards=self.words.of(args[0]))
        return self._given(action.params, args)

    def _given(self, params: Sequence[Var], args: Sequence[Expr]) -> str:
        pairs = [(named(param.name), self.words.of(arg)) for param, arg in zip(params, args, strict=True)]
        given = [f"{name}: {value}" for name, value in pairs if not is_called(value, name) and value != _("you")]
        given += [f"{name}: {value}" for name, value in pairs if value == _("you") and name != named("me")]
        return f" ({'; '.join(given)})" if given else ""

    def _trade(self, step: Stmt) -> Item:
        centre, traders, limit, goods, pile = map(self.words.of, step.args)
        who = (
            _("Any player may deal with any other")
            if traders == _("everyone")
            else _("The traders are {players}", players=traders)
        )
        if step.data.has_centre:
            other = _("another player") if traders == _("everyone") else _("one of {players}", players=traders)
            who = _("Every deal is between {centre} and {other}", centre=centre, other=other)
        terms = [
            who,
            _("You may give cards from {goods}", goods=goods),
            _("Cards that you get go to {pile}", pile=pile),
        ]
        terms.append(_("You may make at most {offers}", offers=amount(limit, "offer")))
        return Item(
            _("Players trade (see {section}):", section=bold(_("Trading"))), [Item(sentence(term)) for term in terms]
        )

    def _do(self, routine: Routine, args: tuple[Expr, ...]) -> list[Item]:
        body, title = self.body(routine), self.title(routine)
        is_named = self.rules.phases.get(routine.name) is routine
        if not body and not (is_named and routine.description):
            return []
        is_short = self._is_short(routine)
        fits = self._depth < DEEPEST * (1 if is_named else 3) and self._uses[routine] <= 1
        if routine.recursive or not (is_short or fits) or (is_named and not self.in_place):
            self.apart.setdefault(routine, False)
            is_plain = (
                len(args) == 1 and args[0].type.sort in ("card", "pile", "player") and routine.params[0].name != "me"
            )
            given = _(" for {thing}", thing=self.words.of(args[0])) if is_plain else self._given(routine.params, args)
            return [Item(_("Carry out {phase}{given}.", phase=bold(title), given=given))]
        # A value that might change on the way keeps the name of its parameter.
        pairs = list(zip(routine.params, args, strict=True))
        known = {p: arg for p, arg in pairs if _is_steady(arg) or (is_short and len(body) == 1 and size(arg) < 9)}
        if routine.description and is_named:
            # The author's text goes by the phase's own names.
            known = {p: arg for p, arg in known.items() if arg.op != "var" or arg.data.name == p.name}
        if any(step.op == "set_active" for step in self.statements(routine)):
            known = {p: arg for p, arg in known.items() if all(part.op != "active" for part in arg.walk())}
        rest = [(p, arg) for p, arg in pairs if p not in known]
        given = self._given([p for p, _ in rest], [arg for _, arg in rest])
        stops = any(step.op == "stop" for step in self.statements(routine))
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
        """Quicker to say again than to look up."""
        body = self.body(routine)
        if len(body) > 2 or any(step.blocks or step.op in ("do", "decision", "say") for step in body):
            return False
        return not routine.description and sum(size(arg) for step in body for arg in step.args) < _SHORT_PHASE


def _end(pile: str, is_bottom: bool) -> str:
    return _("the bottom of {pile}", pile=pile) if is_bottom else pile


def _is_steady(value: Expr) -> bool:
    steady = ("var", "const", "active", "pile", "pile_owner", "one")
    return size(value) < 5 and all(part.op in steady for part in value.walk())


def led(lead: str, items: list[Item]) -> Item:
    items = items or [Item(_("Nothing happens."))]
    only = items[0]
    is_short = len(lead + only.text) < _LONGEST_LINE // (3 if is_translated() else 1)
    if len(items) == 1 and not only.text.startswith((BOLD, _("If {fact}", fact=""))) and is_short:
        return only._replace(text=f"{lead}, {small(only.text)}")
    return Item(f"{lead}:", items, True)
