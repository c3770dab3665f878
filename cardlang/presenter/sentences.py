"""Sentences as lists of parts. Each part has its `text`, and a `seat` or a `face` if it stands for one."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, needs_a_space
from cardlang.dsl.values import upper_first, words
from cardlang.interpreter.views.schema import Outline, Part, View

Piece = str | Part | list[Part]
_IRREGULAR = {"have": "has", "are": "is", "were": "was", "do": "does", "go": "goes"}
_NOT_VERBS = ("as", "this", "its", "his", "us", "thus", "plus", "minus", "always", "perhaps", "towards", "yes")
_COMMON_VERBS = """
    accuse add announce answer ask assassinate attack bank bet bid block bluff build burn bury buy call capture carry
    cash challenge check choose claim collect cover cut cycle dare deal declare decline defend dig discard double
    doubt draft draw drop end exchange feed fight fill finish flip fold follow gain give go grab guard guess harvest
    hide hire hit hoard hold join keep knock lay lead leave load look lose make meld move name offer open pack pass
    pay peek pick place plant play pull push put raise rebuild recruit redeal refuse resign rest return reveal rob
    roll run save score sell send set shed show shuffle skip slap spend split stand stay steal step stick stop
    surrender swap take throw toss trade trash try turn twist use vote wait win withdraw
"""
_VERBS = frozenset(_COMMON_VERBS.split())


def parts_of(*pieces: Piece) -> list[Part]:
    parts: list[Part] = []
    for piece in pieces:
        parts += [{"text": piece}] if isinstance(piece, str) else [piece] if isinstance(piece, dict) else piece
    return [part for part in parts if part["text"]]


def text_of(parts: Sequence[Part]) -> str:
    return "".join(part["text"] for part in parts)


def fill(template: str, **pieces: Piece) -> list[Part]:
    """Puts each piece in the place of its `{name}`."""
    cut = re.split(r"\{(\w+)\}", template)
    return spaced(parts_of(*(pieces[text] if index % 2 else text for index, text in enumerate(cut))))


def spaced(parts: list[Part]) -> list[Part]:
    """Chinese has a space beside a Latin word or a number, and none between its own characters."""
    result = parts[:1]
    for part in parts[1:]:
        left, right = result[-1]["text"], part["text"]
        if _is_chinese(left.removesuffix(" ")[-1:]) and _is_chinese(right.removeprefix(" ")[:1]):
            result[-1], part = result[-1] | {"text": left.removesuffix(" ")}, part | {"text": right.removeprefix(" ")}
        result += [{"text": " "}, part] if needs_a_space(left, right) else [part]
    return result


def _is_chinese(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def joined(items: Sequence[Piece], *, with_and: bool = False) -> list[Part]:
    comma = _(", ")
    if with_and and len(items) > 1:
        return fill(_("{others} and {last}"), others=joined(items[:-1]), last=items[-1])
    return parts_of(*[piece for item in items for piece in (comma, item)][1:])


def label_of(view: View, name: str) -> str:
    """How players read the name of an action, a choice or the like."""
    return view["game"].get("labels", {}).get(name) or words(name)


def action_name(view: View, name: str) -> str:
    return _("Pass") if name == "pass" else upper_first(label_of(view, name))


def advice_on_a_secret_move(view: View) -> str:
    if any(action["allowed"] and action["name"] != "pass" for action in view["actions"]):
        return _("Nobody else will learn what you choose.")
    return _("You have nothing to do here. Pass, and nobody else will know it.")


def counted_for_score(game: Outline) -> str | None:
    """What the score is a count of. English calls it the score anyway, but the Chinese word means points."""
    return None if messages.current() == messages.ENGLISH else game.get("counted")


def who_wins(game: Outline) -> str:
    is_highest = game["goal"][0] == "highest"
    if things := counted_for_score(game):
        if is_highest:
            return _("The most {things} win.", things=things)
        return _("The fewest {things} win.", things=things)
    return _("The highest score wins.") if is_highest else _("The lowest score wins.")


def title_of(game: Outline) -> str:
    """The game's title and its variants'. The game's is left out if a variant's title contains it."""
    variants = game["variants"]
    return " + ".join([game["title"]] * (not any(game["title"] in name for name in variants)) + variants)


def is_a_verb(view: View, action: str) -> bool:
    """Whether an action's first word is a common verb, begins a clause of its description, or is not English."""
    word = label_of(view, action).partition(" ")[0].lower()
    if word in _VERBS or not word.isascii():
        return True
    description = next((one["description"] for one in view["game"]["actions"] if one["name"] == action), None)
    return bool(re.search(rf"(^|[:;,] ){re.escape(word)} (?!is |are )\w", description or "", re.I))


def without_formulas(description: str) -> str:
    """Outside play, a text has ‹› round what will be filled in. A name there reads as words, and a formula as "…"."""
    return re.sub(
        r"‹([^›]*)›", lambda found: f"‹{words(found[1])}›" if re.fullmatch(r"[\w ]+", found[1]) else "…", description
    )


def third_person(verb: str) -> str:
    if not (verb.isascii() and verb.isalpha()):
        return verb
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return _IRREGULAR.get(verb) or verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def second_person(word: str) -> str:
    """The form that follows "you" of a verb in the third person. Any other word stays as it is."""
    if word.endswith("n't"):
        return second_person(word[:-3]) + "n't"
    if word in _NOT_VERBS:
        return word
    stems = [
        *_IRREGULAR,
        word[:-3] + "y" if len(word) > 4 else "",
        re.sub(r"(ss|x|ch|sh|o)es$", r"\1", word),
        word[:-1],
    ]
    return next((stem for stem in stems if stem and third_person(stem) == word), word)
