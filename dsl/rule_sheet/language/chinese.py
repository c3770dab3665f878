"""Chinese grammar: measure words, punctuation, spaces, and where a line may break."""

from __future__ import annotations

import re

from cardlang.dsl.i18n.phrasebook import DENIAL, Phrasebook
from cardlang.dsl.ir.expressions import Define
from cardlang.dsl.rule_sheet.blocks import BOLD, PLAIN
from cardlang.dsl.rule_sheet.language.grammar import Grammar
from cardlang.dsl.types import Type

_LONGEST_NOUN = 3
_LETTER = "\u3400-\u9fff\uf900-\ufaff"
_OPENING, _CLOSING = "（「『", "，。、；：！？）」』…"
_WIDE = _LETTER + _OPENING + _CLOSING
_MARKS = f"[{BOLD}{PLAIN}]*"
_FULL_WIDTH = dict(zip(",.;:", "，。；：", strict=True))
_PIECE = re.compile(f"[{_OPENING}{BOLD}]*(?:[^{_WIDE}{BOLD}{PLAIN}]+|.)[{_CLOSING}{PLAIN}]*")


class Chinese(Grammar):
    longest_qualifier = 14
    longest_line = 66

    def is_noun(self, name: str) -> bool:
        """A name of several words would run into the sentence around it."""
        return len(name) <= _LONGEST_NOUN

    def measure_word(self, of: Type) -> str:
        return {"card": "張", "player": "位"}.get(of.sort, "個")

    def term(self, define: Define, book: Phrasebook) -> str | None:
        """A translated name is a whole phrase if it shows a parameter, or has its denial beside it."""
        template = book.template(define.name, [param.name for param in define.params])
        return template if template and ("{" in template or DENIAL + define.name in book.names) else None

    def typeset(self, text: str) -> str:
        return typeset(text)

    def unbreakable(self, word: str) -> list[str]:
        """A line may break at any character, but may not begin with a closing sign or end with an opening one."""
        return _PIECE.findall(word)


def typeset(text: str) -> str:
    """A sheet's parts are joined with English punctuation, which is kept only inside English that was left."""
    if not re.search(f"[{_LETTER}]", text):
        return text
    text = _nested(text.replace("“", "「").replace("”", "」"))
    text = re.sub(r"([A-Za-z]?)([,.;:])(?: |$|(?=[^ -~]))(?=(.?))", _punctuated, text)
    for _depth in range(8):
        text = re.sub(r" ?\(([^()]*)\)", r"（\1）", text)
    text = re.sub(f"(?<=[{_LETTER}])({PLAIN}?)({BOLD}?)(?=[0-9A-Za-z♠♥♦♣])", r"\1 \2", text)
    text = re.sub(f"(?<=[0-9A-Za-z♠♥♦♣])({PLAIN}?)({BOLD}?)(?=[{_LETTER}])", r"\1 \2", text)
    text = re.sub(f"(?<=[{_WIDE}])({_MARKS}) (?={_MARKS}[{_WIDE}])", r"\1", text)
    text = re.sub(f"(?<=[{_OPENING}{_CLOSING}]) | (?=[{_OPENING}{_CLOSING}])", "", text)
    return re.sub("，+(?=[，。：；）])|(?<=[。！？])。|(?<=[。！？]」)。", "", text)


def _nested(text: str) -> str:
    """Turns quotation marks that are inside others into the double form, 『』."""
    depth, signs = 0, []
    for sign in text:
        depth -= sign == "」"
        signs.append({"「": "『", "」": "』"}.get(sign, sign) if depth % 2 else sign)
        depth += sign == "「"
    return "".join(signs)


def _punctuated(found: re.Match[str]) -> str:
    is_english = found[1] and found[3].isascii()
    return found[0] if is_english else found[1] + _FULL_WIDTH[found[2]]
