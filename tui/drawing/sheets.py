"""The pages that open over the table."""

from __future__ import annotations

from rich.style import Style

from cardlang.dsl.diagnostics import counted
from cardlang.dsl.values import words
from cardlang.table.narration import Narrator, joined, team_name
from cardlang.table.protocol import Plain
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, text, wrapped
from cardlang.tui.drawing.words import described, details

KEYS = [
    ("← → ↑ ↓", "Move between the things that you can pick"),
    ("Enter, Space", "Pick it, or learn why you cannot"),
    ("1 2 3 …", "Pick the card or button that shows this key"),
    ("Mouse", "Click anything to pick it"),
    ("p", "Pass"),
    ("Esc", "Take back a pick"),
    ("i", "The cards: how many there are, and what is on them. Or point at one"),
    ("PgUp, PgDn", "Scroll the log"),
    ("q", "Quit"),
]
TRADING_KEYS = [
    ("o", "Build an offer: numbers give cards, letters ask for them, t says to whom, Enter sends"),
    ("a, c, d", "Accept, counter or decline the marked offer; a number marks another"),
    ("w", "Withdraw your own offer"),
    ("s", "Stay out for the rest of this trade, unless an offer comes to you"),
]
_SIGHTS = {
    "public": "face up",
    "private": "seen only by its owner",
    "hidden": "face down",
    "top visible": "only the top card shows",
    "hidden from owner": "seen by all but its owner",
}


def _paragraph(words: str, width: int, style: Style = palette.TEXT) -> Picture:
    return wrapped([Run(words, style)], width)


def _section(heading: str, rows: list[tuple[str, str]], width: int) -> Picture:
    if not rows:
        return Picture()
    margin = min(max(text(term).width for term, _ in rows), width * 2 // 5)
    items = (
        beside([_paragraph(term, margin, palette.STRONG).padded(margin), _paragraph(meaning, width - margin - 2)], 2)
        for term, meaning in rows
    )
    return above([text(heading, palette.ACCENT), *items])


def _named(entries: list[Plain]) -> list[tuple[str, str]]:
    return [(words(entry["name"]).capitalize(), entry["description"]) for entry in entries if entry["description"]]


def help_sheet(view: Plain, width: int) -> Picture:
    game = view["game"]
    aim = [game["about"], *(f"The {direction} score wins." for direction in game["goal"][:1])]
    aim += ["Partners add their scores."] if game["teams"] else []
    actions = [
        a | {"description": (a["description"] or " ") + (" (at any time)" if a["anytime"] else "")}
        for a in game["actions"]
    ]
    triggers = [t | {"description": ": ".join(filter(None, [t["description"], t["effect"]]))} for t in game["triggers"]]
    zones = [
        (
            zone["label"],
            ", ".join(filter(None, [zone["per"] and f"one for each {zone['per']}", _SIGHTS[zone["sight"]]])),
        )
        for zone in game["zones"]
    ]
    settings = [(f"{item['name']} = {item['value']}", item["description"] or "") for item in game["settings"]]
    sections = [
        above(
            [
                text(" + ".join([game["title"], *game["variants"]]), palette.ACCENT),
                _paragraph(" ".join(filter(None, aim)), width),
            ]
        ),
        _section("Watch out for", _named(triggers), width),
        _section("Keys", KEYS, width),
        _section("Trading", TRADING_KEYS if game["trading"] else [], width),
        _section("The course of play", _named(game["phases"]), width),
        _section("Moves", _named(actions), width),
        _section("Rules", _named(game["rules"]), width),
        _section("Settings", settings, width),
        _section("The table", zones, width),
    ]
    return above(sections, 1)


def card_sheet(view: Plain, pointed: list[Plain], width: int) -> Picture:
    """The cards pointed at, then all of the game's, then those that lie face up before each player."""
    faces = view["game"]["faces"]
    chosen = [described(view, face) for face in pointed]
    lists = [_card_list([face for face in faces if face in chosen], width)]
    for card_type in dict.fromkeys(face["type"] for face in faces):
        own = [face for face in faces if face["type"] == card_type]
        heading = text(f"{words(card_type)}: {counted(sum(face['copies'] for face in own), 'card')}", palette.ACCENT)
        lists.append(above([heading, _card_list(own, width)]))
    return above([*lists, _before_the_players(view, width)], 1) or text("This game has no cards.", palette.TEXT)


def _before_the_players(view: Plain, width: int) -> Picture:
    """In full, since a small window may have cut it short."""
    scene = zones.Scene(view, {}, {})
    sections = []
    for seat, name in enumerate(view["names"]):
        shown = [holding for holding in scene.of_seat(seat) if any(any(pile["cards"]) for pile in holding.piles)]
        blocks = [zones.block(scene, holding, CHIP, width) for holding in shown]
        sections += [above([text(name, palette.seat_style(seat)), *blocks])] if blocks else []
    return above(sections)


def _card_list(faces: list[Plain], width: int) -> Picture:
    names = [cards.card(face, CHIP, 0).cropped(width // 2) for face in faces]
    margin = max((name.width for name in names), default=0)
    items = [
        beside([name.padded(margin), wrapped(details(face), width - margin - 1)])
        for name, face in zip(names, faces, strict=True)
    ]
    each = max((item.width for item in items), default=0)
    return flow((item.padded(each) for item in items), width, 3)


def verdict(view: Plain, narrator: Narrator) -> str:
    winners = sorted(view["result"]["winners"], key=lambda seat: seat != view["seat"])
    if not winners:
        return "Everyone loses" if len(view["names"]) > 1 else "The game is lost"
    if len(winners) == 1:
        parts = narrator.verb(winners[0], "win")
    elif len(winners) == len(view["names"]):
        return "Everyone wins"
    else:
        parts = [*joined([narrator.who(seat) for seat in winners], " and "), {"text": " win"}]
    return "".join(part["text"] for part in parts) + ("!" if view["seat"] in winners else "")


def result_sheet(view: Plain, width: int) -> Picture:
    result, game = view["result"], view["game"]
    why = _paragraph(result["why"].rstrip(".") + ".", width, palette.STRONG)
    if not game["goal"]:
        return why
    teams, scores = game["teams"], result["scores"]
    order = sorted(
        range(len(scores)),
        key=lambda s: (
            s not in result["winners"],
            scores[s] * (-1 if game["goal"][0] == "highest" else 1),
            teams and teams[s],
        ),
    )
    rows = [(item["label"].rstrip("."), item["amounts"], palette.TEXT) for item in result["breakdown"]]
    if teams:
        rows.append(
            ("Own score", [sum(amounts[seat] for _, amounts, _ in rows) for seat in range(len(scores))], palette.TEXT)
        )
    rows.append(("Team score" if teams else "Score", scores, palette.ACCENT))
    if scores.count(scores[order[0]]) > (teams.count(teams[order[0]]) if teams else 1):
        rows += [("Tie-break", list(values), palette.QUIET) for values in zip(*result["tie_breaks"], strict=True)]
    names = [("★ " if seat in result["winners"] else "") + view["names"][seat] for seat in order]
    each = min(max(6, *(text(name).width for name in names)), max(5, (width - 16) // len(order) - 1))
    margin = max(8, min(width - (each + 1) * len(order), max(text(label).width for label, _, _ in rows)))

    def right(words: str, style: Style) -> Picture:
        cell = text(words, style).cropped(each)
        return beside([text(" " * (each - cell.width)), cell], 0)

    corner = gap().padded(margin)
    table = [
        beside([corner, *(right(name, palette.seat_style(seat)) for name, seat in zip(names, order, strict=True))])
    ]
    if teams:
        table.append(beside([corner, *(right(team_name(teams[seat]), palette.QUIET) for seat in order)]))
    for label, amounts, style in rows:
        if style is palette.ACCENT:
            table.append(text("─" * (margin + (each + 1) * len(order)), palette.FAINT))
        cells = (right(str(amounts[seat]), style) for seat in order)
        table.append(beside([wrapped([Run(label, style)], margin, 1).padded(margin), *cells]))
    note = f"The {game['goal'][0]} score wins." if result["winners"] else "The scores as they stood do not count."
    return above([why, above(table), _paragraph(note, width, palette.QUIET)], 1)


def farewell(view: Plain, narrator: Narrator) -> str:
    """What stays in the terminal after a finished game."""
    scores = ", ".join(f"{name} {score}" for name, score in zip(view["names"], view["result"]["scores"], strict=True))
    return f"{view['game']['title']}: {verdict(view, narrator)}" + (f" ({scores})" if view["game"]["goal"] else "")


def leaving_sheet(width: int) -> Picture:
    return _paragraph("This game is not finished, and it will not be kept.", width)


def fault_sheet(message: str, width: int) -> Picture:
    first, *rest = message.splitlines()
    lines = (text(row, palette.TEXT).cropped(width) if " | " in row else _paragraph(row, width) for row in rest)
    return above([_paragraph(first, width, palette.WARNING), *lines])
