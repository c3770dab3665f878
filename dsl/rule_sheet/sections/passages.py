"""The passages that the short sheet and the full one share."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.expressions import Const
from cardlang.dsl.ir.rules import Rules, Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Requirement, Routine
from cardlang.dsl.loading.files import File, literal_text
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block, Item, Items, bold, section
from cardlang.dsl.rule_sheet.language.text import clipped, sentence, series
from cardlang.dsl.rule_sheet.language.vocabulary import book, grammar, named, possessive, titled
from cardlang.dsl.rule_sheet.phrases.folding import builtin_of
from cardlang.dsl.rule_sheet.phrases.names import track_name, zone_name
from cardlang.dsl.rule_sheet.sections.actions import action_item, trigger_item
from cardlang.dsl.rule_sheet.sections.contents import contents
from cardlang.dsl.rule_sheet.steps.statements import Steps
from cardlang.dsl.syntax import declarations as d

_TRADING = N_(
    "Traders act in any order. Everyone sees the cards in an offer, and it lapses if they are no longer there to give. "
    "Unless a rule forbids it, one side of an offer may be empty."
)
_PASSING = N_(
    "Turn down the offers to you. A new offer to you, or any deal, brings you back. Trading ends when all have passed."
)
EFFECTS = N_(
    "To carry out a card's effect, go through each of these that fits the card, in this order. "
    "Skip one that leaves you no legal choice."
)
_OUT = N_("A player who is out of the game takes no turns, makes no moves and is dealt no cards, but keeps their seat.")
_SECRETLY = N_(
    "When players move secretly, nobody else learns who was asked or what they chose. "
    "What comes of it in plain view is seen by all, but not who did it."
)


def offered(steps: Steps) -> list[Action]:
    """The actions and effects that can come up with these settings, in the order written."""
    return [action for action in steps.rules.actions.values() if action in steps.actions]


def if_possible(steps: Steps) -> str:
    rules = [step for action in steps.actions for step in action.steps if isinstance(step, Requirement)]
    return _("A rule that says “if possible” is waived when no move could meet it.") * any(r.if_possible for r in rules)


def triggers(steps: Steps, wanted: list[Trigger], *, in_full: bool = True) -> tuple[list[Item], list[Item]]:
    """What happens by itself in play, and all the ways in which the game ends."""
    ending = _ending_routines(steps)
    events = [trigger_item(steps, trigger) for trigger in wanted if trigger.routine not in ending]
    last = [trigger_item(steps, trigger) for trigger in wanted if trigger.routine in ending]
    return events, [*_last_round(steps), *(_other_endings(steps, ending) if in_full else []), *last]


def title(rules: Rules) -> str:
    return clipped(rules.title) + (
        _(", with {variants}", variants=series([clipped(name) for name in rules.variants])) if rules.variants else ""
    )


def abouts(merged: MergedGame, files: list[File]) -> list[str]:
    """The `about` texts of these files. That of a variant comes after its title."""
    return [
        (f"{bold(clipped(book().text(literal_text(file.header.title))))}: " if file.base else "")
        + clipped(book().text(merged.text(item.text)))
        for file in files
        for item in file.items
        if isinstance(item, d.About) and not isinstance(file.header, d.LibraryHeader)
    ]


def goal(steps: Steps) -> list[str]:
    rules = steps.rules
    criteria = [(one.highest, value) for one in rules.goal if not isinstance(value := steps.value(one.value), Const)]
    if not criteria:
        return [_("If the game ends without naming a winner, all share the win.")]
    (is_high, value), *ties = criteria
    way, score = _("highest") if is_high else _("lowest"), steps.words.of(value)
    result = sentence(_("Your result is {score}", score=score))
    if rules.players == 1 or len({*(rules.teams or ())}) == 1:
        return [result]
    if score.lower() == possessive(_("you"), named("score")).lower():
        template = _("The team with the {way} total score wins.") if rules.teams else _("The {way} score wins.")
        lines = [template.format(way=way)]
    elif rules.teams:
        lines = [result, _("The team with the {way} total wins.", way=way)]
    elif best := _best(value, is_high=is_high):
        lines = [_("The player with {best} wins.", best=best)]
    else:
        lines = [result, _("The {way} wins.", way=way)]
    for is_high, value in ties:
        if not rules.teams and (best := _best(value, is_high=is_high)):
            lines.append(_("A tie goes to the player with {best}.", best=best))
        else:
            way, measure = _("highest") if is_high else _("lowest"), steps.words.of(value)
            lines.append(sentence(_("A tie goes to the {way} of this: {measure}", way=way, measure=measure)))
    return [" ".join([*lines, _("Those who are still level share the win.") if ties else _("A tie shares the win.")])]


def _best(value: ex.Expr, *, is_high: bool) -> str:
    """`the most coins`, if the value is one of a player's own tracks or the size of one of their piles."""
    most = _("the most {things}") if is_high else _("the fewest {things}")
    match value:
        case ex.TrackOf(track, ex.Read()):
            if grammar().is_plural(name := track_name(track)):
                return most.format(things=name)
            return (_("the highest {thing}") if is_high else _("the lowest {thing}")).format(thing=name)
        case ex.Apply(builtins.COUNT, [ex.CardsIn(ex.PileOf(zone, ex.Read()))]):
            name = zone_name(zone)
            return most.format(things=name if grammar().is_plural(name) else _("cards in their {pile}", pile=name))
    return ""


def teams(rules: Rules) -> str:
    if not rules.teams:
        return ""
    if len({*rules.teams}) == 1:
        return _("All the players are one team.")
    seats = [[str(seat + 1) for seat, own in enumerate(rules.teams) if own == team] for team in sorted({*rules.teams})]
    return _(
        "Partners add their scores and win together. The teams are seats {seats}.", seats="; ".join(map(series, seats))
    )


def direction(steps: Steps) -> str:
    if steps.rules.players == 1:
        return _("You are the active player.")
    lines = [step for routine in list(steps.bodies) for step in steps.statements(routine)]
    if not any(isinstance(step, st.TakeTurns) for step in lines) and not any(
        builtin_of(value) is operators.ACTIVE for value in contents(steps.rules).values
    ):
        return ""
    text = _("The active player is the one whose turn it is. Play goes to the left.")
    setup = [routine for routine in steps.bodies if routine.name == "setup"]
    if any(isinstance(step, st.SetActive) for routine in setup for step in steps.body(routine)):
        return text
    is_set = any(isinstance(step, st.SetActive) for step in lines)
    first = (
        _("Unless the rules name another, the player in seat 1 starts.")
        if is_set
        else _("The player in seat 1 starts.")
    )
    return f"{text} {first}"


def conventions(steps: Steps) -> list[str]:
    """Says once what it means to be out and to move secretly, in a game where that can happen."""
    lines = [step for routine in list(steps.bodies) for step in steps.statements(routine)]
    return [
        translated(_OUT) * any(isinstance(step, st.Eliminate) and step.is_out for step in lines),
        translated(_SECRETLY) * any(isinstance(step, st.Decision) and step.is_secret for step in lines),
    ]


def phase(steps: Steps, routine: Routine) -> list[Block]:
    items = steps.describe(routine)
    if len(items) == 1:
        return [steps.description(routine.description), items[0].text, Items(items[0].under, items[0].numbered)]
    return [steps.description(routine.description), Items(items, numbered=True)]


def trading(steps: Steps) -> list[Block]:
    moves = [action_item(steps, action) for action in offered(steps) if action.name in TRADE_ACTIONS]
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


def _last_round(steps: Steps) -> list[Item]:
    loop, items = steps.last_loop, []
    is_spelt_out = not steps.is_summed_up(steps.rules.phases["main"])
    if is_spelt_out and (not loop or any(isinstance(step, st.Stop) for step in st.walk(loop.body))):
        text = _("The game ends when all the steps under {section} are done.", section=bold(_("How play goes")))
        items.append(Item(text))
    if not loop or isinstance(loop.condition, Const):
        return items
    between_turns = _("The game ends after a turn, once {fact}")
    template = between_turns if isinstance(loop, st.TakeTurns) else _("The game ends after a round, once {fact}")
    return [Item(sentence(template.format(fact=steps.words.clause(loop.condition)))), *items]


def _other_endings(steps: Steps, ending: set[Routine]) -> list[Item]:
    main = steps.rules.phases["main"]
    ways = [_("where {section} says so", section=bold(_("How play goes")))] * bool(
        {main, *steps.rules.before_turn, *steps.rules.after_turn} & ending
    )
    ways += [
        _("by the effect of {card}", card=steps.words.any_of(action.cards))
        if action.cards
        else _("when a player chooses to {action}", action=bold(named(action.name)))
        for action in offered(steps)
        if action.effect in ending
    ]
    return [Item(_("It can end {way}.", way=way)) for way in ways]


def separate_phases(steps: Steps) -> list[Block]:
    """A subsection for each phase that has been referred to by name but not yet described."""
    blocks: list[Block] = []
    while pending := [routine for routine, is_described in steps.separate.items() if not is_described]:
        for routine in pending:
            steps.separate[routine] = True
            describe = phase(steps, routine) if steps.body(routine) else [steps.description(routine.description)]
            blocks += section(steps.title(routine), describe, level=3)
    return blocks


def phase_item(steps: Steps, routine: Routine) -> Item:
    text = f"{bold(steps.title(routine))}. {steps.description(routine.description)}"
    return Item(text, steps.spell_out(routine) or [Item(_("Nothing happens."))], True)
