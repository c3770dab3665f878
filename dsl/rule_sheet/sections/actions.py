"""What players can do, the rules that limit it, and what happens by itself."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Expr, Wording
from cardlang.dsl.ir.rules import Rules, Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Choice, Requirement
from cardlang.dsl.rule_sheet.blocks import Item, bold, entry
from cardlang.dsl.rule_sheet.language.text import capital, clipped, sentence
from cardlang.dsl.rule_sheet.language.vocabulary import named, possessive, titled, written
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.conditions import bracketed, linked
from cardlang.dsl.rule_sheet.phrases.folding import is_always
from cardlang.dsl.rule_sheet.phrases.names import holders, is_called, zone_name
from cardlang.dsl.rule_sheet.steps.statements import Steps, with_lead_in
from cardlang.dsl.values import Face, Symbol, Value

_TRADING = {
    "offer": N_("Offer some of your cards for cards that you name, to one partner or to anyone."),
    "accept": N_("Take an offer that is open to you, and hand over cards that match what it asks for."),
    "withdraw": N_("Take back an offer of yours. It still counts towards your limit."),
}
_TRADED = {"give": N_("the cards that you give"), "want": N_("the cards that you ask for")}


def action_item(steps: Steps, action: Action) -> Item:
    _name_parameters(steps, action)
    items = [_choice(steps, step) for step in action.steps if isinstance(step, Choice)]
    items += _rules(steps, action, [step for step in action.steps if isinstance(step, Requirement)])
    effects = steps.spell_out(action.effect)
    if action.name != "accept" or len(effects) > 1:
        items += effects
    return Item(heading(steps, action), items, True)


def heading(steps: Steps, action: Action) -> str:
    if action.cards:
        return _effect_heading(steps, action, action.cards)
    text = translated(_TRADING.get(action.name, "")) or steps.description(action.description)
    free = " " + _("It does not use up your move.") if action.is_free else ""
    return entry(titled(action.name), text) + free


def pass_items(steps: Steps) -> list[Item]:
    """An entry for passing, if a rule limits it."""
    rules = _rules(steps, None, steps.rules.on_pass)
    text = _("Where the rules say “may”, you can pass instead. With no move to make, you can always pass.")
    return [Item(f"{bold(titled('pass'))}. {text}", rules)] if rules else []


def _effect_heading(steps: Steps, effect: Action, cards: ex.Pattern) -> str:
    """The cards come first, since a player looks an effect up by the card in their hand."""
    which, name = capital(steps.words.group(cards).one()), named(effect.name)
    heading = bold(which)
    if not (effect.description and effect.description.parts):
        return f"{heading} ({name}):"
    faces = [steps.rules.faces[face] for face in cards.faces.get((), ())]
    return f"{heading}: “{printed(effect.description, faces, steps)}”"


def printed(text: Wording, faces: list[Face], steps: Steps) -> str:
    """A value that differs from card to card is shown by the name of its column."""
    pieces = []
    for part in text.shown:
        if isinstance(part, ex.Column):
            values = {written(_cell(part, face, steps.rules)) for face in faces}
            pieces.append(values.pop() if len(values) == 1 else f"‹{named(part.name)}›")
        else:
            pieces.append(steps.words.wording(Wording([part])))
    return clipped("".join(pieces))


def _cell(value: Expr, face: Face, rules: Rules) -> Value:
    if isinstance(value, ex.Column):
        row = _cell(value.subject, face, rules)
        if isinstance(row, Face | Symbol):
            return row.label if value.name == "label" else row.columns.get(value.name)
        return None
    return rules.symbols[value.value] if isinstance(value, ex.Const) and value.type.is_symbol else face


def _rules(steps: Steps, action: Action | None, rules: list[Requirement]) -> list[Item]:
    items = [item for rule in rules for item in rule_items(steps, action, rule)]
    if len(items) > 1:
        return [Item(_("Rules:"), items)]
    return [Item(_("Rule: ") + item.text) for item in items]


def can_forbid(steps: Steps, rule: Requirement) -> bool:
    """Whether the rule can ever forbid anything with these settings."""
    is_off = any(is_always(steps.value(guard), False) for guard in rule.guards)
    return not (is_off or is_always(steps.value(rule.condition), True))


def rule_items(steps: Steps, action: Action | None, rule: Requirement) -> list[Item]:
    if not can_forbid(steps, rule):
        return []
    reason = f" (“{steps.words.wording(rule.reason)}”)" if rule.reason else ""
    return [Item(requirement(steps, action, rule) + reason)]


def requirement(steps: Steps, action: Action | None, rule: Requirement) -> str:
    """A pass has no `action`."""
    if action:
        _name_parameters(steps, action)
    words, condition = steps.words, steps.value(rule.condition)
    guards = [steps.value(guard) for guard in rule.guards]
    when = [
        bracketed(words, guard) if guards[1:] else words.clause(guard) for guard in guards if not is_always(guard, True)
    ]
    text = (
        _("this is not allowed") if is_always(condition, False) else _("only if {fact}", fact=words.clause(condition))
    )
    text = _("if {fact}, then {rule}", fact=linked(when), rule=text) if when else text
    return sentence(text + _(" (if possible)") * rule.if_possible)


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
    group, name = words.group(steps.value(source), choice.var if is_noun else None), words.variable(choice.var)
    origin = group.source
    group = group._replace(place="") if origin else group
    if choice.size:
        least, most = (words.of(steps.value(end)) for end in choice.size)
        is_plain = (least + most).isdecimal()
        template = _("{least} to {most}") if is_plain else _("anything from {least} to {most}")
        text = group.counted(least if least == most else template.format(least=least, most=most))
    else:
        text = group.one(groups.ONE)
    template = _("From {origin}, choose {things}") if group.relative else _("Choose {things} from {origin}")
    text = (template if origin else _("Choose {things}")).format(things=text, origin=origin)
    is_known = name.endswith(group.noun) or group.noun.lower().startswith(named(choice.var.name).lower() + " ")
    if choice.size or not (is_known or is_called(name, group.noun)):
        text = _("{things}, called “{name}” below", things=text, name=name.strip("“”"))
    return Item(sentence(text))


def trigger_item(steps: Steps, trigger: Trigger) -> Item:
    if trigger.zone:
        zone = trigger.zone
        owner = _("you") if zone.per == "player" else holders(zone).one(groups.ONE)
        pile = possessive(owner, zone_name(zone)) if zone.per else _("the {thing}", thing=zone_name(zone))
        when = _("the last card leaves {pile}", pile=pile)
    else:
        assert trigger.condition
        condition = steps.value(trigger.condition)
        when = _("play begins") if is_always(condition, True) else steps.words.clause(condition)
    title = clipped(trigger.description).rstrip(".") if trigger.description else titled(trigger.name)
    return with_lead_in(_("{title}. As soon as {fact}", title=bold(title), fact=when), steps.spell_out(trigger.routine))
