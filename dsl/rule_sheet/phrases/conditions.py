"""Words conditions, with one template to state each and one to deny it.

This and expressions.py are two halves of one recursive pass.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.i18n.phrasebook import DENIAL
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Define, Expr
from cardlang.dsl.rule_sheet.language.text import clipped, series
from cardlang.dsl.rule_sheet.language.vocabulary import book, grammar, named, possessive, says
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.names import constant, group_of, zone_name
from cardlang.dsl.types import FLAG
from cardlang.dsl.values import lower_first

if TYPE_CHECKING:
    from cardlang.dsl.rule_sheet.phrases.expressions import Phrases

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
# The templates of each comparison are for numbers, for named values, and for the size of a pile.
_COMPARISONS = {
    "==": (N_("{a} is {b}"), N_("{a} is {b}"), N_("{a} holds exactly {b}")),
    "!=": (N_("{a} is not {b}"), N_("{a} is not {b}"), N_("{a} does not hold exactly {b}")),
    "<": (N_("{a} is less than {b}"), N_("{a} is lower than {b}"), N_("{a} holds fewer than {b}")),
    "<=": (N_("{a} is at most {b}"), N_("{a} is no higher than {b}"), N_("{a} holds at most {b}")),
    ">": (N_("{a} is more than {b}"), N_("{a} is higher than {b}"), N_("{a} holds more than {b}")),
    ">=": (N_("{a} is at least {b}"), N_("{a} is no lower than {b}"), N_("{a} holds at least {b}")),
}
# In each pair, the second template denies the first.
_IS = N_("{a} is {b}"), N_("{a} is not {b}")
_IS_IN = N_("{a} is in {b}"), N_("{a} is not in {b}")
_IS_AMONG = N_("{a} is among {b}"), N_("{a} is not among {b}")
_IS_EMPTY = N_("{a} is empty"), N_("{a} is not empty")
_IS_TRUE = N_("{a} is true"), N_("{a} is not true")
_IS_ALIKE = N_("{a} is the same as {b}"), N_("{a} is not the same as {b}")
_IS_NOBODY = N_("{a} is nobody"), N_("{a} is somebody")
_IS_MISSING = N_("{a} is missing"), N_("{a} is not missing")
_IS_FACE_UP = N_("{a} is face up"), N_("{a} is face down")
_IS_MARKED = N_("{a} is marked “{b}”"), N_("{a} is not marked “{b}”")
_MARK_IS_ON = N_("the “{a}” mark is on"), N_("the “{a}” mark is off")
_SAYS_YES = N_("{a} has yes under “{b}”"), N_("{a} has no under “{b}”")
_PATTERNS = {
    builtins.SAME: (N_("{a} are all the same"), N_("{a} are not all the same")),
    builtins.DIFFERENT: (N_("{a} are all different"), N_("{a} are not all different")),
    builtins.CONSECUTIVE: (N_("{a} are consecutive"), N_("{a} are not consecutive")),
}


def clause(words: Phrases, value: Expr, denied: bool) -> str:
    def stated(pair: tuple[str, str], subject: str, other: str = "") -> str:
        return says(translated(pair[denied]), subject, other)

    match value:
        case ex.Const(answer):
            return _("always") if bool(answer) != denied else _("never")
        case ex.Logic():
            joiner, parts = joined(value, denied)
            return linked([bracketed(words, *part) for part in parts], joiner)
        case ex.Apply(Builtin(wording=str(template)) as builtin, args) if builtin.result == FLAG:
            return _statement(translated(template), [words.operand(arg) for arg in args], denied)
        case ex.Apply(operators.NOT, [fact]):
            return clause(words, fact, not denied)
        case ex.Apply(operators.IS_EMPTY, [items]):
            match items:
                case ex.CardsIn(ex.PileOf(zone, None)) if " " in (name := zone_name(zone)) and grammar().is_plural(
                    name
                ):
                    return (_("there are any {things}") if denied else _("there are no {things}")).format(things=name)
            is_cards = items.type.innermost.sort == "card" and not isinstance(items, ex.Filter)
            if not is_cards or grammar().is_plural(words.operand(items)):
                return words.group(items).exists(denied=not denied)
            return stated(_IS_EMPTY, words.operand(items))
        case ex.Apply(args=[ex.TrackOf() as counter, ex.Const()]) if counter.span in words.tallies:
            return _statement(words.tallies[counter.span], [], denied)
        case ex.Apply(builtin, [left, right]) if builtin in operators.COMPARISONS.values():
            return _compared(words, left, _OPPOSITES[builtin.name] if denied else builtin.name, right)
        case ex.Apply(operators.IN, [item, ex.Const(values) as items]) if values:
            return stated(_IS, words.operand(item), constant(values, items.type, words.rules, "or"))
        case ex.Apply(operators.IN, [item, ex.ListOf(options)]):
            return stated(_IS, words.operand(item), series([words.operand(one) for one in options], "or"))
        case ex.Apply(operators.IN, [item, items]):
            return stated(_IS_IN if isinstance(items, ex.CardsIn) else _IS_AMONG, *map(words.operand, (item, items)))
        case ex.AnyIn(pattern, cards):
            return stated(_IS_IN, words.any_of(pattern), words.operand(cards))
        case ex.Apply(operators.FACE_UP, [card]):
            return stated(_IS_FACE_UP, words.of(card))
        case ex.Apply(builtins.ANY | builtins.ALL as builtin, [items]):
            return _quantified(words, builtin is builtins.ALL, items, denied)
        case ex.Apply(builtin, [items]) if builtin in _PATTERNS:
            return stated(_PATTERNS[builtin], words.operand(items))
        case ex.Matches(card, pattern):
            return stated(_IS, words.of(card), words.any_of(pattern))
        case ex.Call():
            return words.mention(value, denied)
        case ex.TrackOf(track, holder):
            return marked(words, track, holder, denied)
        case ex.Column(subject, name):
            return stated(_SAYS_YES, words.of(subject), named(name))
        case ex.Conditional():
            then, otherwise = clause(words, value.then, denied), clause(words, value.otherwise, denied)
            return _("({a}, if {fact}; otherwise {b})", fact=clause(words, value.condition, False), a=then, b=otherwise)
    return stated(_IS_TRUE, words.noun_phrase(value))


def joined(value: Expr, denied: bool = False) -> tuple[str, list[tuple[Expr, bool]]]:
    """The `and` or `or` between a condition's parts, and each part with whether it is denied.

    The word is empty if there is only one part.
    """
    while isinstance(value, ex.Apply) and value.builtin is operators.NOT:
        value, denied = value.args[0], not denied
    if not isinstance(value, ex.Logic):
        return "", [(value, denied)]
    joiner = "and" if (value.word == "and") != denied else "or"
    parts: list[tuple[Expr, bool]] = []
    for side in (value.left, value.right):
        inner, found = joined(side, denied)
        parts += found if inner == joiner else [(side, denied)]
    return joiner, parts


def linked(clauses: list[str], joiner: str = "and") -> str:
    link = _("{fact} and {other}") if joiner == "and" else _("{fact} or {other}")
    return link.format(fact="", other="").join(clauses)


def bracketed(words: Phrases, value: Expr, denied: bool = False) -> str:
    text = words.clause(value, denied)
    return f"({text})" if joined(value, denied)[0] else text


def marked(words: Phrases, track: Track, holder: Expr | None, denied: bool) -> str:
    if holder:
        return says(translated(_IS_MARKED[denied]), words.of(holder), named(track.name))
    # A description such as `The gate is open` is a statement already.
    fact = lower_first(clipped(track.description or ""))
    if denial := grammar().denied(fact):
        return denial if denied else fact
    return translated(_MARK_IS_ON[denied], a=named(track.name))


def term(define: Define, values: list[str], denied: bool = False) -> str:
    """Words a call of a define, in the author's words if there are any."""
    if denied and (denial := book().template(DENIAL + define.name, [param.name for param in define.params])):
        return denial.format(*values)
    if template := grammar().term(define, book()):
        return _statement(template, values, denied)
    name = named(define.name)
    if define.type != FLAG and grammar().is_noun(name) and " " not in name and len(values) < 2:
        return possessive(values[0], name) if values else _("the {thing}", thing=name)
    text = _("“{name}” for {values}", name=name, values=series(values)) if values else f"“{name}”"
    return translated(_IS_TRUE[denied], a=text) if define.type == FLAG else _("the {thing}", thing=text)


def _statement(template: str, values: list[str], denied: bool) -> str:
    """Fills in a template for which the catalogue has no denial."""
    form = grammar().denied(template) if denied else template
    if form is None:
        return _("it is not true that {fact}", fact=_statement(template, values, False))
    if values and form.startswith("{0}"):
        form = grammar().agreeing(form, values[0], many=grammar().is_plural(values[0]))
    return form.format(*values)


def _compared(words: Phrases, left: Expr, sign: str, right: Expr) -> str:
    for_numbers, for_names, for_piles = _COMPARISONS[sign]
    template = for_names if left.type.is_symbol or left.type.inner else for_numbers
    match left, right:
        case ex.Apply(builtins.COUNT, [ex.CardsIn() | ex.RowOf() as items]), ex.Const():
            return says(translated(for_piles), words.of(items), group_of(items.type.item).counted(words.of(right)))
        case _, ex.Const(None):
            template = (_IS_NOBODY if left.type.sort == "player" else _IS_MISSING)[sign == "!="]
        case ex.Column(), ex.Column() if sign in ("==", "!="):
            template = _IS_ALIKE[sign == "!="]
    subject, other = words.compared(left), words.compared(right)
    if left.type.inner or left.type.sort == "player" or isinstance(left, ex.TrackOf):
        return says(translated(template), subject, other)
    return translated(template).format(a=subject, b=other)


def _quantified(words: Phrases, is_all: bool, items: Expr, denied: bool) -> str:
    quantity = (groups.SOME if denied else groups.EVERY) if is_all else (groups.NO if denied else groups.SOME)
    denied = denied and is_all
    if not isinstance(items, ex.Map):
        return translated(_IS_TRUE[denied], a=words.group(items).one(quantity))
    group = words.group(items.items, items.item)
    with words.item(items.item, group) as name:
        text = bracketed(words, items.body, denied)
    # A qualified noun cannot stand as the owner of something.
    is_subject = text.startswith(name) and (group.one() == group.noun or not text.startswith(possessive(name, "")))
    if is_subject and text.count(name) == 1:
        return group.one(quantity) + text.removeprefix(name)
    return _("for {each}, {fact}", each=group.one(quantity), fact=text)
