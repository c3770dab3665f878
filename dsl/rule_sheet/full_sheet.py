"""The whole rule sheet, section by section."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.expressions import Const
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Requirement, Routine
from cardlang.dsl.loading.files import literal_text
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet import components, glossary
from cardlang.dsl.rule_sheet.actions import action_item, pass_items, trigger_item
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Heading, Item, Items, bold, section
from cardlang.dsl.rule_sheet.english import clipped, sentence
from cardlang.dsl.rule_sheet.statements import Steps
from cardlang.dsl.rule_sheet.vocabulary import book, named, possessive, series, titled, written
from cardlang.dsl.syntax import declarations as d

_TRADING = N_(
    "Traders act in any order. Everyone sees the cards in an offer, and it lapses if they are no longer there to give. "
    "Unless a rule forbids it, one side of an offer may be empty."
)
_PASSING = N_(
    "Turn down the offers to you. A new offer to you, or any deal, brings you back. Trading ends when all have passed."
)
_IF_POSSIBLE = N_("A rule that says “if possible” is waived when no move could meet it.")
_ANYTIME = N_("Whenever the game is waiting for someone, any player may do these:")
_EFFECTS = N_(
    "To carry out a card's effect, go through each of these that fits the card, in this order. "
    "Skip one that leaves you no legal choice."
)
_OUT = N_("A player who is out of the game takes no turns, makes no moves and is dealt no cards, but keeps their seat.")
_SECRETLY = N_(
    "When players move secretly, nobody else learns who was asked or what they chose. "
    "What comes of it in plain view is seen by all, but not who did it."
)
_BY_THEMSELVES = N_("These happen by themselves:")


def sheet(steps: Steps, merged: MergedGame) -> list[Block]:
    rules, words = steps.rules, steps.words
    actions = [action for action in rules.actions.values() if action in steps.actions]
    ending = _ending_routines(steps)
    last = [trigger for trigger in steps.triggers if trigger.routine in ending]
    asked = [action for action in actions if not (action.anytime or action.cards or action.name in TRADE_ACTIONS)]
    players = _n(rules.players, "{n} player", "{n} players")
    blocks: list[Block] = [Heading(1, title(rules)), _("The rules for {players}.", players=players)]

    def add(heading: str, *content: Block) -> None:
        blocks.extend([*section(heading, content), *_separate_phases(steps)])

    add(_("The aim"), *abouts(merged), *goal(steps), teams(rules))
    add(_("The cards"), *components.cards(rules))
    add(_("The table"), *components.table(words))
    add(_("Setting up"), *_phase(steps, rules.phases["setup"]))
    add(_("How play goes"), _direction(steps), *_phase(steps, rules.phases["main"]), *_conventions(steps))
    waivable = any(isinstance(step, Requirement) and step.if_possible for action in actions for step in action.steps)
    add(
        _("What players can do"),
        Items([action_item(steps, action) for action in asked] + pass_items(steps)),
        translated(_IF_POSSIBLE) * waivable,
    )
    effects = [action_item(steps, action) for action in actions if action.cards]
    add(_("What the cards do"), translated(_EFFECTS) * bool(effects), Items(effects))
    add(_("Trading"), *_trading(steps, actions))
    anytime = [action_item(steps, action) for action in actions if action.anytime]
    others = [trigger_item(steps, trigger) for trigger in steps.triggers if trigger.routine not in ending]
    add(
        _("At any time"),
        translated(_ANYTIME) * bool(anytime),
        Items(anytime),
        translated(_BY_THEMSELVES) * bool(others),
        Items(others),
    )
    add(_("How it ends"), Items([*_endings(steps, ending, actions), *(trigger_item(steps, t) for t in last)]))
    add(_("Scoring"), *_phase(steps, rules.phases["finish"]), *goal(steps))
    blocks += section(_("Terms"), [Items(glossary.glossary(words))])
    rows = [[clipped(s.description or titled(s.name)), written(s.value), clipped(s.name)] for s in rules.settings]
    return blocks + section(
        _("Settings in force"), [Grid([_("Setting"), _("Value"), _("Name for --set")], rows)] if rows else []
    )


def title(rules: Rules) -> str:
    return clipped(rules.title) + (
        _(", with {variants}", variants=series([clipped(name) for name in rules.variants])) if rules.variants else ""
    )


def abouts(merged: MergedGame, skip: int = 0) -> list[str]:
    """The `about` texts of the game and then of its variants, without the first `skip` files."""
    return [
        (f"{bold(clipped(book().text(literal_text(file.header.title))))}: " if file.base else "")
        + clipped(book().text(merged.text(item.text)))
        for file in merged.files[skip:]
        for item in file.items
        if isinstance(item, d.About) and not isinstance(file.header, d.LibraryHeader)
    ]


def goal(steps: Steps) -> list[str]:
    rules = steps.rules
    criteria = [(one.highest, steps.value(one.value)) for one in rules.goal]
    measures = [
        (_("highest") if high else _("lowest"), steps.words.of(v)) for high, v in criteria if not isinstance(v, Const)
    ]
    if not measures:
        return [_("If the game ends without naming a winner, all share the win.")]
    (way, score), *ties = measures
    lines = [
        sentence(_("Your result is {score}", score=score)),
        _("The team with the {way} total wins.", way=way) if rules.teams else _("The {way} wins.", way=way),
    ]
    if score == possessive("you", named("score")):
        lines = [
            _("The team with the {way} total score wins.", way=way)
            if rules.teams
            else _("The {way} score wins.", way=way)
        ]
    lines += [
        sentence(_("A tie goes to the {way} of this: {measure}", way=way, measure=measure)) for way, measure in ties
    ]
    return [" ".join([*lines, _("Those who are still level share the win.") if ties else _("A tie shares the win.")])]


def teams(rules: Rules) -> str:
    if not rules.teams:
        return ""
    seats = [[str(seat + 1) for seat, own in enumerate(rules.teams) if own == team] for team in sorted({*rules.teams})]
    return _(
        "Partners add their scores and win together. The teams are seats {seats}.", seats="; ".join(map(series, seats))
    )


def _direction(steps: Steps) -> str:
    is_set = any(isinstance(step, st.SetActive) for routine in list(steps.bodies) for step in steps.statements(routine))
    first = _("Until the rules name another, it is") if is_set else _("At first it is")
    return _(
        "The active player is the one whose turn it is. {first} the player in seat 1. Play goes to the left.",
        first=first,
    )


def _conventions(steps: Steps) -> list[str]:
    """Says once what it means to be out and to move secretly, in a game where that can happen."""
    lines = [step for routine in list(steps.bodies) for step in steps.statements(routine)]
    return [
        translated(_OUT) * any(isinstance(step, st.Eliminate) and step.is_out for step in lines),
        translated(_SECRETLY) * any(isinstance(step, st.Decision) and step.is_secret for step in lines),
    ]


def _phase(steps: Steps, routine: Routine) -> list[Block]:
    items = steps.describe(routine)
    if len(items) == 1:
        return [steps.description(routine.description), items[0].text, Items(items[0].under, items[0].numbered)]
    return [steps.description(routine.description), Items(items, numbered=True)]


def _trading(steps: Steps, actions: list[Action]) -> list[Block]:
    moves = [action_item(steps, action) for action in actions if action.name in TRADE_ACTIONS]
    return (
        [translated(_TRADING), Items([*moves, Item(f"{bold(titled('pass'))}. {translated(_PASSING)}")])]
        if moves
        else []
    )


def _ending_routines(steps: Steps) -> set[Routine]:
    """The routines that can end the game, themselves or by a phase that they run."""
    callers: dict[Routine, list[Routine]] = {}
    pending = []
    for routine in list(steps.bodies):
        for step in steps.statements(routine):
            if isinstance(step, st.Do):
                callers.setdefault(step.routine, []).append(routine)
            elif Effect.ENDS_GAME in effect_of(step):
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
    loop = body[-1] if body and isinstance(body[-1], st.TakeTurns | st.RepeatUntil) else None
    if loop and not isinstance(loop.condition, Const):
        between_turns = _("The game ends if, between turns, {fact}")
        template = between_turns if isinstance(loop, st.TakeTurns) else _("The game ends if, between rounds, {fact}")
        items.append(Item(sentence(template.format(fact=steps.words.clause(loop.condition)))))
    elif not loop or any(isinstance(step, st.Stop) for step in st.walk(loop.body)):
        items.append(
            Item(_("The game ends when all the steps under {section} are done.", section=bold(_("How play goes"))))
        )
    ways = [_("where {section} says so", section=bold(_("How play goes")))] * bool(
        {main, *steps.rules.before_turn, *steps.rules.after_turn} & ending
    )
    ways += [
        _("by the effect of {card}", card=steps.words.any_of(action.cards))
        if action.cards
        else _("when a player chooses to {action}", action=bold(named(action.name)))
        for action in actions
        if action.effect in ending
    ]
    return items + [Item(_("It can end {way}.", way=way)) for way in ways]


def _separate_phases(steps: Steps) -> list[Block]:
    """A subsection for each phase that has been referred to by name but not yet described."""
    blocks: list[Block] = []
    while pending := [routine for routine, is_described in steps.separate.items() if not is_described]:
        for routine in pending:
            steps.separate[routine] = True
            describe = _phase(steps, routine) if steps.body(routine) else [steps.description(routine.description)]
            blocks += section(steps.title(routine), describe, level=3)
    return blocks


def phase_item(steps: Steps, routine: Routine) -> Item:
    text = f"{bold(steps.title(routine))}. {steps.description(routine.description)}"
    return Item(text, steps.describe(routine) or [Item(_("Nothing happens."))], True)
