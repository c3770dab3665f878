"""What players can do, the rules that limit it, and what happens by itself."""

from __future__ import annotations

import re

from cardlang.dsl.check.statements import TRADE_ACTIONS
from cardlang.dsl.rules import Action, Choice, Expr, Requirement, Trigger
from cardlang.dsl.sheet.conditions import clause, joined
from cardlang.dsl.sheet.english import MUST, PLAINLY, a, amount, clipped, named, plural, sentence, titled
from cardlang.dsl.sheet.names import card_name, noun_for, zone_name
from cardlang.dsl.sheet.page import Item, bold
from cardlang.dsl.sheet.steps import Steps, led

_TRADING = {
    "offer": "Offer some of your cards for cards that you name, to one partner or to anyone.",
    "accept": "Take an offer that is open to you, and hand over cards that match what it asks for.",
    "withdraw": "Take back an offer of yours. It still counts towards your limit.",
}
_TRADED = {"give": "the cards that you give", "want": "the cards that you ask for"}


def action_item(steps: Steps, action: Action) -> Item:
    _name_parameters(steps, action)
    text = _TRADING.get(action.name) or steps.description(action.description)
    items = [_choice(steps, step) for step in action.steps if isinstance(step, Choice)]
    required = [
        item for step in action.steps if isinstance(step, Requirement) for item in rule_items(steps, action, step)
    ]
    if required:
        items.append(Item("Rule: " + required[0].text) if len(required) == 1 else Item("Rules:", required))
    effects = steps.told(action.effect)
    if action.name != "accept" or len(effects) > 1:
        items += effects
    return Item(f"{bold(titled(action.name))}. {text}", items, True)


def rule_items(steps: Steps, action: Action, rule: Requirement) -> list[Item]:
    """None if the settings make it idle."""
    _name_parameters(steps, action)
    words, condition = steps.words, steps.value(rule.condition)
    guards = [steps.value(guard) for guard in rule.guards]
    if any(guard.op == "const" and not guard.data for guard in guards) or (condition.op == "const" and condition.data):
        return []
    when = [_guard(steps, guard, len(guards)) for guard in guards if guard.op != "const"]
    if condition.op == "const":
        text = "this is not allowed"
    elif joined(condition, PLAINLY)[0] == "or":
        text = f"this is allowed only if {clause(words, condition)}"
    else:
        text = clause(words, condition, MUST)
    text = (f"if {' and '.join(when)}, " if when else "") + text + ", if possible" * rule.if_possible
    return [Item(sentence(text) + (f" (“{words.wording(rule.reason)}”)" if rule.reason else ""))]


def _guard(steps: Steps, guard: Expr, among: int) -> str:
    text = clause(steps.words, guard)
    return f"({text})" if among > 1 and joined(guard, PLAINLY)[0] == "or" else text


def _name_parameters(steps: Steps, action: Action) -> None:
    lists = [param for param in action.params if param.type.inner]
    steps.words.called.update({param: f"the given {named(param.name)}" for param in lists})
    if action.name in TRADE_ACTIONS:
        steps.words.called.update({param: _TRADED[param.name] for param in action.params if param.name in _TRADED})


def _choice(steps: Steps, choice: Choice) -> Item:
    words, source = steps.words, choice.source
    if choice.where:
        source = Expr("filter", source.type, source.span, (source, choice.where), choice.item)
    is_noun = not choice.size and choice.var.type.sort in ("card", "pile") and len(choice.var.name) > 1
    group = words.group(steps.value(source), choice.var if is_noun else None)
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


def trigger_item(steps: Steps, trigger: Trigger) -> Item:
    if trigger.zone:
        zone = trigger.zone
        owner = f"a {card_name(zone.host_type) if zone.host_type else zone.per}'s" if zone.per else "the"
        when = f"the last card leaves {'your' if zone.per == 'player' else owner} {zone_name(zone)}"
    else:
        assert trigger.condition
        condition = steps.value(trigger.condition)
        when = "play begins" if condition.op == "const" and condition.data else clause(steps.words, condition)
    title = clipped(trigger.description).rstrip(".") if trigger.description else titled(trigger.name)
    return led(f"{bold(title)}. As soon as {when}", steps.told(trigger.routine))
