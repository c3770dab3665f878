"""Fits a sentence from a game's file to its reader: plurals, lists of cards, and "you" with its verbs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, pgettext
from cardlang.interpreter.views.schema import Action, Face, Part, View
from cardlang.presenter.naming import Namer
from cardlang.presenter.sentences import parts_of, second_person, spaced, text_of

_CLAUSE_START = re.compile(r"(^|[.!?:;,]|\b(and|but|so|then|as|when|because|while|if|since|until|now))\s*$", re.I)
_ADVERB = r"(?:(?:\w+ly|also|now|then|still|just|never|always|again|already) )?"
_WORD = r"[a-z]+(?:'t)?"
_FIRST_VERB = re.compile(rf"^( {_ADVERB})({_WORD})")
# A word that another verb follows is a noun, as in ", and points are lost".
_LATER_VERB = re.compile(rf"((?:,| and| but| or| so) (?:and |but |so )?{_ADVERB})({_WORD})\b(?! (?:are|were|go)\b)")
_LAST_OF_TWO_NOUNS = re.compile(r"[^s]s (and|or) \w+s[.!]?$")


def reworded(parts: Sequence[Part], namer: Namer) -> list[Part]:
    told = _with_plurals(_with_cards_counted(parts_of([*parts]), namer))
    return spaced(_addressed(told, namer.seat))


def with_grammar_settled(view: View) -> View:
    """Fits each "(s)" to its number, and the name You to its place, in a view's prompt, descriptions and reasons."""

    def settled(text: str) -> str:
        if "You" in view["names"]:
            text = re.sub(r"(?<=[a-z,] )You(r?)\b", r"you\1", re.sub(r"\bYou's\b", "Your", text))
        return text_of(_with_plurals([{"text": text}])) if "(s)" in text else text

    actions: list[Action] = [
        action
        | {"description": settled(action["description"]), "reason": action["reason"] and settled(action["reason"])}
        for action in view["actions"]
    ]
    prompt = settled(view["prompt"])
    is_as_it_was = actions == view["actions"] and prompt == view["prompt"]
    return view if is_as_it_was else view | {"prompt": prompt, "actions": actions}


def _with_cards_counted(parts: list[Part], namer: Namer) -> list[Part]:
    """Turns "a card, a card" into "2 cards", and "soy, soy" into "soy ×2"."""
    hidden, comma = pgettext("a hidden card", "a card"), _(", ")
    items: list[Part | list[Face | None]] = []
    for part in parts:
        if "face" not in part and part != {"text": hidden}:
            items.append(part)
        elif items[-1:] == [{"text": comma}] and len(items) > 1 and isinstance(cards := items[-2], list):
            items[-2:] = [[*cards, part.get("face")]]
        else:
            items.append([part.get("face")])
    return parts_of(*(namer.cards(item) if isinstance(item, list) else item for item in items))


def _with_plurals(parts: list[Part]) -> list[Part]:
    """Each "(s)" follows the last number before it. A number in the name of a card or a player does not count."""
    told, before = [], ""
    for part in parts:
        if "face" in part or "seat" in part:
            told.append(part)
            before += re.sub(r"\d", "x", part["text"])
            continue
        text, *rest = part["text"].split("(s)")
        for piece in rest:
            so_far = before + text
            is_one = re.findall(r"\d+(?:,\d{3})*|\bone\b", so_far, re.I)[-1:] in (["1"], ["one"], ["One"])
            text += ("" if is_one or not so_far[-1:].isascii() else "s") + piece
        told.append(part | {"text": text})
        before += text
    return parts_of(told)


def _addressed(parts: list[Part], viewer: int | None) -> list[Part]:
    """An author writes in the third person. This says "you" for the viewer, and makes the verbs agree."""
    is_english = messages.current() == messages.ENGLISH
    told: list[Part] = []
    is_subject = False
    for part in parts:
        text, before = part["text"], text_of(told)
        follows_you = bool(told) and viewer is not None and told[-1].get("seat") == viewer
        if "seat" in part:
            if _CLAUSE_START.search(before):
                is_subject = part["seat"] == viewer
            if part["seat"] == viewer:
                text = _("You") if before.rstrip()[-1:] in ".!?:" else _("you")
        elif "face" not in part and is_english:
            if follows_you and text.startswith(("'s", "’s")):
                told[-1], text, is_subject = told[-1] | {"text": told[-1]["text"] + "r"}, text[2:], False
            elif is_subject:
                own, *rest = re.split(r"([.!?;](?: |$))", text, maxsplit=1)
                text, is_subject = _agreeing(own, follows_you) + "".join(rest), not rest
        told.append(part | {"text": text})
    return parts_of(told)


def _agreeing(text: str, has_first_verb: bool) -> str:
    def conjugated(found: re.Match[str]) -> str:
        return found[1] + second_person(found[2])

    if has_first_verb:
        text = _FIRST_VERB.sub(conjugated, text)
    if not _LAST_OF_TWO_NOUNS.search(text):
        text = _LATER_VERB.sub(conjugated, text)
    return re.sub(r"\btheir\b", "your", text).replace("themselves", "yourself")
