"""Conditions in another language's words. Each has one template as it stands, and one denied."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import DENIAL, split
from cardlang.dsl.ir.rules import Define, Expr, Track
from cardlang.dsl.rule_sheet import conditions
from cardlang.dsl.rule_sheet.english import Mood
from cardlang.dsl.rule_sheet.names import constant, track_name
from cardlang.dsl.rule_sheet.vocabulary import belonging, book, named, series
from cardlang.dsl.types import FLAG, NUMBER

if TYPE_CHECKING:
    from cardlang.dsl.rule_sheet.expressions import Group, Phrases

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def clause(words: Phrases, value: Expr, denied: bool) -> str:
    op, args = value.op, value.args
    match op:
        case "const":
            return _("always so") if bool(value.data) != denied else _("never so")
        case "not" if args[0].type == FLAG:
            return clause(words, args[0], not denied)
        case "not" if args[0].op == "filter":
            return _any(words.group(args[0]), not denied)
        case "not" if args[0].type.innermost.sort != "card":
            return (_("{a} has items") if denied else _("{a} has no items")).format(a=words.operand(args[0]))
        case "not":
            return (_("{a} is not empty") if denied else _("{a} is empty")).format(a=words.operand(args[0]))
        case "binary" if value.data in ("and", "or"):
            joiner, parts = conditions.joined(value, Mood(denied))
            link = _("{a}, and also {b}") if joiner == "and" else _("{a}, or else {b}")
            return link.format(a="", b="").join(bracketed(words, part, its.negative) for part, its in parts)
        case "binary" | "order":
            return _compared(words, value, denied)
        case "in" if args[1].op == "const" and args[1].data:
            return _is(words.operand(args[0]), constant(args[1].data, args[1].type, words.rules, "or"), denied)
        case "in" | "any_in":
            item = words.operand(args[0]) if op == "in" else words.group(args[0]).one()
            return (_("{a} is not in {b}") if denied else _("{a} is in {b}")).format(a=item, b=words.operand(args[1]))
        case "face_up":
            return (_("{a} is face down") if denied else _("{a} is face up")).format(a=words.of(args[0]))
        case "matches":
            return _is(words.of(args[0]), words.group(args[1]).one(), denied)
        case "any" | "all":
            return _quantified(words, value, denied)
        case "same" | "different" | "consecutive":
            forms = {
                "same": (_("{a} are all alike"), _("{a} are not all alike")),
                "different": (_("{a} all differ"), _("{a} do not all differ")),
                "consecutive": (_("{a} make a run"), _("{a} make no run")),
            }
            return forms[op][denied].format(a=words.operand(args[0]))
        case "call":
            return words.term(value, Mood(denied))
        case "track":
            return marked(words, value.data, args, denied)
        case "column":
            return _holds(belonging(words.of(args[0]), f"“{named(value.data)}”"), denied)
        case "var":
            return _holds(words.variable(value.data), denied)
        case "if":
            then, otherwise = (clause(words, branch, denied) for branch in args[1:])
            return _("(if {fact}, {a}; if not, {b})", fact=clause(words, args[0], False), a=then, b=otherwise)
    return _holds(words.from_a_list(value), denied)


def bracketed(words: Phrases, value: Expr, denied: bool) -> str:
    text = words.clause(value, Mood(denied))
    return f"({text})" if conditions.joined(value, Mood(denied))[0] else text


def marked(words: Phrases, track: Track, whose: tuple[Expr, ...], denied: bool) -> str:
    if not whose:
        return _holds(f"“{named(track.name)}”", denied)
    template = _("{a} lacks the {mark}") if denied else _("{a} has the {mark}")
    return template.format(a=words.of(whose[0]), mark=track_name(track))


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
        return belonging(series(values), named(name)) if values else text
    return _holds(belonging(series(values), text) if values else text, denied)


def _holds(fact: str, denied: bool) -> str:
    return (_("{a} does not hold") if denied else _("{a} holds")).format(a=fact)


def _is(subject: str, other: str, denied: bool) -> str:
    return (_("{a} is not {b}") if denied else _("{a} is {b}")).format(a=subject, b=other)


def _any(group: Group, denied: bool) -> str:
    template = _("there are no {things} {place}") if denied else _("there are {things} {place}")
    return template.format(place=group.place, things=group._replace(place="").many())


def _exists(things: str, denied: bool) -> str:
    return (_("there are no {things}") if denied else _("there are {things}")).format(things=things)


def _compared(words: Phrases, value: Expr, denied: bool) -> str:
    (left, right), sign = value.args, _OPPOSITES[value.data] if denied else value.data
    subject, other = (words.operand(side) if side.op == "if" else words.of(side) for side in value.args)
    if right.op == "const" and right.data is None:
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


def _quantified(words: Phrases, value: Expr, denied: bool) -> str:
    items, is_all = value.args[0], value.op == "all"
    if items.op != "map":
        template = _("all of {values}") if is_all else _("any of {values}")
        return _holds(f"“{template.format(values=words.of(items))}”", denied)
    if is_all and not denied:
        group = words.group(items.args[0], items.data)
        with words.item(items.data, group):
            return _("for {each}, {fact}", each=group.one("each"), fact=bracketed(words, items.args[1], False))
    test = Expr("not", FLAG, value.span, items.args[1:]) if is_all else items.args[1]
    found = Expr("filter", items.args[0].type, value.span, (items.args[0], test), items.data)
    return _any(words.group(found), denied and not is_all)
