"""Puts the printout together as one HTML file that needs no other."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.rule_sheet.blocks import Block
from cardlang.interpreter.views.schema import Outline
from cardlang.presenter.faces import looks_of
from cardlang.presenter.sentences import title_of
from cardlang.printout.cards import Deck
from cardlang.printout.rule_sheet import as_html
from cardlang.web import files

_FOLDER = Path(__file__).with_name("page")
# The faces are drawn by the browser table's own code. Each module comes after those that it imports.
_SCRIPTS = [
    files.FOLDER / "common" / "dom.js",
    files.FOLDER / "common" / "faces.js",
    *(_FOLDER / name for name in ("shrink.js", "paginate.js", "printout.js")),
]
_STYLES = [files.FOLDER / "styles" / "cards.css", _FOLDER / "printout.css"]
_IMPORT = re.compile(r"^import .*;$", re.MULTILINE)


def document(game: Outline, rule_sheet: Sequence[Block], deck: Deck, *, has_backs: bool) -> str:
    script, style = _IMPORT.sub("", _joined(_SCRIPTS)), _joined(_STYLES)
    advice = [
        _("Print on A4 or Letter, at a scale of 100% and with no margins. A card is 63.5 × 88.9 mm (2½ × 3½ in).")
    ]
    advice += [_("Print on both sides, and flip on the long edge.")] * has_backs
    fields = {
        "language": messages.current(),
        "policy": "default-src 'none'; img-src data:; "
        f"script-src {files.policy_hash(script)}; style-src {files.policy_hash(style)}",
        "title": html.escape(title_of(game)),
        "style": style,
        "advice": html.escape(" ".join(advice)),
        "print": html.escape(_("Print")),
        "too_full": html.escape(_("The text of these cards is cut off, even in the smallest type. Shorten it:")),
        "no_script": html.escape(
            _("The cards are drawn with JavaScript, so open this page in a browser that runs it.")
        ),
        "rule_sheet": as_html(rule_sheet),
        "deck": files.inline_json(_encoded(game, deck, has_backs)),
        "script": script,
    }
    return Template(_joined([_FOLDER / "printout.html"])).substitute(fields)


def _encoded(game: Outline, deck: Deck, has_backs: bool) -> dict[str, object]:
    """`page/printout.js` describes the result. A picture that several cards share is in it once."""
    looks = looks_of(game)
    pictures = {url: number for number, url in enumerate(dict.fromkeys(card.picture for card in deck.copies))}
    return {
        "faces": [
            card.look._asdict() | {"copies": copies, "ink": card.ink, "picture": pictures[card.picture]}
            for card, copies in deck.copies.items()
        ],
        "pictures": [*pictures],
        "back": {"ink": looks.ink, "icon": looks.icon, "label": _("Face-down card")} if has_backs else None,
    }


def _joined(paths: Sequence[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
