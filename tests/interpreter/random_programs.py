"""Writes a random game from a seed. It goes by types, so that most of what it writes passes the checker."""

import random
import re

HEAD = """game "Generated"
players 2 to 4
setting size = 2
kind Colour:
  | name  | bonus |
  | red   | 1     |
  | green | 2     |
cards Card "{colour} {value}":
  | colour      | value       | copies | pays         |
  | each Colour | each 1 to 4 | 2      | {1: 1, 3: 2} |
cards Coin:
  | name           | value | copies |
  | each [tin, ore] | 1     | 2      |
zone deck: hidden
zone table: public, ordered
zone discard: top visible
zone purse: public, holds Coin
zone hand per player: private
zone brow per player: hidden from owner, uncounted
zone melds per player: public, 1 piles
track round = 1 "Round"
track lit = no
track word = "start" "Word"
track score per player = 0 "Points"
track leader: Player = none "Leader"
track trump: Colour = none "Trump"
track marked: AnyCard = none "Marked"
track trail: list of Number = [] "Trail"
track kept per player: list of AnyCard = [] "Kept"
"""
PER_CARD = 'zone under per Card: {}\ntrack wear per Card = 0 "Wear"\n'
SECRETS = 'private track cash per player = 2 "Cash"\nhidden track answer = 1\nhidden track culprit: Player = none\n'
SECRET_LEAVES = {"N": ["active.cash", "answer"], "P": ["culprit"]}
SECRET_STATEMENTS = (
    "add <N> to <P>.cash;set <P>.cash = <N>;set answer = <N>;reset cash;set culprit = <P>;reveal <P>.cash;"
    'reveal answer to <LP>;reveal everyone.cash to <P>;say "Only {<?>}" to <LP>'
)
ELIMINATIONS = "eliminate <P>;eliminate <P>;bring back <LP>"
WRITTEN = {"N": "Number", "F": "Flag", "P": "Player", "C": "AnyCard", "K": "Colour", "Z": "Pile"}
WRITTEN |= {f"L{key}": f"list of {name}" for key, name in WRITTEN.items()}
# In a form, <T> is a value of type T; <T/U> may use `it`, of type U; ? is any one type, the same throughout.
LEAVES = {
    "N": ["0", "1", "1", "1", "2", "2", "2", "3", "-1", "size", "players", "round", "active.score", "count(deck)"],
    "F": ["yes", "no", "lit"],
    "P": ["active", "active", "active", "seat(1)", "seat(2)", "leader"],
    "C": ["top(deck)", "top(deck)", "first(active.hand)", "top(discard)", "marked"],
    "K": ["red", "green", "green", "trump"],
    "T": ['"a"', '"b"', "word"],
    "Z": ["deck", "deck", "table", "discard", "active.hand", "active.brow"],
    "LN": ["trail", "[1, 2]", "(1 to 3)", "everyone.score"],
    "LF": ["[yes, no]"],
    "LP": ["everyone", "[active]", "remaining"],
    "LC": ["active.hand", "active.hand", "deck", "table", "Card(red)", "Card(green, 2)", "active.kept"],
    "LK": ["Colour", "[red]"],
    "LZ": ["active.melds", "everyone.hand", "[deck, table]"],
}
FORMS = {
    "N": "(<N> + <N>);(<N> - <N>);(<N> * <N>);(<N> / 2);(<N> mod <N>);(-<N>);count(<L?>);sum(<LN>);"
    "max(<N>, <N>);min(<LN>);"
    "<C>.value;<K>.bonus;<P>.score;distance(<P>, <P>);position(<?>, <L?>);most(<L?>);({1: 2, 3: 5} at (<N>));"
    "(<C>.pays at 2);count(subsets(<L?>, 2));sum(count(s) for s in subsets(<L?>, 1));sum(<N/?> for it_ in <L?>)",
    "F": "(not <F>);(<F> and <F>);(<F> or <F>);(<?> == <?>);(<L?> != <L?>);(<N> < <N>);(<K> >= <K>);(<?> in <L?>);"
    "(<N> in <N> to <N>);(<L?> is empty);(<P> is none);(<C> is not none);(<C> is Card(<K>));(<C> is Coin);"
    "(Card(value = <N>) in <LC>);any(<LF>);all(<F/?> for it_ in <L?>);same(<L?>);different(<L?>);consecutive(<LN>);"
    "consecutive(<LK>);(<T> == <T>);([(<L?> where yes), (<L?> where no)] == [])",
    "P": "following(<P>);left(<P>);right(<P>, <N>);seat(<N>);<C>.owner;<Z>.owner",
    "C": "top(<Z>);first(<Z>)",
    "K": "<C>.colour",
    "T": "<C>.label;<K>.label",
    "Z": "<P>.hand;<P>.brow;last(<P>.melds);purse",
    "LN": "(<N> to <N>);<LC>.value;<LP>.score;sorted(<LN>)",
    "LP": "around(<P>);(<LC> where yes).owner",
    "LC": "<Z>;Card(<K>);Card(<K>, <N>);<P>.kept;sorted(<LC>)",
    "LK": "<LC>.colour",
    "LZ": "<P>.melds;<LP>.hand",
}
OF_AN_ITEM = "first(<L?>);last(<L?>);item(<L?>, <N>);highest(<L?> by <N/?>);lowest(<L?> by [<N/?>, <N/?>])"
OF_A_LIST = (
    "[<?>, <?>];(<L?> + <L?>);(<L?> where <F/?>);from_on(<?>, <L?>);sorted(<L?> by <N/?>);"
    "first([(<L?> where yes), (<L?> where no)])"
)
STATEMENTS = (
    "move <C> to <Z>;move <LC> to <Z>;move <LC> to bottom of <Z>;move <LC> to new pile in <P>.melds;"
    "move at most <N> from <Z> to <Z>;move at most 1 from deck to <P>.hand;move 1 from deck to bottom of <Z>;"
    "deal 1 from deck to brow;shuffle <Z>;add new pile to <P>.melds;reveal <LC>;reveal <C> to <P>;reveal <LC> to <LP>;"
    'say "It is {<?>} and {<L?>}";set round = <N>;set lit = <F>;set leader = <P>;set trump = <K>;set marked = <C>;'
    "set word = <T>;set trail = <LN>;add <N> to trail;add <N> to <P>.score;add <LC> to <P>.kept;reset score;"
    "reset trail;reset <P>.kept;set active = <P>;give turn to <P>;reverse turns;set round = random(<LN>);"
    "set marked = random(<LC>);swap <Z> with <Z>;move at most <N> from (<LC> where yes) to <Z>"
)
ENDINGS = ["stop", "stop", "end turn", "end turn", "end game", "<P> wins", "<LP> wins", "everyone loses"]
ITEMS = ["N", "N", "P", "C", "C", "K", "Z", "F"]


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.pick = self.rng.choice
        self.per_card = self.chance(0.3)
        self.has_secrets, self.eliminates, self.has_effects = self.chance(0.4), self.chance(0.3), False
        self.defines, self.phases, self.actions, self.names = [], [], [], 0

    def chance(self, odds):
        return self.rng.random() < odds

    def fill(self, form, scope, depth=2, item=None):
        form = form.replace("?", item or self.pick(ITEMS))
        name = self.name() if "it_" in form else "it"

        def value(found):
            inner = [(n, of) for n, of in scope if n != name] + [(name, found[2])] * 2 if found[2] else scope
            text = self.value(found[1], inner, depth)
            return "round" if form[found.start() - 1] == "{" and re.search('["{]', text) else text

        return re.sub(r"<(\w+)(?:/(\w+))?>", value, form.replace("it_", name))

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def value(self, of, scope, depth):
        known = [name for name, other in scope if other == of]
        if known and self.chance(0.5):
            return self.pick(known)
        if depth == 0 or self.chance(0.45):
            return self.pick(LEAVES[of] + SECRET_LEAVES.get(of, []) * self.has_secrets)
        if defines := [form for form, other in self.defines if other == of and self.chance(0.3)]:
            return self.fill(self.pick(defines), scope, depth - 1)
        if self.chance(0.1):
            return self.fill(f"(if <F> then <{of}> else <{of}>)", scope, depth - 1)
        if of != "T" and (of not in FORMS or self.chance(0.3)):
            return self.fill(
                self.pick((OF_A_LIST if of[0] == "L" else OF_AN_ITEM).split(";")), scope, depth - 1, of[-1]
            )
        extra = {"N": ["<C>.wear"] * 2, "Z": ["<C>.under"] * 3}.get(of, []) * self.per_card
        return self.fill(self.pick(FORMS[of].split(";") + extra), scope, depth - 1)

    def parameters(self):
        scope = [(self.name(), self.pick(list(WRITTEN))) for _ in range(self.pick([0, 0, 1, 2]))]
        declared = ", ".join(f"{name}: {WRITTEN[of]}" for name, of in scope)
        given = ", ".join(f"<{of}>" for _, of in scope)
        return scope, f"({declared})" * bool(scope), f"({given})" * bool(scope)

    def block(self, scope, depth, waits):
        lines, scope = [], list(scope)
        for _ in range(self.pick([1, 1, 2, 3])):
            lines += self.statement(scope, depth, waits)
        return [f"  {line}" for line in lines]

    def statement(self, scope, depth, waits):
        roll, item, name = self.rng.random(), self.pick(ITEMS), self.name()
        if waits and roll < 0.35:
            return self.decision(scope, depth)
        if depth and roll < 0.55:
            head = self.pick(["if <F>:", "if <F>:", "repeat <N> times:", f"for {name} in <L?>:"])
            inner = scope + [(name, item)] * head.startswith("for")
            lines = [self.fill(head, scope, item=item), *self.block(inner, depth - 1, waits)]
            if head.startswith("if") and self.chance(0.5):
                ending = [f"  {self.fill(self.pick(ENDINGS), scope)}"] * self.chance(0.2)
                lines += [self.fill(self.pick(["else:", "else if <F>:"]), scope), *self.block(scope, 0, waits), *ending]
            return lines
        phases = [form for form, asks in self.phases if waits or not asks]
        if phases and self.chance(0.15):
            return [self.fill(f"do {self.pick(phases)}", scope)]
        if self.chance(0.15):
            of = self.pick(list(LEAVES))
            line = f"let {name} = {self.value(of, scope, 2)}"
            scope.append((name, of))
            return [line]
        extra = ["add 1 to <C>.wear", "move <C> to <C>.under", "reset wear"] * self.per_card
        extra += SECRET_STATEMENTS.split(";") * self.has_secrets + ELIMINATIONS.split(";") * self.eliminates
        extra += ["do effect of <C> for <P>"] * 6 * (waits and self.has_effects)
        return [self.fill(self.pick(STATEMENTS.split(";") + extra), scope)]

    def decision(self, scope, depth):
        if self.chance(0.12):
            head = self.pick(["trade among everyone:", "trade among <LP>:", "trade between active and <LP>:"])
            terms = ["  give from " + self.pick(["my.hand", "my.hand", "<LC>"]), "  receive into <Z>", "  limit 2"]
            return [self.fill(line, scope) for line in [head, *terms]]
        at_once = self.chance(0.4 if self.has_secrets else 0.2)
        offered = [form for form, asks in self.actions if not (asks and at_once)]
        actions = " or ".join(self.rng.sample(offered, min(len(offered), self.pick([1, 2]))))
        if at_once:
            manner = self.pick(["at once", *["secretly"] * 3 * self.has_secrets])
            return [self.fill(f"<LP> {self.pick(['may', 'may', 'must'])} {actions} {manner}", scope, 1)]
        actions += " or extra" * self.chance(0.15)
        line = self.fill(self.pick(["<P> must {}", "<P> may {}", "<P> may {} repeatedly"]).format(actions), scope, 1)
        if "repeatedly" in line or self.chance(0.2):
            return [line]
        return [line, "otherwise:", *self.block(scope, 0, False)]

    def action(self, name, head=None):
        """With a `head`, it has no parameters, and the caller sees to its being offered."""
        scope, declared, given = ([], "", "") if head else self.parameters()
        scope += [("this", "C")] * bool(head and head.startswith("effect"))
        scope = [*scope, ("me", "P"), ("my.hand", "LC"), ("my.hand", "Z")]
        lines = [self.fill(head or f'action {name}{declared} "Do {{<?>}}":', scope, 1)]
        for _ in range(self.pick([0, 1, 1, 2])):
            item, chosen, several = self.pick(ITEMS), self.name(), self.chance(0.25)
            how = self.pick(["as 2 of", "as 0 to 1 of", "as <N> to 2 of"]) if several else "from"
            form = f"  choose {chosen} {how} <L?>{' where <F/?>' * self.chance(0.3)}"
            lines.append(self.fill(form, scope, 1, item))
            scope += [(chosen, "L" * several + item)] * 2
        if self.chance(0.3):
            lines.append(self.fill('  require <F> "Not with {<?>}"', scope))
        waits = bool(self.actions) and name != "extra" and self.chance(0.2)
        lines += self.block(scope, 1, waits)
        if self.chance(0.3):
            rule = f'rule for_{name} on {name} "No":\n  if <F>:\n    require <F>{" if possible" * self.chance(0.5)}'
            lines.append(self.fill(rule, scope))
        if self.chance(0.2):
            lines += [f"{self.pick(['before', 'after'])} {name}:", *self.block(scope, 0, False)]
        self.actions += [(name + given, waits)] * (not head)
        return lines

    def game(self):
        sight = self.pick(["public", "hidden", "private", "top visible"])
        lines = [HEAD, PER_CARD.format(sight) * self.per_card, SECRETS * self.has_secrets]
        for number in range(2):
            (scope, declared, given), of = self.parameters(), self.pick(list(LEAVES))
            lines.append(f"define d{number}{declared} = {self.value(of, scope, 2)}")
            self.defines.append((f"d{number}{given}", of))
        lines += self.action("extra", 'free action extra "Do {<?>}":')
        for number in range(3):
            lines += self.action(f"a{number}")
            (scope, declared, given), waits = self.parameters(), self.chance(0.6)
            words = self.fill(' "At {<?>}"', scope, 1) * self.chance(0.5)
            lines += [f"phase p{number}{declared}{words}:", *self.block(scope, 2, waits)]
            self.phases.append((f"p{number}{given}", waits))
        if self.chance(0.3):
            lines += self.action("e1", 'effect e1 of Card(red) "Worth {this.value}":')
            lines += self.action("e2", f"effect e2 of {self.pick(['Card', 'Coin', 'Card(value = 1)'])}:")
            self.has_effects = True
        extras = [
            lambda: self.action("aside", 'anytime action aside "Do {<?>}":'),
            lambda: [self.fill('rule eager on pass "No":\n  require <F>', [("me", "P"), ("my.hand", "LC")])],
            lambda: [self.fill("trigger t1 when <F>:", []), *self.block([], 1, True)],
            lambda: ["trigger t2 when deck runs out:", *self.block([], 1, False)],
            lambda: ["trigger t3 when hand runs out:", *self.block([("me", "P")], 1, False)],
            lambda: [f"{self.pick(['before', 'after'])} each turn:", *self.block([], 1, True)],
            lambda: ["phase finish:", *self.block([], 1, True)],
            lambda: [self.fill(f'show <N/Z> on {self.pick(["hand", "deck", "melds", "brow"])} "Figure"', [])],
            lambda: [self.fill('show <F/Z> on discard "Figure"', [], 3)],
            lambda: [self.fill("hint <N>", [("me", "P")])],
            lambda: [self.fill('rule fair on offer "No":\n  require <F>', [("give", "LC"), ("want", "LC")])],
            lambda: ["after accept:", *self.block([("give", "LC"), ("offer.want", "LC"), ("me", "P")], 0, False)],
            lambda: ["if players == 4:\n  teams of 2"],
        ]
        lines += [line for extra in extras if self.chance(0.25) for line in extra()]
        lines += ["phase setup:\n  move Card to deck\n  move Coin to " + self.pick(["purse", "purse", "deck"])]
        lines += ["  shuffle deck\n  deal size from deck to hand\n  move 1 from deck to discard"]
        lines += ["  set leader = seat(2)\n  set trump = red\n  set marked = top(deck)\n  add 2 to trail"]
        lines += ["  set culprit = random(everyone)"] * self.has_secrets
        loop = self.pick(["take turns until round > 6:", "take turns until round > 6:", "repeat until round > 4:"])
        turn = ["  add 1 to round", *(f"  {line}" for line in self.decision([], 1)), *self.block([], 2, True)]
        lines += ["phase main:", f"  {loop}", *(f"  {line}" for line in turn)]
        lines.append(self.fill("goal highest my.score + <N>, then lowest <N>", [("me", "P")], 1))
        return "\n".join(lines) + "\n"


def generated(seed):
    return Writer(seed).game()
