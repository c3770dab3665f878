"""The pages that open over the table."""

from __future__ import annotations

from itertools import groupby

from rich.style import Style

from cardlang.dsl.diagnostics import EXCERPT_LINE
from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.dsl.source import printable
from cardlang.presenter.naming import Speaker, team_name
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import fill, joined, label_of, score_heading, text_of, title_of, upper_first, who_wins
from cardlang.table.interface import Plain
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.code import runs_of_code
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, text, wrapped
from cardlang.tui.drawing.sentences import described, details

KEYS = [
    ("← → ↑ ↓", N_("Move between the things that you can pick")),
    ("Enter, Space", N_("Pick it, or learn why you cannot")),
    ("1 2 3 …", N_("Pick the card or button that shows this key. The mouse picks too")),
    ("p", N_("Pass")),
    ("Esc", N_("Take back a pick")),
    ("u", N_("Undo your last move")),
    ("!", N_("Hint: what a bot would do")),
    ("k", N_("Ask for the keyboard, when several people play")),
    (":  @", N_("Chat, and see who is here, when you play over a network")),
    ("i", N_("The cards: how many there are, and what is on them. Or point at one")),
    ("/", N_("Look through the piles. Or click on one")),
    ("+ -", N_("Make the bots faster or slower")),
    ("PgUp, PgDn", N_("Scroll the log")),
    ("m", N_("The menu")),
    ("q", N_("Quit")),
]
TRADING_KEYS = [
    ("o", N_("Build an offer: numbers give cards, letters ask for them, t says to whom, Enter sends")),
    ("a, c, d", N_("Accept, counter or decline the marked offer; a number marks another")),
    ("w", N_("Withdraw your own offer")),
    ("s", N_("Stay out for the rest of this trade, unless an offer comes to you")),
]
_SIGHTS = {
    "public": N_("face up"),
    "private": N_("seen only by its owner"),
    "hidden": N_("face down"),
    "top visible": N_("only the top card shows"),
    "hidden from owner": N_("seen by all but its owner"),
}
_HOLDERS = {"player": N_("one for each player"), "team": N_("one for each team"), "card": N_("one for each card")}


def paragraph(words: str, width: int, style: Style | None = None) -> Picture:
    return wrapped([Run(words, style or palette.TEXT)], width)


def _section(heading: str, rows: list[tuple[str, str]], width: int) -> Picture:
    if not rows:
        return Picture()
    margin = min(max(text(term).width for term, _ in rows), width * 2 // 5)
    items = (
        beside([paragraph(term, margin, palette.STRONG).padded(margin), paragraph(meaning, width - margin - 2)], 2)
        for term, meaning in rows
    )
    return above([text(heading, palette.ACCENT), *items])


def help_sheet(view: Plain, width: int) -> Picture:
    game = view["game"]

    def named(entries: list[Plain]) -> list[tuple[str, str]]:
        return [(upper_first(label_of(view, e["name"])), e["description"]) for e in entries if e["description"]]

    aim = [game["about"], *([who_wins(game)] if game["goal"] else [])]
    if game["teams"] and len(set(game["teams"])) == 1:
        aim[1:] = [_("You all win or lose together.")]
    elif game["teams"]:
        aim.append(_("Partners add their scores."))
    actions = [
        a | {"description": (a["description"] or " ") + (_(" (at any time)") if a["anytime"] else "")}
        for a in game["actions"]
    ]
    triggers = [
        t | {"description": _(": ").join(filter(None, [t["description"], t["effect"]]))} for t in game["triggers"]
    ]
    places = [
        (
            zone["label"],
            _(", ").join(map(translated, filter(None, [_HOLDERS.get(zone["per"]), _SIGHTS[zone["sight"]]]))),
        )
        for zone in game["zones"]
    ]
    settings = [
        (f"{game['labels'].get(item['name'], item['name'])} = {item['value']}", item["description"] or "")
        for item in game["settings"]
    ]
    title = text(title_of(game), palette.ACCENT)
    sections = [
        above([title, paragraph(" ".join(filter(None, aim)).replace("。 ", "。"), width)]),
        _section(_("Watch out for"), named(triggers), width),
        _section(_("Keys"), [(key, translated(use)) for key, use in KEYS], width),
        _section(_("Trading"), [(key, translated(use)) for key, use in TRADING_KEYS] * game["trading"], width),
        _section(_("The course of play"), named(game["phases"]), width),
        _section(_("Moves"), named(actions), width),
        _section(_("Rules"), named(game["rules"]), width),
        _section(_("Settings"), settings, width),
        _section(_("The table"), places, width),
    ]
    return above(sections, 1)


def card_sheet(view: Plain, pointed: list[Plain], width: int) -> Picture:
    """The cards pointed at, and then all of the game's."""
    faces = view["game"]["faces"]
    chosen = [described(view, face) for face in pointed]
    lists = [_card_list(view, [face for face in faces if face in chosen], width)]
    for card_type in dict.fromkeys(face["type"] for face in faces):
        own = [face for face in faces if face["type"] == card_type]
        amount = _n(sum(face["copies"] for face in own), "a card", "{n} cards")
        heading = text(_("{what}: {which}", what=label_of(view, card_type), which=amount), palette.ACCENT)
        lists.append(above([heading, _card_list(view, own, width)]))
    return above(lists, 1) or text(_("This game has no cards."), palette.TEXT)


def pile_sheet(view: Plain, piles: list[Plain], width: int) -> Picture:
    """Each of these piles in full, from its first card to its top, as far as the viewer sees it."""
    speaker, sections = Speaker(view), []
    for pile in piles:
        name = upper_first(text_of(speaker.place(pile | {"zone": pile["name"]})))
        amount = "" if pile["count"] is None else _n(pile["count"], "a card", "{n} cards")
        runs = [(face, len(list(alike))) for face, alike in groupby(pile["cards"])]
        chips = [cards.card(face, CHIP, 0, foot=f"×{n}" * (n > 1)) for face, n in runs]
        chips += [text(f"#{clue['position'] + 1}: {clue['text']} ", palette.QUIET) for clue in pile["clues"]]
        heading = beside([text(name, palette.ACCENT), text(amount, palette.QUIET), *zones.figures(pile)], 2)
        sections.append(flow([heading.padded(min(width // 2, 36)), *chips], width))
    return above(sections) or text(_("There is no card to be seen."), palette.TEXT)


def _card_list(view: Plain, faces: list[Plain], width: int) -> Picture:
    names = [cards.card(face, CHIP, 0).cropped(width // 2) for face in faces]
    margin = max((name.width for name in names), default=0)
    items = [
        beside([name.padded(margin), wrapped(details(view, face), width - margin - 1)])
        for name, face in zip(names, faces, strict=True)
    ]
    each = max((item.width for item in items), default=0)
    return flow((item.padded(each) for item in items), width, 3)


def verdict(view: Plain, narrator: Narrator) -> str:
    winners = sorted(view["result"]["winners"], key=lambda seat: seat != view["seat"])
    if not winners:
        return _("Everyone loses") if len(view["names"]) > 1 else _("The game is lost")
    if len(winners) == 1:
        parts = narrator.says(winners[0], _("{who} win"))
    elif len(winners) == len(view["names"]):
        return _("Everyone wins")
    else:
        parts = fill(_("{who} win"), who=joined([narrator.who(seat) for seat in winners], with_and=True))
    return text_of(parts) + (_("!") if view["seat"] in winners else "")


def result_sheet(view: Plain, width: int) -> Picture:
    result, game = view["result"], view["game"]
    why = paragraph(result["why"].rstrip(".。") + _("."), width, palette.STRONG)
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
    rows = [(item["label"].rstrip(".。"), item["amounts"], palette.TEXT) for item in result["breakdown"]]
    own = [sum(row[1][seat] for row in rows) for seat in range(len(scores))]
    if teams and own != scores:
        rows.append((_("Own score"), own, palette.TEXT))
    rows = rows if len(rows) > 1 else []  # one line would only say the score twice
    rows.append((score_heading(game), scores, palette.ACCENT))
    if scores.count(scores[order[0]]) > (teams.count(teams[order[0]]) if teams else 1):
        rows += [(_("Tie-break"), list(values), palette.QUIET) for values in zip(*result["tie_breaks"], strict=True)]
    names = [("★ " if seat in result["winners"] else "") + view["names"][seat] for seat in order]
    each = min(max(6, *(text(name).width for name in names)), max(5, (width - 16) // len(order) - 1))
    margin = max(8, min(width - (each + 1) * len(order), max(text(row[0]).width for row in rows)))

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
        if style is palette.ACCENT and len(rows) > 1:
            table.append(text("─" * (margin + (each + 1) * len(order)), palette.FAINT))
        cells = (right(str(amounts[seat]), style) for seat in order)
        table.append(beside([wrapped([Run(label, style)], margin, 1).padded(margin), *cells]))
    note = who_wins(game) if result["winners"] else _("The scores as they stood do not count.")
    return above([why, above(table), paragraph(note, width, palette.QUIET)], 1)


def farewell(view: Plain, narrator: Narrator) -> str:
    """What stays in the terminal after a finished game."""
    scores = ", ".join(f"{name} {score}" for name, score in zip(view["names"], view["result"]["scores"], strict=True))
    outcome = verdict(view, narrator) + (f" ({scores})" if view["game"]["goal"] else "")
    return printable(f"{view['game']['title']}: {outcome}")


def fault_sheet(message: str, width: int) -> Picture:
    first, *rest = message.splitlines() or [""]
    return above([paragraph(first, width, palette.WARNING), *(_fault_line(row, width) for row in rest)])


def _fault_line(row: str, width: int) -> Picture:
    if not (excerpt := EXCERPT_LINE.fullmatch(row)):
        return paragraph(row, width) or gap()
    runs = runs_of_code(excerpt["code"]) if excerpt["number"] else [Run(excerpt["code"], palette.WARNING)]
    return Picture([[Run(excerpt["margin"], palette.QUIET), *runs]]).cropped(width)
