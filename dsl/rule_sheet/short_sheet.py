"""The sheet to teach from: the author's own words first, and generated wording only where those are lacking."""

from __future__ import annotations

import re

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.ir.presentation import Filled, spelt_out
from cardlang.dsl.ir.rules import Setting, Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Requirement
from cardlang.dsl.load import players_in_words
from cardlang.dsl.rule_sheet import diff
from cardlang.dsl.rule_sheet.blocks import Block, Heading, Item, Items, bold, section
from cardlang.dsl.rule_sheet.diff import Edition
from cardlang.dsl.rule_sheet.language.english import is_refusal
from cardlang.dsl.rule_sheet.language.text import clipped, sentence, series
from cardlang.dsl.rule_sheet.language.vocabulary import book, titled, written
from cardlang.dsl.rule_sheet.phrases.folding import size
from cardlang.dsl.rule_sheet.sections import actions, brief_components, glossary, passages
from cardlang.dsl.rule_sheet.sections.card_texts import card_texts
from cardlang.dsl.rule_sheet.sections.contents import contents, values_of
from cardlang.dsl.rule_sheet.steps.brief_steps import BriefSteps
from cardlang.dsl.values import lower_first

_MOST_DRAFTS = 4
_LONGEST_PAGE = 4000
_PLAIN_CONDITION = 8  # nodes


def short_sheet(edition: Edition) -> list[Block]:
    """A step that changes a track is needed only if the sheet reads that track, which each draft shows better."""
    needed: set[Track | Var | Zone] = set()
    for _draft in range(_MOST_DRAFTS):
        steps = BriefSteps(edition.rules, needed)
        blocks = _draft_of(steps, edition)
        if steps.read <= needed:
            return blocks
        needed = needed | steps.read
    return _draft_of(BriefSteps(edition.rules, None), edition)


def _draft_of(steps: BriefSteps, edition: Edition) -> list[Block]:
    rules = steps.rules
    steps.names_parts = bool(edition.base)
    blocks: list[Block] = []

    def add(heading: str, *content: Block) -> None:
        blocks.extend([*section(heading, content), *passages.separate_phases(steps)])

    add(_("Setting up"), *passages.phase(steps, rules.phases["setup"]))
    play = passages.phase(steps, rules.phases["main"])
    options = " ".join(_setting(one).text for one in rules.settings if one.value is True and steps.is_guided)
    add(_("How play goes"), passages.direction(steps), *play, options, *passages.conventions(steps))
    add(_("What players can do"), Items(_moves(steps)), passages.if_possible(steps))
    add(_("Trading"), *(passages.trading(steps) if steps.trades else []))
    add(_("What the cards do"), *card_texts(steps))
    outright = _outright_endings(steps)
    events, endings = passages.triggers(
        steps, [one for one in steps.triggers if one not in outright], in_full=not steps.is_guided
    )
    add(_("What happens by itself"), Items(events))
    steps.note(trigger.condition for trigger in steps.triggers if trigger.condition and trigger not in outright)
    for result in dict.fromkeys(outright.values()):
        causes = [Item(sentence(clipped(one.description or ""))) for one in outright if outright[one] == result]
        endings.append(Item(_("{result}, as soon as:", result=result.rstrip(".。")), causes))
    steps.note(steps.value(one.value) for one in rules.goal)
    finish = passages.phase(steps, rules.phases["finish"])
    add(_("How it ends"), Items(endings), *finish, *passages.goal(steps))
    changes = _changes(steps, edition)
    add(_("Terms"), Items(glossary.glossary(steps.words, trusting=steps.is_guided)))
    return [
        Heading(1, passages.title(rules)),
        _lead(edition),
        *section(_("The game in brief"), _introduction(edition)),
        *changes,
        *section(_("What you need"), brief_components.components(steps)),
        *blocks,
        *section(_("Numbers"), [Items([_setting(one) for one in _unsaid_settings(steps)])]),
    ]


def _lead(edition: Edition) -> str:
    rules, counts = edition.rules, diff.player_counts(edition)
    text = _("For {players}.", players=players_in_words(counts))
    if len(counts) > 1:
        text += " " + _("The numbers on this sheet are for {count}.", count=rules.players)
    if minutes := rules.presentation.minutes:
        least, most = minutes
        length = str(least) if least == most else _("{least} to {most}", least=least, most=most)
        text += " " + _("A game takes about {length} minutes.", length=length)
    return f"{text} {passages.teams(rules)}"


def _introduction(edition: Edition) -> list[Block]:
    rules, base = edition.rules, edition.base or edition
    pages = [
        (f"{bold(sentence(clipped(spelt_out(page.title, book()))))} " if page.title else "")
        + clipped(spelt_out(page.text, book()), _LONGEST_PAGE)
        for page in rules.presentation.guide
    ]
    files = base.merged.files if pages else edition.merged.files
    return [*passages.abouts(edition.merged, files), *pages]


def _changes(steps: BriefSteps, edition: Edition) -> list[Block]:
    """Whatever the guide and the descriptions may not know of is given step by step."""
    if not (edition.base and steps.is_guided):
        return []
    steps.needed, steps.inline = None, False
    if not (changes := diff.house_rules(edition.base, edition, steps)):
        return []
    lead = _("Where the rest of this sheet says otherwise, these changes count.")
    return [*section(_("What is different in this game"), [lead, *changes]), *passages.separate_phases(steps)]


def _outright_endings(steps: BriefSteps) -> dict[Trigger, str]:
    """The triggers that only end the game, whose descriptions can stand for their conditions, with what each does."""
    found = {}
    for trigger in steps.triggers:
        body = [step for step in steps.body(trigger.routine) if not isinstance(step, st.Say)]
        if steps.is_summed_up(trigger.routine) and len(body) == 1 and isinstance(body[0], st.Wins | st.EndGame):
            found[trigger] = steps.spell_out(trigger.routine)[-1].text
    return found


def _moves(steps: BriefSteps) -> list[Item]:
    moves = []
    for action in passages.offered(steps):
        if action.name in TRADE_ACTIONS:
            if not steps.trades and (limits := _limits(steps, action)):
                moves.append(Item(f"{actions.heading(steps, action)} {limits}"))
        elif not action.cards and action not in steps.pauses:
            moves.append(_move(steps, action))
    steps.note(value for rule in steps.rules.on_pass for value in (rule.condition, *rule.guards))
    return moves + actions.pass_items(steps)


def _move(steps: BriefSteps, action: Action) -> Item:
    heading = actions.heading(steps, action) + (" " + _("Anyone may do this at any time.")) * action.anytime
    if steps.is_summed_up(action.effect):
        return Item(f"{heading} {_limits(steps, action)}", steps.describe(action.effect))
    steps.note(steps.value(value) for step in action.steps for value in values_of(step))
    return actions.action_item(steps, action)._replace(text=heading)


def _limits(steps: BriefSteps, action: Action) -> str:
    """A reason that states a rule is given as it is. One that only refuses a move becomes a condition."""
    worded, refusals = dict[str, None](), dict[str, None]()
    for rule in (step for step in action.steps if isinstance(step, Requirement)):
        if not actions.can_forbid(steps, rule):
            continue
        if not rule.reason or (not rule.rule and _reads_plainly(steps, rule)):
            steps.note(map(steps.value, values_of(rule)))
            worded[actions.requirement(steps, action, rule)] = None
            continue
        reason = steps.description(rule.reason).rstrip(".。")
        if is_refusal(" ".join(part for part in rule.reason.parts if isinstance(part, str))) and not rule.if_possible:
            refusals[re.sub(r"\bthat$", "it", lower_first(reason))] = None
        else:
            worded[sentence(reason + _(", if possible") * rule.if_possible)] = None
    refused = _("Not allowed if {fact}.", fact=series([*refusals], "or")) if refusals else ""
    return " ".join([*worded, refused]).strip()


def _reads_plainly(steps: BriefSteps, rule: Requirement) -> bool:
    """Whether the condition says more than its reason, which may only be a refusal such as `You have too few`."""
    condition = steps.value(rule.condition)
    if rule.guards or size(condition) > _PLAIN_CONDITION:
        return False
    return not any(
        (isinstance(part, ex.TrackOf) and steps.is_bookkeeping(part.track))
        or (isinstance(part, ex.Call) and not part.define.description)
        or isinstance(part, ex.Map)
        for part in condition.walk()
    )


def _unsaid_settings(steps: BriefSteps) -> list[Setting]:
    """The settings that a description may rest on, and whose values the sheet has not shown."""
    if not steps.is_guided:
        return []
    rules, loop = steps.rules, steps.last_loop
    filled = [part for page in rules.presentation.guide for part in page.text if isinstance(part, Filled)]
    ending = [part for part in loop.condition.walk() if isinstance(part, ex.Const)] if loop else []
    said = {part.span.text for part in [*steps.shown, *ending]} | {part.span.text for part in filled}
    explained = [term.body.span.text for term in steps.words.terms if term.body and glossary.meaning(term)]
    said |= set(re.findall(r"\w+", " ".join(explained)))
    # A setting's value is a constant by now, whose source still has its name.
    sources = {value.span.text for value in contents(rules).values if isinstance(value, ex.Const)}
    used = {name for source in sources for name in re.findall(r"\w+", source)}
    return [
        one
        for one in rules.settings
        if one.value is not True and one.value not in (0, None) and one.name in used and one.name not in said
    ]


def _setting(setting: Setting) -> Item:
    text = clipped(setting.description or titled(setting.name))
    return Item(sentence(text if setting.value is True else f"{text}: {bold(written(setting.value))}"))
