"""The short sheet's account of a game's cards, zones and tracks."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet import components as full
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Item, Items, bold
from cardlang.dsl.rule_sheet.brief_steps import BriefSteps
from cardlang.dsl.rule_sheet.names import track_name, zone_name
from cardlang.dsl.rule_sheet.text import (
    sentence,
    series,
)
from cardlang.dsl.types import FLAG, NUMBER
from cardlang.dsl.values import Face, Symbol

_LONGEST_TABLE = 16
_SIGHTS = {
    "hidden": N_("Face down: {zones}"),
    "top visible": N_("Only the top card shows: {zones}"),
    "public": N_("Face up: {zones}"),
    "private": N_("Seen only by the owner: {zones}"),
    "hidden from owner": N_("Seen by all but the owner: {zones}"),
}


def components(steps: BriefSteps) -> list[Block]:
    rules = steps.rules
    kinds = full.kinds(rules)
    blocks = [block for faces in full.by_type(rules.faces).values() for block in _cards(steps, faces, kinds)]
    blocks += full.scale_note(rules)
    if not steps.is_guided:
        blocks += [block for name, symbols in kinds.items() for block in full.kind_table(name, symbols)]
    items = [
        Item(sentence(translated(template, zones=series(zones))))
        for sight, template in _SIGHTS.items()
        if (zones := [_zone(zone) for zone in rules.zones if zone.sight == sight])
    ]
    tracks = [
        track for track in rules.tracks if not steps.is_bookkeeping(track) or (track in steps.read and track.initial)
    ]
    if tracks:
        items.append(Item(_("Keep track of: {tracks}.", tracks=series([_track(rules, track) for track in tracks]))))
    return [*blocks, Items(items)]


def _track(rules: Rules, track: Track) -> str:
    """A track that starts with nothing need not say so."""
    name, start = track_name(track), _("{value} at first", value=full.start_of(rules, track))
    is_blank = track.initial in (None, ()) or (not track.initial and track.type in (NUMBER, FLAG))
    notes = [full.track_label(track), full.whose(track), start * (not is_blank), _("secret") * track.is_secret]
    return bold(name) + full.aside(*notes)


def _cards(steps: BriefSteps, faces: list[Face], kinds: dict[str, list[Symbol]]) -> list[Block]:
    """A long table is left to the cards themselves, unless it has texts to look up."""
    head = bold(full.how_many(faces))
    table, *notes = full.face_table(faces, kinds)
    assert isinstance(table, Grid)
    has_texts = any(type(value) is str for column, value in faces[0].columns.items() if column not in ("ink", "label"))
    if len(table.rows) == 1 or (len(table.rows) > _LONGEST_TABLE and steps.is_guided and not has_texts):
        return [sentence(": ".join(filter(None, [head, full.ranges(faces, kinds)])))]
    return [head, table, *notes]


def _zone(zone: Zone) -> str:
    notes = [full.whose(zone)]
    if zone.piles and zone.width:
        notes.append(_("{width} wide and {height} high", width=zone.width, height=zone.piles // zone.width))
    elif zone.piles:
        notes.append(_("{number} piles", number=zone.piles))
    notes += [_("kept in order")] * (zone.ordered and zone.sight != "public") + [
        _("not to be counted")
    ] * zone.uncounted
    return bold(zone_name(zone)) + full.aside(*notes)
