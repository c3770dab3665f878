"""The short sheet's account of a game's cards, zones and tracks."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.blocks import Block, Grid, bold
from cardlang.dsl.rule_sheet.language.text import sentence, series
from cardlang.dsl.rule_sheet.language.vocabulary import grammar, possessive
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.names import holders, track_name, zone_name
from cardlang.dsl.rule_sheet.sections import components as full
from cardlang.dsl.rule_sheet.sections.card_texts import unlisted_columns
from cardlang.dsl.rule_sheet.steps.brief_steps import BriefSteps
from cardlang.dsl.types import FLAG, NUMBER
from cardlang.dsl.values import Face, Symbol

_LONGEST_TABLE = 20
_SIGHTS = {
    "hidden": N_("face down"),
    "top visible": N_("only the top card shows"),
    "public": N_("face up"),
    "private": N_("hidden from the others"),
    "hidden from owner": N_("seen only by the others"),
}


def components(steps: BriefSteps) -> list[Block]:
    rules = steps.rules
    kinds, unlisted = full.kinds(rules), unlisted_columns(rules)
    blocks: list[Block] = []
    for card_type, faces in full.by_type(rules.faces).items():
        blocks += _cards(steps, faces, kinds, unlisted[card_type])
    blocks += full.scale_note(rules)
    if not steps.is_guided:
        blocks += [block for name, symbols in kinds.items() for block in full.kind_table(name, symbols)]
    return [*blocks, _places(steps), _counts(steps)]


def _cards(steps: BriefSteps, faces: list[Face], kinds: dict[str, list[Symbol]], unlisted: set[str]) -> list[Block]:
    """A long table is left to the cards themselves, unless they have names to look up."""
    head = bold(full.how_many(faces))
    table, *notes = full.face_table(faces, kinds, unlisted)
    assert isinstance(table, Grid)
    has_texts = any(type(value) is str for column, value in faces[0].columns.items() if column not in ("ink", "label"))
    is_long = len(table.rows) > _LONGEST_TABLE and steps.is_guided and not has_texts
    if is_long or (len(table.rows) == 1 and not unlisted):
        return [sentence(": ".join(filter(None, [head, full.ranges(faces, kinds)])))]
    return [head, table, *notes]


def _places(steps: BriefSteps) -> str:
    """A guided game's open piles need no mention unless a step names them, since players lay cards where they like."""
    by_holder: dict[str, list[str]] = {}
    for zone in steps.rules.zones:
        if not steps.is_guided or zone.sight != "public" or zone.piles or zone in steps.read:
            by_holder.setdefault(_each(zone), []).append(_zone(zone))
    shared = by_holder.pop("", [])
    lines = [_("Leave room on the table for {zones}", zones=series(shared))] * bool(shared)
    lines += [_("{each} has their own {zones}", each=each, zones=series(zones)) for each, zones in by_holder.items()]
    return " ".join(map(sentence, lines))


def _zone(zone: Zone) -> str:
    name, notes = bold(zone_name(zone)), [translated(_SIGHTS[zone.sight])]
    if zone.piles and zone.width:
        notes.append(_("{width} wide and {height} high", width=zone.width, height=zone.piles // zone.width))
    elif zone.piles and zone.piles > 1 and grammar().is_plural(zone_name(zone)):
        name = f"{zone.piles} {name}"
    elif zone.piles:
        notes.append(_("{number} piles", number=zone.piles))
    notes += [_("kept in order")] * (zone.ordered and zone.sight != "public")
    notes += [_("not to be counted")] * zone.uncounted
    return (name if zone.per else _("the {thing}", thing=name)) + full.aside(*notes)


def _counts(steps: BriefSteps) -> str:
    by_holder: dict[str, list[str]] = {}
    for track in steps.rules.tracks:
        if not steps.is_bookkeeping(track) or (track in steps.read and track.initial):
            by_holder.setdefault(_each(track), []).append(_track(steps.rules, track))
    parts = [possessive(each, series(tracks)) if each else series(tracks) for each, tracks in by_holder.items()]
    return _("Use paper or counters for {tracks}.", tracks="; ".join(parts)) if parts else ""


def _each(part: Zone | Track) -> str:
    return holders(part).one(groups.EACH) if part.per else ""


def _track(rules: Rules, track: Track) -> str:
    """A track that starts with nothing need not say so."""
    name, start = bold(track_name(track)), _("{value} at first", value=full.start_of(rules, track))
    is_blank = track.initial in (None, ()) or (not track.initial and track.type in (NUMBER, FLAG))
    name = name if track.per else _("the {thing}", thing=name)
    return name + full.aside(full.track_label(track), start * (not is_blank), _("secret") * track.is_secret)
