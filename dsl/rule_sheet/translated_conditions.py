"""Words conditions in a language other than English, with one template to state each and one to deny it."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _, translated
from cardlang.dsl.i18n.phrasebook import DENIAL, split
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Define, Expr
from cardlang.dsl.rule_sheet import conditions
from cardlang.dsl.rule_sheet.english import Mood
from cardlang.dsl.rule_sheet.expressions import Group, Phrases
from cardlang.dsl.rule_sheet.names import constant, track_name
from cardlang.dsl.rule_sheet.vocabulary import book, named, possessive, series
from cardlang.dsl.types import FLAG, NUMBER

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def clause(words: Phrases, value: Expr, denied: bool) -> str:
    match value:
        case ex.Const(answer):
            return _("always so") if bool(answer) != denied else _("never so")
        case ex.Logic():
            joiner, parts = conditions.joined(value, Mood(denied))
            link = _("{a}, and also {b}") if joiner == "and" else _("{a}, or else {b}")
            return link.format(a="", b="").join(conditions.bracketed(words, part, its) for part, its in parts)
        case ex.Apply(Builtin(wording=str(template)) as builtin, args) if builtin.result == FLAG:
            text = translated(template).format(*map(words.operand, args))
            return _holds(f"“{text}”", True) if denied else text
        case ex.Apply(operators.NOT, [fact]):
            return clause(words, fact, not denied)
        case ex.Apply(operators.IS_EMPTY, [ex.Filter() as items]):
            return _any(words.group(items), not denied)
        case ex.Apply(operators.IS_EMPTY, [items]) if items.type.innermost.sort != "card":
            return (_("{a} has items") if denied else _("{a} has no items")).format(a=words.operand(items))
        case ex.Apply(operators.IS_EMPTY, [items]):
            return (_("{a} is not empty") if denied else _("{a} is empty")).format(a=words.operand(items))
        case ex.Apply(builtin, [left, right]) if builtin in operators.COMPARISONS.values():
            return _compared(words, left, _OPPOSITES[builtin.name] if denied else builtin.name, right)
        case ex.Apply(operators.IN, [item, ex.Const(values) as items]) if values:
            return _is(words.operand(item), constant(values, items.type, words.rules, "or"), denied)
        case ex.Apply(operators.IN, [item, items]) | ex.AnyIn(item, items):
            sought = words.group(item).one() if isinstance(value, ex.AnyIn) else words.operand(item)
            return (_("{a} is not in {b}") if denied else _("{a} is in {b}")).format(a=sought, b=words.operand(items))
        case ex.Apply(operators.FACE_UP, [card]):
            return (_("{a} is face down") if denied else _("{a} is face up")).format(a=words.of(card))
        case ex.Apply(builtins.ANY | builtins.ALL as builtin, [items]):
            return _quantified(words, builtin is builtins.ALL, items, denied)
        case ex.Apply(builtins.SAME | builtins.DIFFERENT | builtins.CONSECUTIVE as builtin, [items]):
            forms = {
                builtins.SAME: (_("{a} are all alike"), _("{a} are not all alike")),
                builtins.DIFFERENT: (_("{a} all differ"), _("{a} do not all differ")),
                builtins.CONSECUTIVE: (_("{a} make a run"), _("{a} make no run")),
            }
            return forms[builtin][denied].format(a=words.operand(items))
        case ex.Matches(card, pattern):
            return _is(words.of(card), words.group(pattern).one(), denied)
        case ex.Call():
            return words.mention(value, Mood(denied))
        case ex.TrackOf(track, holder):
            return marked(words, track, holder, denied)
        case ex.Column(subject, name):
            return _holds(possessive(words.of(subject), f"“{named(name)}”"), denied)
        case ex.Read(variable):
            return _holds(words.variable(variable), denied)
        case ex.Conditional():
            then, otherwise = clause(words, value.then, denied), clause(words, value.otherwise, denied)
            return _("(if {fact}, {a}; if not, {b})", fact=clause(words, value.condition, False), a=then, b=otherwise)
    return _holds(words.noun_phrase(value), denied)


def marked(words: Phrases, track: Track, holder: Expr | None, denied: bool) -> str:
    if not holder:
        return _holds(f"“{named(track.name)}”", denied)
    template = _("{a} lacks the {mark}") if denied else _("{a} has the {mark}")
    return template.format(a=words.of(holder), mark=track_name(track))


def term(define: Define, values: list[str], denied: bool) -> str:
    """A define's translated name may show its parameters, and `not NAME` says the opposite."""
    name, names = define.name.rstrip("'"), book().names
    given = {param.name.rstrip("'"): value for param, value in zip(define.params, values, strict=True)}
    has_denial = denied and DENIAL + name in names
    template = names.get(DENIAL + name if has_denial else name, "")
    if template and ("{" in template or DENIAL + name in names):
        text = "".join(plain if value is None else given.get(value, "") for plain, value in split(template))
        return _holds(f"“{text}”", True) if denied and not has_denial else text
    text = f"“{named(name)}”"
    if define.type != FLAG:
        return possessive(series(values), named(name)) if values else text
    return _holds(possessive(series(values), text) if values else text, denied)


def _holds(fact: str, denied: bool) -> str:
    return (_("{a} does not hold") if denied else _("{a} holds")).format(a=fact)


def _is(subject: str, other: str, denied: bool) -> str:
    return (_("{a} is not {b}") if denied else _("{a} is {b}")).format(a=subject, b=other)


def _any(group: Group, denied: bool) -> str:
    template = _("there are no {things} {place}") if denied else _("there are {things} {place}")
    return template.format(place=group.place, things=group._replace(place="").many())


def _exists(things: str, denied: bool) -> str:
    return (_("there are no {things}") if denied else _("there are {things}")).format(things=things)


def _compared(words: Phrases, left: Expr, sign: str, right: Expr) -> str:
    subject, other = words.compared(left), words.compared(right)
    if isinstance(right, ex.Const) and right.value is None:
        return _exists(subject, sign == "==")
    if sign in ("==", "!=") and left.type != NUMBER:
        return _is(subject, other, sign == "!=")
    template = {
        "==": _("{a} equals {b}"),
        "!=": _("{a} does not equal {b}"),
        "<": _("{a} is below {b}"),
        "<=": _("{a} is at most {b}"),
        ">": _("{a} is above {b}"),
        ">=": _("{a} is at least {b}"),
    }[sign]
    return template.format(a=subject, b=other)


def _quantified(words: Phrases, is_all: bool, items: Expr, denied: bool) -> str:
    if not isinstance(items, ex.Map):
        template = _("all of {values}") if is_all else _("any of {values}")
        return _holds(f"“{template.format(values=words.of(items))}”", denied)
    if is_all and not denied:
        group = words.group(items.items, items.item)
        with words.item(items.item, group):
            return _("for {each}, {fact}", each=group.one("each"), fact=conditions.bracketed(words, items.body, Mood()))
    test = ex.applied(operators.NOT, items.span, items.body) if is_all else items.body
    found = ex.Filter(items.items, items.item, test, type=items.items.type, span=items.span)
    return _any(words.group(found), denied and not is_all)
