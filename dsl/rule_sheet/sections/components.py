"""The sections of a sheet that list a game's cards, zones and tracks."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.presentation import Figure
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Item, Items, bold
from cardlang.dsl.rule_sheet.language.text import capital, clipped, sentence, series
from cardlang.dsl.rule_sheet.language.vocabulary import named, titled, written
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.expressions import Phrases
from cardlang.dsl.rule_sheet.phrases.names import card_group, constant, holders, track_name, zone_name
from cardlang.dsl.types import FLAG
from cardlang.dsl.values import Face, Scale, Symbol, Value

MOST_COLUMNS = 16
MOST_ROWS = 500
_SIGHTS = {
    "public": N_("Everyone sees the cards."),
    "private": N_("Only the owner sees the cards."),
    "hidden": N_("Face down: nobody sees the cards."),
    "top visible": N_("Everyone sees the top card, and nobody the rest."),
    "hidden from owner": N_("Everyone but the owner sees the cards."),
}


def by_type(faces: Sequence[Face]) -> dict[str, list[Face]]:
    found: dict[str, list[Face]] = {}
    for face in faces:
        found.setdefault(face.type, []).append(face)
    return found


def kinds(rules: Rules) -> dict[str, list[Symbol]]:
    found: dict[str, list[Symbol]] = {}
    for symbol in rules.symbols:
        if symbol.type.sort == "kind" and symbol.columns:
            found.setdefault(symbol.type.name or "", []).append(symbol)
    return found


def how_many(faces: list[Face]) -> str:
    return card_group(faces[0].type).counted(f"{sum(face.copies for face in faces):,}")


def cards(rules: Rules) -> list[Block]:
    blocks: list[Block] = []
    every = kinds(rules)
    for faces in by_type(rules.faces).values():
        blocks += [
            bold(how_many(faces)),
            *face_table(faces, every),
        ]
    blocks += scale_note(rules)
    for name, symbols in every.items():
        blocks += kind_table(name, symbols)
    return blocks


def scale_note(rules: Rules) -> list[str]:
    if not any(isinstance(value, Scale) for face in rules.faces for value in face.columns.values()):
        return []
    return [_("On a scale such as 4→1, 6→2, the highest step reached counts: 4 or 5 gives 1, and 3 gives 0.")]


def kind_table(name: str, symbols: list[Symbol]) -> list[Block]:
    head = _("{kind}, in order:", kind=bold(titled(name)))
    columns = [column for column in symbols[0].columns if column not in ("name", "label", "ink")][:MOST_COLUMNS]
    if not columns:
        return [f"{head} {series([_symbol(symbol) for symbol in symbols])}."]
    rows = [[_symbol(symbol), *(written(symbol.columns.get(column)) for column in columns)] for symbol in symbols]
    header = [titled(name), *map(titled, columns)]
    if len(columns) == 1:
        pairs = series([f"{label} ({value})" for label, value in rows])
        return [
            _(
                "{kind}, in order, each with its {column}: {values}.",
                kind=bold(titled(name)),
                column=named(columns[0]),
                values=pairs,
            )
        ]
    return [head, *_grid(header, rows)]


def _symbol(symbol: Symbol) -> str:
    """A bare sign, such as that of a suit, comes with its name."""
    label = written(symbol)
    return label if any(map(str.isalnum, label)) else f"{label} {named(symbol.name)}"


def face_table(faces: list[Face], every: dict[str, list[Symbol]], unlisted: Collection[str] = ()) -> list[Block]:
    columns = [column for column in faces[0].columns if column not in ("ink", "label", *unlisted)]
    columns = ["label"] * (not columns or any("label" in face.columns for face in faces)) + columns
    left_out, columns = len(columns[MOST_COLUMNS:]), columns[:MOST_COLUMNS]
    rows: list[tuple[tuple[str, ...], ...]] = [
        (*((written(face.label if c == "label" else face.columns.get(c)),) for c in columns), (str(face.copies),))
        for face in faces
    ]
    merged = rows
    for place in reversed(range(len(columns))):
        groups: dict[tuple[tuple[str, ...], ...], list[str]] = {}
        for row in merged:
            groups.setdefault(row[:place] + row[place + 1 :], []).extend(row[place])
        merged = [(*rest[:place], tuple(values), *rest[place:]) for rest, values in groups.items()]
    # Merging a few rows here and there only makes a table harder to read.
    is_merged = len(merged) * 2 <= len(rows)
    samples = [*(faces[0].columns.get(column) for column in columns), None]
    cells = [
        [_cell(*pair, every) for pair in zip(row, samples, strict=True)] for row in (merged if is_merged else rows)
    ]
    header = [*map(titled, columns), _("Copies of each") if is_merged else _("Copies")]
    if not is_merged and all(face.copies == 1 for face in faces):
        header, cells = header[:-1], [row[:-1] for row in cells]
    return [
        *_grid(header, cells),
        *([_n(left_out, "{n} more column would not fit.", "{n} more columns would not fit.")] if left_out else []),
    ]


def ranges(faces: list[Face], every: dict[str, list[Symbol]]) -> str:
    """The values that each column has, in one line."""
    parts = []
    for column, sample in list(faces[0].columns.items())[:MOST_COLUMNS]:
        if column not in ("ink", "label"):
            values = [value for face in faces if (value := face.columns.get(column)) is not None]
            numbers = sorted(value for value in values if type(value) is int)
            cell = _cell(tuple(dict.fromkeys(map(written, numbers or values))), sample, every)
            parts.append(
                cell if named(column).lower() in cell else _("{column} {mark}", column=named(column), mark=cell)
            )
    blank = [face for face in faces if all(face.columns[c] is None for c in face.columns if c not in ("ink", "label"))]
    parts += [f"{clipped(face.label)} ×{face.copies}" for face in blank[:MOST_COLUMNS]]
    if len(copies := {face.copies for face in faces}) == 1 and copies != {1}:
        parts.append(_("{number} of each", number=copies.pop()))
    return "; ".join(parts)


def _cell(values: tuple[str, ...], sample: Value, every: dict[str, list[Symbol]]) -> str:
    if len(values) > 1 and isinstance(sample, Symbol) and len(values) == len(every.get(sample.type.name or "", ())):
        return _("every {kind}", kind=named(sample.type.name or "").lower())
    if len(values) > 2 and type(sample) is int and values == tuple(str(int(values[0]) + n) for n in range(len(values))):
        return _("{least} to {most}", least=values[0], most=values[-1])
    return clipped(series(values))


def _grid(header: list[str], rows: list[list[str]]) -> list[Block]:
    more = (
        [_n(len(rows) - MOST_ROWS, "{n} more row would not fit.", "{n} more rows would not fit.")]
        if len(rows) > MOST_ROWS
        else []
    )
    return [Grid(header, rows[:MOST_ROWS]), *more]


def table(words: Phrases) -> list[Block]:
    rules = words.rules
    blocks: list[Block] = [Items([zone_item(words, zone) for zone in rules.zones])]
    if rules.zones:
        blocks.append(_("A card that joins a pile goes on top, and is then its last card. The first is at the bottom."))
    for is_secret, lead in (False, _("Keep track of these, in plain view:")), (True, _("Keep these secret:")):
        if tracks := [track_item(rules, track) for track in rules.tracks if track.is_secret == is_secret]:
            blocks += [lead, Items(tracks)]
    return blocks


def zone_item(words: Phrases, zone: Zone) -> Item:
    name = zone_name(zone)
    notes = [
        translated(_SIGHTS[zone.sight]).replace(_("the owner"), _("its team") if zone.per == "team" else _("the owner"))
    ]
    if zone.piles and zone.width:
        text = _("A grid of piles, {width} wide and {height} high, numbered row by row.")
        notes.insert(0, text.format(width=zone.width, height=zone.piles // zone.width))
    elif zone.piles is not None:
        notes.insert(0, _("A row of piles, {number} at first.", number=zone.piles))
    if zone.holds and len({face.type for face in words.rules.faces}) > 1:
        notes.append(_("Only {cards} go here.", cards=card_group(zone.holds).bare()))
    notes += [_("They stay in order.")] * zone.ordered + [_("Nobody may count them.")] * zone.uncounted
    label = "" if clipped(zone.label).lower() in name.lower() else f"“{clipped(zone.label)}”"
    figures = [figure_item(words, figure) for figure in words.rules.presentation.figures if figure.zone is zone]
    return Item(f"{bold(capital(name))}{aside(label, whose(zone))}. {' '.join(notes)}", figures)


def figure_item(words: Phrases, figure: Figure) -> Item:
    return Item(
        sentence(
            _(
                "“{label}” shows {value}",
                label=clipped(figure.label),
                value=words.of(words.folder.value(figure.value, {})),
            )
        )
    )


def start_of(rules: Rules, track: Track) -> str:
    if track.type == FLAG:
        return _("marked") if track.initial else _("unmarked")
    return _("an empty list") if track.initial == () else constant(track.initial, track.type, rules)


def track_label(track: Track) -> str:
    """Its description, if that says more than its name."""
    text = clipped(track.description or "")
    return "" if text.lower() in track_name(track).lower() else f"“{text}”"


def track_item(rules: Rules, track: Track) -> Item:
    owner = _("Only its team sees it.") if track.per == "team" else _("Only its owner sees it.")
    sight = {"private": owner, "hidden": _("Nobody sees it.")}.get(track.sight, "")
    return Item(
        _(
            "{track}{aside}: {value} at first.",
            track=bold(capital(track_name(track))),
            aside=aside(track_label(track), whose(track)),
            value=start_of(rules, track),
        )
        + f" {sight}".rstrip()
    )


def whose(holder: Zone | Track) -> str:
    return _("one for {each}", each=holders(holder).one(groups.EACH)) if holder.per else ""


def aside(*notes: str) -> str:
    return f" ({', '.join(filter(None, notes))})" if any(notes) else ""
