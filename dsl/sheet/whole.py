"""The whole rule sheet, section by section."""

from __future__ import annotations

from cardlang.dsl import declarations as d
from cardlang.dsl.changes import Design
from cardlang.dsl.check.statements import TRADE_ACTIONS
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.files import fixed_text
from cardlang.dsl.rules import Action, Requirement, Routine, Rules
from cardlang.dsl.sheet import equipment, terms
from cardlang.dsl.sheet.conditions import clause
from cardlang.dsl.sheet.english import clipped, named, sentence, series, titled, written
from cardlang.dsl.sheet.moves import action_item, trigger_item
from cardlang.dsl.sheet.page import Block, Grid, Heading, Item, Items, bold, section
from cardlang.dsl.sheet.steps import Steps

_TRADING = (
    "Traders act in any order. Everyone sees the cards in an offer, and it lapses if they are no longer there to give. "
    "Unless a rule forbids it, one side of an offer may be empty."
)
_PASSING = (
    "Turn down the offers to you. A new offer to you, or any deal, brings you back. Trading ends when all have passed."
)
_IF_POSSIBLE = "A rule that says “if possible” is waived when no move could meet it."
_ANYTIME = "Whenever the game is waiting for someone, any player may do these:"
_BY_THEMSELVES = "These happen by themselves:"


def sheet(steps: Steps, design: Design) -> list[Block]:
    rules, words = steps.rules, steps.words
    actions = [action for action in rules.actions.values() if action in steps.actions]
    ending = _ending_routines(steps)
    last = [trigger for trigger in steps.triggers if trigger.routine in ending]
    asked = [action for action in actions if not action.anytime and action.name not in TRADE_ACTIONS]
    blocks: list[Block] = [Heading(1, title(rules)), f"The rules for {counted(rules.players, 'player')}."]

    def add(heading: str, *content: Block) -> None:
        blocks.extend([*section(heading, content), *_apart(steps)])

    add("The aim", *abouts(design), *goal(steps), teams(rules))
    add("The cards", *equipment.cards(rules))
    add("The table", *equipment.table(words))
    add("Setting up", *_phase(steps, rules.phases["setup"]))
    add("How play goes", _direction(steps), *_phase(steps, rules.phases["main"]))
    waivable = any(isinstance(step, Requirement) and step.if_possible for action in actions for step in action.steps)
    add("What players can do", Items([action_item(steps, action) for action in asked]), _IF_POSSIBLE * waivable)
    add("Trading", *_trading(steps, actions))
    anytime = [action_item(steps, action) for action in actions if action.anytime]
    others = [trigger_item(steps, trigger) for trigger in steps.triggers if trigger.routine not in ending]
    add("At any time", _ANYTIME * bool(anytime), Items(anytime), _BY_THEMSELVES * bool(others), Items(others))
    add("How it ends", Items([*_endings(steps, ending, actions), *(trigger_item(steps, t) for t in last)]))
    add("Scoring", *_phase(steps, rules.phases["finish"]), *goal(steps))
    blocks += section("Terms", [Items(terms.glossary(words))])
    rows = [[clipped(s.description or titled(s.name)), written(s.value), clipped(s.name)] for s in rules.settings]
    return blocks + section("Settings in force", [Grid(["Setting", "Value", "Name for --set"], rows)] if rows else [])


def title(rules: Rules) -> str:
    return clipped(rules.title) + (
        f", with {series([clipped(name) for name in rules.variants])}" if rules.variants else ""
    )


def abouts(design: Design, skip: int = 0) -> list[str]:
    """Each variant's introduction follows the game's."""
    return [
        (f"{bold(clipped(fixed_text(file.header.title)))}: " if file.base else "") + clipped(design.text(item.text))
        for file in design.files[skip:]
        for item in file.items
        if isinstance(item, d.About) and not isinstance(file.header, d.LibraryHeader)
    ]


def goal(steps: Steps) -> list[str]:
    rules = steps.rules
    criteria = [(one.highest, steps.value(one.value)) for one in rules.goal]
    measures = [("highest" if high else "lowest", steps.words.of(v)) for high, v in criteria if v.op != "const"]
    if not measures:
        return ["If the game ends without naming a winner, all share the win."]
    who = "team with the {} total" if rules.teams else "{}"
    (way, score), *ties = measures
    lines = [sentence(f"Your result is {score}"), f"The {who.format(way)} wins."]
    if score == "your score":
        lines = [f"The {who.format(way)} score wins."]
    lines += [sentence(f"A tie goes to the {way} of this: {measure}") for way, measure in ties]
    return [" ".join([*lines, "Those who are still level share the win." if ties else "A tie shares the win."])]


def teams(rules: Rules) -> str:
    if not rules.teams:
        return ""
    seats = [[str(seat + 1) for seat, own in enumerate(rules.teams) if own == team] for team in sorted({*rules.teams})]
    return f"Partners add their scores and win together. The teams are seats {'; '.join(map(series, seats))}."


def _direction(steps: Steps) -> str:
    is_set = any(step.op == "set_active" for routine in list(steps.bodies) for step in steps.statements(routine))
    first = "Until the rules name another, it is" if is_set else "At first it is"
    return f"The active player is the one whose turn it is. {first} the player in seat 1. Play goes to the left."


def _phase(steps: Steps, routine: Routine) -> list[Block]:
    items = steps.told(routine)
    if len(items) == 1:
        return [steps.description(routine.description), items[0].text, Items(items[0].under, items[0].numbered)]
    return [steps.description(routine.description), Items(items, numbered=True)]


def _trading(steps: Steps, actions: list[Action]) -> list[Block]:
    moves = [action_item(steps, action) for action in actions if action.name in TRADE_ACTIONS]
    return [_TRADING, Items([*moves, Item(f"{bold('Pass')}. {_PASSING}")])] if moves else []


def _ending_routines(steps: Steps) -> set[Routine]:
    """Those that can end the game, themselves or by a phase that they run."""
    callers: dict[Routine, list[Routine]] = {}
    pending = []
    for routine in list(steps.bodies):
        for step in steps.statements(routine):
            if step.op == "do":
                callers.setdefault(step.data, []).append(routine)
            elif step.op in ("end game", "wins"):
                pending.append(routine)
    found: set[Routine] = set()
    while pending:
        if (routine := pending.pop()) not in found:
            found.add(routine)
            pending += callers.get(routine, [])
    return found


def _endings(steps: Steps, ending: set[Routine], actions: list[Action]) -> list[Item]:
    main = steps.rules.phases["main"]
    body, items = steps.body(main), []
    loop = body[-1] if body and body[-1].op in ("take_turns", "until") else None
    if loop and loop.args[0].op != "const":
        unit = "turn" if loop.op == "take_turns" else "round"
        items.append(Item(sentence(f"The game ends if, between {unit}s, {clause(steps.words, loop.args[0])}")))
    elif not loop or any(step.op == "stop" for step in loop.walk()):
        items.append(Item(f"The game ends when all the steps under {bold('How play goes')} are done."))
    ways = [f"where {bold('How play goes')} says so"] * bool(
        {main, *steps.rules.before_turn, *steps.rules.after_turn} & ending
    )
    ways += [f"when a player chooses to {bold(named(action.name))}" for action in actions if action.effect in ending]
    return items + [Item(f"It can end {way}.") for way in ways]


def _apart(steps: Steps) -> list[Block]:
    """Phases that were only named, each told once, under the section that first named it."""
    blocks: list[Block] = []
    while pending := [routine for routine, is_told in steps.apart.items() if not is_told]:
        for routine in pending:
            steps.apart[routine] = True
            told = _phase(steps, routine) if steps.body(routine) else [steps.description(routine.description)]
            blocks += section(steps.title(routine), told, level=3)
    return blocks


def phase_item(steps: Steps, routine: Routine) -> Item:
    text = f"{bold(steps.title(routine))}. {steps.description(routine.description)}"
    return Item(text, steps.told(routine) or [Item("Nothing happens.")], True)
