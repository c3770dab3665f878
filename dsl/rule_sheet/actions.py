"""What players can do, the rules that limit it, and what happens by itself."""

from __future__ import annotations

import re

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.ir.rules import Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Choice, Requirement
from cardlang.dsl.rule_sheet.blocks import Item, bold
from cardlang.dsl.rule_sheet.conditions import joined
from cardlang.dsl.rule_sheet.english import MUST, PLAINLY, a, clipped, sentence
from cardlang.dsl.rule_sheet.expressions import Group
from cardlang.dsl.rule_sheet.folding import is_always
from cardlang.dsl.rule_sheet.names import holder_noun, noun_for, zone_name
from cardlang.dsl.rule_sheet.statements import Steps, with_lead_in
from cardlang.dsl.rule_sheet.vocabulary import amount, is_called, is_translated, named, plural, titled

_TRADING = {
    "offer": N_("Offer some of your cards for cards that you name, to one partner or to anyone."),
    "accept": N_("Take an offer that is open to you, and hand over cards that match what it asks for."),
    "withdraw": N_("Take back an offer of yours. It still counts towards your limit."),
}
_TRADED = {"give": N_("the cards that you give"), "want": N_("the cards that you ask for")}


def action_item(steps: Steps, action: Action) -> Item:
    _name_parameters(steps, action)
    text = translated(_TRADING.get(action.name, "")) or steps.description(action.description)
    items = [_choice(steps, step) for step in action.steps if isinstance(step, Choice)]
    required = [
        item for step in action.steps if isinstance(step, Requirement) for item in rule_items(steps, action, step)
    ]
    if required:
        items.append(Item(_("Rule: ") + required[0].text) if len(required) == 1 else Item(_("Rules:"), required))
    effects = steps.describe(action.effect)
    if action.name != "accept" or len(effects) > 1:
        items += effects
    return Item(f"{bold(titled(action.name))}. {text}", items, True)


def rule_items(steps: Steps, action: Action, rule: Requirement) -> list[Item]:
    """The list is empty if, with these settings, the rule can never forbid anything."""
    _name_parameters(steps, action)
    words, condition = steps.words, steps.value(rule.condition)
    guards = [steps.value(guard) for guard in rule.guards]
    if any(is_always(guard, False) for guard in guards) or is_always(condition, True):
        return []
    when = [_guard(steps, guard, len(guards)) for guard in guards if not is_always(guard, True)]
    if is_always(condition, False):
        text = _("this is not allowed")
    elif joined(condition, PLAINLY)[0] == "or" or is_translated():
        text = _("this is allowed only if {fact}", fact=words.clause(condition))
    else:
        text = words.clause(condition, MUST)
    link = _("{a}, and also {b}", a="", b="") if is_translated() else " and "
    text = (_("if {fact}, ", fact=link.join(when)) if when else "") + text + _(", if possible") * rule.if_possible
    return [Item(sentence(text) + (f" (“{words.wording(rule.reason)}”)" if rule.reason else ""))]


def _guard(steps: Steps, guard: Expr, among: int) -> str:
    text = steps.words.clause(guard)
    return f"({text})" if among > 1 and joined(guard, PLAINLY)[0] == "or" else text


def _name_parameters(steps: Steps, action: Action) -> None:
    lists = [param for param in action.params if param.type.inner]
    steps.words.called.update({param: _("the given {things}", things=named(param.name)) for param in lists})
    if action.name in TRADE_ACTIONS:
        steps.words.called.update(
            {param: translated(_TRADED[param.name]) for param in action.params if param.name in _TRADED}
        )


def _choice(steps: Steps, choice: Choice) -> Item:
    words, source = steps.words, choice.source
    if choice.where:
        source = ex.Filter(source, choice.item, choice.where, type=source.type, span=source.span)
    is_noun = not choice.size and choice.var.type.sort in ("card", "pile") and len(choice.var.name) > 1
    group = words.group(steps.value(source), choice.var if is_noun else None)
    if is_translated():
        return _translated_choice(steps, choice, group)
    if not is_noun:
        group = group._replace(noun=noun_for(source.type.item))
    group = group._replace(place=re.sub(r"^(\(?)(in|among) ", r"\1from ", group.place))
    name = words.variable(choice.var)
    alias = "" if name in (f"the {group.noun}", f"that {group.noun}") else f", and call this “{name.strip('“”')}”"
    if not choice.size:
        return Item(sentence(f"Choose {a(group.one())}{alias}"))
    least, most = (words.of(steps.value(end)) for end in choice.size)
    if least == most:
        text = amount(least, group.noun) + group.many().removeprefix(plural(group.noun))
    else:
        text = group.many(f"from {least} to {most}" if not (least + most).isdecimal() else f"{least} to {most}")
    return Item(sentence(f"Choose {text}{alias.replace('this', 'them')}"))


def _translated_choice(steps: Steps, choice: Choice, group: Group) -> Item:
    words, name = steps.words, steps.words.variable(choice.var)
    place, group = group.place, group._replace(place="")
    if choice.size:
        least, most = (words.of(steps.value(end)) for end in choice.size)
        number = least if least == most else _("{least} to {most}", least=least, most=most)
        is_plain = (least + most).isdecimal()
        text = group.counted((number if is_plain else _("a number")) + group.measure)
        text = text if is_plain else _("{some} (as many as {number})", some=text, number=number)
    else:
        text = group.one("a")
    if choice.size or not is_called(name, group.noun):
        text = _("{things}, called “{name}” below", things=text, name=name.strip("“”"))
    template = _("Choose {things} {place}") if place else _("Choose {things}")
    return Item(sentence(template.format(things=text, place=place)))


def trigger_item(steps: Steps, trigger: Trigger) -> Item:
    if trigger.zone:
        zone = trigger.zone
        if zone.per == "player":
            when = _("the last card leaves your {zone}", zone=zone_name(zone))
        elif zone.per:
            when = _("the last card leaves a {holder}'s {zone}", holder=holder_noun(zone), zone=zone_name(zone))
        else:
            when = _("the last card leaves the {zone}", zone=zone_name(zone))
    else:
        assert trigger.condition
        condition = steps.value(trigger.condition)
        when = _("play begins") if is_always(condition, True) else steps.words.clause(condition)
    title = clipped(trigger.description).rstrip(".") if trigger.description else titled(trigger.name)
    return with_lead_in(_("{title}. As soon as {fact}", title=bold(title), fact=when), steps.describe(trigger.routine))
