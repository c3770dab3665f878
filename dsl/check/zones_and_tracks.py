"""Checks the declarations of teams, zones and tracks."""

from __future__ import annotations

from cardlang.dsl import limits, types
from cardlang.dsl.check.context import Context
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.card_tables import FIRST_HERE
from cardlang.dsl.loading.constants import Evaluator
from cardlang.dsl.loading.suggestions import name_hint
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import in_play, spoken_type, type_of, words

SIGHTS = ("public", "private", "hidden", "top visible", "hidden from owner")


def declare(context: Context) -> None:
    for teams, _ in context.parts(d.Teams):
        with context.collecting("teams"):
            context.teams = _teams(context, teams)
    piles = 0
    for zone_node, _ in context.parts(d.Zone):
        with context.collecting(zone_node.name.text):
            context.zones[zone_node.name.text] = zone = _zone(context, zone_node)
            piles += _holder_count(context, zone) * (zone.piles or 1)
            if piles > limits.PILES:
                raise LimitExceeded(zone.span, f"A game may have at most {limits.PILES:,} piles.", "Start with fewer.")
    for track_node, _ in context.parts(d.Track):
        with context.collecting(track_node.name.text):
            context.tracks[track_node.name.text] = track = _track(context, track_node)
            if track.host_type:
                context.budget.spend(_holder_count(context, track), track.span)
    _check_names_differ(context)


def _holder_count(context: Context, zone: Zone | Track) -> int:
    if zone.host_type:
        context.budget.spend(len(context.card_types[zone.host_type]) // 4, zone.span)
        return sum(face.copies for face in context.tables[zone.host_type].faces)
    return context.merged.players if zone.per else 1


def _teams(context: Context, node: d.Teams) -> list[int]:
    players = context.merged.players
    size = Evaluator(context.merged).typed(node.size, int)
    if size < 1 or players % size:
        raise fault(
            node.span,
            f"This many players cannot form teams of {size}.",
            f'Refuse this number with `require players mod {max(size, 2)} == 0 "why"`.',
        )
    return [seat % (players // size) for seat in range(players)]


def _per(context: Context, node: d.Zone | d.Track) -> tuple[str | None, str | None]:
    per = node.per
    if per is None:
        return None, None
    if per.text in context.card_types:
        if node.name.text in context.tables[per.text].columns or node.name.text == "owner":
            raise fault(node.name.span, f"{per.text} cards already have `{node.name.text}`.", "Pick another name.")
        return "card", per.text
    if per.text not in ("player", "team"):
        context.faults.skip_lost(per.text)
        hint = name_hint(per.text, ["player", "team", *context.card_types], "words", "") or "For example: per player"
        raise fault(per.span, "After `per` comes `player`, `team` or a card type.", hint)
    if per.text == "team" and context.teams is None:
        context.faults.skip_lost("teams")
        raise fault(per.span, "This game has no teams.", "Declare them with `teams of 2`.")
    return per.text, None


def _zone(context: Context, node: d.Zone) -> Zone:
    per, host_type = _per(context, node)
    label = context.merged.text(node.description) if node.description else words(node.name.text).capitalize()
    zone = Zone(node.name.text, label, node.name.span, per, host_type, "", False, False, None, None)
    seen: set[str] = set()
    for trait in node.traits:
        match trait:
            case d.Holds():
                topic, zone.holds = "what it holds", context.card_type(trait.card_type)
            case d.PileCount():
                topic, zone.piles = "how many piles it has", Evaluator(context.merged).typed(trait.count, int)
                if zone.piles < 0:
                    raise fault(trait.span, f"A row cannot have {zone.piles} piles.", "Give it 0 or more.")
            case d.Grid():
                width, height = (Evaluator(context.merged).typed(side, int) for side in (trait.width, trait.height))
                if min(width, height) < 1:
                    raise fault(trait.span, f"A grid cannot be {width} by {height}.", "Make each side 1 or more.")
                topic, zone.piles, zone.width = "how many piles it has", width * height, width
            case d.Trait(word=word) if word in SIGHTS:
                topic, zone.sight = "who sees it", word
                if word in ("private", "hidden from owner") and not per:
                    raise fault(trait.span, f"Only a zone with an owner can be `{word}`.", "Add `per player`.")
            case _:
                topic = f"that it is {trait.span.text}"
                setattr(zone, trait.span.text, True)
        if topic in seen:
            raise fault(trait.span, f"This zone already says {topic}.", "Keep one of the two.")
        seen.add(topic)
    if not zone.sight:
        raise fault(node.name.span, f"`{zone.name}` must say who sees its cards.", f"Add one of: {', '.join(SIGHTS)}.")
    return zone


def _track(context: Context, node: d.Track) -> Track:
    per, host_type = _per(context, node)
    value = Evaluator(context.merged).value(node.value)
    given = type_of(value) or types.UNKNOWN
    if given.innermost.sort == "card":
        raise fault(
            node.value.span, "A track cannot start with a card in it.", "Start with `none`, and set it in setup."
        )
    if node.type and (word := node.type.span.text) in ("private", "hidden") and word not in context.tables:
        hint = f"Write `{word} track {node.name.text} …`."
        raise fault(node.type.span, "Who sees a track is said before the word `track`.", hint)
    of = context.stated_type(node.type) if node.type else given
    if of.innermost in (types.NONE, types.UNKNOWN):
        example = "list of Number" if of.inner else "Player"
        raise fault(
            node.value.span,
            f"`{node.value.span.text}` does not tell what this track will hold.",
            f"State its type, as in `track {node.name.text}: {example} = {node.value.span.text}`.",
        )
    if of.innermost.sort in ("pile", "offer"):
        raise fault(node.span, f"A track cannot hold {of.spoken()}.", "Keep a card, a player or a number in it.")
    if types.join(of, given) != of:
        hint = (
            "Start it as `none`."
            if of.may_be_none
            else "Start it as `[]`."
            if of.inner
            else f"Start it as {of.spoken()}."
        )
        raise fault(node.value.span, f"This must be {of.spoken()}, but it is {spoken_type(value)}.", hint)
    if node.sight and host_type:
        hint = f"Leave out `{node.sight}`: a card's track is seen only by those who see the card."
        raise fault(node.span, f"A track per card cannot be `{node.sight}`.", hint)
    if node.sight == "private" and not per:
        hint = "Add `per player`, or write `hidden` for a value that nobody sees."
        raise fault(node.span, "Only a track with an owner can be `private`.", hint)
    description = context.merged.text(node.description) if node.description else None
    sight = node.sight or "public"
    return Track(node.name.text, description, node.name.span, per, host_type, of, in_play(value), sight)


def _check_names_differ(context: Context) -> None:
    """Settings, kinds, their values, card types, zones and tracks share one set of names."""
    names = [setting.name for setting in context.merged.settings.declared.values()]
    names += [table.name for table in context.tables.values()]
    names += [n.Name(symbol.span, symbol.name) for symbol in context.symbols.values()]
    holders: list[Zone | Track] = [*context.zones.values(), *context.tracks.values()]
    names += [n.Name(holder.span, holder.name) for holder in holders]
    sources = {source: place for place, source in enumerate(s for file in context.merged.files for s in file.sources)}
    first: dict[str, Span] = {}
    for name in sorted(names, key=lambda name: (sources[name.span.source], name.span.start)):
        if first.setdefault(name.text, name.span) != name.span:
            context.faults.faulty.add(name.text)
            message = f"`{name.text}` is already declared."
            context.report(fault(name.span, message, "Pick another name.", [(first[name.text], FIRST_HERE)]))
