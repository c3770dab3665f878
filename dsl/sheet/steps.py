"""Puts statements into words, and decides which phases are told in place and which on their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from cardlang.dsl.rules import Action, Expr, Routine, Rules, Stmt, Var, Wording
from cardlang.dsl.sheet.conditions import clause, is_a_fact, marked
from cardlang.dsl.sheet.english import Mood, amount, capital, named, sentence, series, small, titled
from cardlang.dsl.sheet.folding import size
from cardlang.dsl.sheet.names import card_name, constant, track_name, zone_name
from cardlang.dsl.sheet.page import BOLD, Item, bold
from cardlang.dsl.sheet.phrases import Phrases
from cardlang.dsl.types import FLAG, NUMBER

# A phase that would be told deeper than this among other steps gets a heading of its own.
DEEPEST = 5
_SHORT_PHASE = 30
_LONGEST_LINE = 200
_COMMANDS = {
    "end turn": "The turn ends at once.",
    "end game": "The game ends at once.",
    "reverse turns": "The direction of play is reversed.",
    "close_deal": "The cards change hands.",
}


class Steps:
    def __init__(self, rules: Rules, *, in_place: bool = True) -> None:
        """Without `in_place`, phases are only named."""
        self.rules = rules
        self.words = Phrases(rules)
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
        return titled(routine.name) + (" (the original)" if is_earlier else "")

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
                leads = [f"{'Otherwise, if' if n else 'If'} {clause(words, arg)}" for n, arg in enumerate(args)]
                leads += ["Otherwise"] * bool(step.blocks[-1])
                return [led(lead, self._block(block)) for lead, block in zip(leads, step.blocks, strict=False)]
            case "for":
                return [self._for(step)]
            case "repeat":
                times = amount(words.of(args[0]), "time").replace("2 times", "twice", args[0].data == 2)
                return [Item(f"Do this {times}:", self._block(step.blocks[0]), True)]
            case "until":
                lead = "Again and again" if args[0].op == "const" else f"Until {clause(words, args[0])}, repeat"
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
                return f"Put {words.of(args[0])} {'under' if step.data else 'into'} {words.of(args[1])}"
            case "move":
                return f"Move {words.cards(args[0])} to {'the bottom of ' * step.data}{words.of(args[1])}"
            case "move_top":
                bottom, at_most = step.data
                how_many, origin, target = map(words.of, args)
                text = (
                    f"Move {amount(how_many, 'card')} from the top of {origin} to {'the bottom of ' * bottom}{target}"
                )
                return f"{text} (or as many as there are)" if at_most else text
            case "deal":
                how_many = amount(words.of(args[0]), "card")
                return f"Deal {how_many} from {words.of(args[1])} to each player's {zone_name(step.data)}"
            case "shuffle":
                return f"Shuffle {words.of(args[0])}"
            case "reveal":
                return f"Show {words.cards(args[0])} to {words.of(args[1]) if args[1:] else 'everyone'}"
            case "evaluate":
                return f"Start {words.of(args[0])}"
            case "say":
                known = {id(old): new for old, new in zip(step.data.values, args, strict=True)}
                text = words.wording(Wording([known.get(id(part), part) for part in step.data.parts]))
                return f"Announce: “{capital(text)}”"
            case "let":
                name = words.variable(step.data)
                return f"Note {words.of(args[0])}, and call this {name if '“' in name else f'“{name}”'}"
            case "set" | "add" | "reset":
                return self._track(step)
            case "set_active":
                return f"The active player is now {words.of(args[0])}"
            case "give_turn":
                return f"The next turn goes to {words.of(args[0])}"
            case "wins":
                who = words.of(args[0])
                if who in ("nothing", "everyone"):
                    return f"The game ends at once, and everyone {'wins' if who == 'everyone' else 'loses'}"
                return f"The game ends at once, won by {who}"
            case "stop":
                return f"Skip the rest of {bold(self._within[-1])}"
            case op if op in _COMMANDS:
                return _COMMANDS[op]
        words.unworded.add(step.op)
        return step.span.text

    def _track(self, step: Stmt) -> str:
        words, track = self.words, step.data
        if step.op == "reset" and not track.per:
            return self._track(
                Stmt("set", step.span, (Expr("const", track.type, step.span, data=track.initial),), track)
            )
        if step.op == "reset":
            whose = f"every {card_name(track.host_type) if track.host_type else track.per}'s {track_name(track)}"
            if track.initial is False:
                return f"Clear {whose}"
            return f"Set {whose} back to {constant(track.initial, track.type, self.rules)}"
        value, whose_ = step.args[0], step.args[1:]
        if track.type == FLAG and value.op == "const":
            now = marked(words, track, whose_, Mood(negative=not value.data))
            return f"From now on, {now}" if whose_ or is_a_fact(track) else now.replace("” mark is", "” mark is now")
        target, text = words.held(track_name(track), whose_), words.of(value)
        if step.op == "set":
            return f"Set {target} to {text}"
        if value.type == NUMBER and (value.op == "negative" or (value.op == "const" and value.data < 0)):
            return f"Take {text.removeprefix('-').removeprefix('minus ')} from {target}"
        return f"Add {text} to {target}" if len(text) < 30 else f"Add to {target}: {text}"

    def _for(self, step: Stmt) -> Item:
        group, body = self.words.group(step.args[0], step.data), step.blocks[0]
        with self.words.item(step.data, group):
            only = body[0]
            if len(body) == 1 and only.op == "decision" and not only.blocks and only.args[0].data is step.data:
                return self._decision(only, group.one("each") + "," * bool(group.place and group.relative))[0]
            return led(f"For {group.one('each')}", self._block(body))

    def _turns(self, step: Stmt) -> Item:
        until = step.args[0]
        ending = "" if until.op == "const" else f", until {clause(self.words, until)} (look before each turn)"
        before, after = (
            [Stmt("do", step.span, (), hook) for hook in hooks] if self.in_place and not self._turn_hooks_told else []
            for hooks in (self.rules.before_turn, self.rules.after_turn)
        )
        again = " What happens before and after each turn applies here too." * self._turn_hooks_told
        self._turn_hooks_told |= bool(before or after)
        items = self._block([*before, *step.blocks[0]])
        if after:
            items.append(led("Even if the turn was cut short", self._block(after)))
        lead = f"Players take turns, starting with the active player{ending}.{again} In each turn:"
        return Item(lead, items or [Item("Nothing happens.")], True)

    def _decision(self, step: Stmt, who: str) -> list[Item]:
        decision = step.data
        options = [(bold(named(action.name)), self._offered(action, args)) for action, args in decision.offers]
        if len({given for _, given in options}) == 1:
            text = series([name for name, _ in options], "or") + options[0][1]
        else:
            text = series([name + given for name, given in options], "or")
        manner = {"repeatedly": ", as often as they like", "at once": ". All choose in secret, at the same time"}
        items = [Item(sentence(f"{who} {decision.duty} {text}{manner.get(decision.manner, '')}"))]
        if step.blocks and step.blocks[0]:
            items.append(
                led("If they pass" if decision.duty == "may" else "If they cannot", self._block(step.blocks[0]))
            )
        return items

    def _offered(self, action: Action, args: tuple[Expr, ...]) -> str:
        sources = [choice.source.data for choice in action.choices if choice.source.op == "var"]
        if len(args) == 1 and action.params[0] in sources:
            return f", {'using' if args[0].op == 'one' else 'choosing from'} {self.words.of(args[0])},"
        return self._given(action.params, args)

    def _given(self, params: Sequence[Var], args: Sequence[Expr]) -> str:
        pairs = [(named(param.name), self.words.of(arg)) for param, arg in zip(params, args, strict=True)]
        given = [f"{name}: {value}" for name, value in pairs if value not in (f"the {name}", f"that {name}", "you")]
        given += [f"{name}: you" for name, value in pairs if value == "you" and name != "me"]
        return f" ({'; '.join(given)})" if given else ""

    def _trade(self, step: Stmt) -> Item:
        centre, traders, limit, goods, pile = map(self.words.of, step.args)
        who = "Any player may deal with any other" if traders == "everyone" else f"The traders are {traders}"
        if step.data.has_centre:
            other = "another player" if traders == "everyone" else f"one of {traders}"
            who = f"Every deal is between {centre} and {other}"
        terms = [who, f"You may give cards from {goods}", f"Cards that you get go to {pile}"]
        terms.append(f"You may make at most {amount(limit, 'offer')}")
        return Item(f"Players trade (see {bold('Trading')}):", [Item(sentence(term)) for term in terms])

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
            given = f" for {self.words.of(args[0])}" if is_plain else self._given(routine.params, args)
            return [Item(f"Carry out {bold(title)}{given}.")]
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
            title = f"{title}, main part" if title in self._within else title
        items = self._inside(title, self.words.folder.block(body, known) if known else body)
        described = is_named and routine.description
        is_step = is_named and not routine.name.startswith("_") and not (is_short and self._within != ["Main"])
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


def _is_steady(value: Expr) -> bool:
    steady = ("var", "const", "active", "pile", "pile_owner", "one")
    return size(value) < 5 and all(part.op in steady for part in value.walk())


def led(lead: str, items: list[Item]) -> Item:
    items = items or [Item("Nothing happens.")]
    only = items[0]
    if len(items) == 1 and not only.text.startswith((BOLD, "If ")) and len(lead + only.text) < _LONGEST_LINE:
        return only._replace(text=f"{lead}, {small(only.text)}")
    return Item(f"{lead}:", items, True)
