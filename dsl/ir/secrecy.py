"""Tells from the rules alone whether a value can hold a secret."""

from __future__ import annotations

from cardlang.dsl.ir.rules import Expr

_SECRET_OPS = frozenset({"cards", "random", "card_owner", "face_up"})


def is_public(value: Expr) -> bool:
    """Whether anyone could work this out from the rules and the tracks alone."""
    pending, seen = [value], set()
    while pending:
        for part in pending.pop().walk():
            if part.op in _SECRET_OPS or (part.op == "track" and _is_about_cards(part)):
                return False
            if part.op in ("var", "call") and part.data not in seen:
                seen.add(part.data)
                source = part.data.origin if part.op == "var" else part.data.body
                if source is not None:
                    pending.append(source)
                elif part.type.sort != "player":
                    return False
    return True


def _is_about_cards(track: Expr) -> bool:
    return track.type.innermost.sort == "card" or track.data.per == "card"
