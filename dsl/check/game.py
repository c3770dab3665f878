"""Runs the checks in order and gathers the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from cardlang.dsl import types
from cardlang.dsl.check import call_graph, calls, zones_and_tracks
from cardlang.dsl.check.context import Context, Scope
from cardlang.dsl.check.presentation import PresentationChecker, defines_only_for_presentation
from cardlang.dsl.check.routines import Routines
from cardlang.dsl.check.scenarios import ScenarioStatements
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.presentation import Presentation
from cardlang.dsl.ir.rules import Criterion, Rules, Setting
from cardlang.dsl.loading.files import File, literal_text
from cardlang.dsl.loading.spreadsheets.tables import spellings_in
from cardlang.dsl.loading.suggestions import closest_hint
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


def build(
    merged: MergedGame,
    game: File,
    scenarios: Sequence[d.Scenario] = (),
    node_types: dict[n.Node, types.Type] | None = None,
) -> Rules:
    """`game` is the file that was asked for; any others that it does not build on are added variants.

    Errors are collected in `merged.faults`. If there are any, the rules must not be used.
    """
    context = Context(merged, node_types)
    routines = Routines(context)
    zones_and_tracks.declare(context)
    routines.declare()
    if ("step", "main") not in merged.parts and isinstance(game.root.header, d.GameHeader):
        with context.collecting():
            _no_main(context, game)

    values = routines.values
    rules = _initial_rules(context, routines, game)
    postponed = defines_only_for_presentation(context)
    for _, part in context.parts(d.Define):
        with context.collecting():
            if part not in postponed:
                calls.define_of(values, part)
    routines.check_bodies()
    for _, part in context.parts(d.Trigger):
        with context.collecting():
            rules.triggers.append(routines.trigger(part))
    mine = Scope({}).bind(rules.me)
    for goal, _ in context.parts(d.Goal):
        for criterion in goal.criteria:
            with context.collecting():
                score = values.typed(criterion.value, types.NUMBER, mine)
                rules.goal.append(Criterion(criterion.direction == "highest", score))
    for hint_node, _ in context.parts(d.Hint):
        with context.collecting():
            rules.hint = values.typed(hint_node.value, types.NUMBER, mine)
    rules.presentation = PresentationChecker(routines).check()
    call_graph.analyse(context, rules.triggers)
    rules.columns_read = frozenset(context.columns_read)
    rules.scenarios = [ScenarioStatements(context).scenario(scenario) for scenario in scenarios]
    rules.warnings = merged.settings.warnings + context.warnings
    return rules


def _no_main(context: Context, game: File) -> None:
    context.faults.skip_lost("main")
    message, hint = "This game has no `main` phase.", "Add `phase main:` with what happens in play."
    if removal := context.merged.removed.get(("step", "main")):
        raise fault(removal.node.span, "A game cannot do without `main`.", "Change it with `replace phase main:`.")
    for phase, _ in islice(context.parts(d.Phase), 1000):
        if close := closest_hint(phase.name.text, ["main"]):
            raise fault(phase.name.span, message, close)
    raise fault(game.root.header.span, message, hint)


def _text(context: Context, string: n.String) -> str:
    with context.collecting():
        return context.merged.text(string)
    return ""


def _title(context: Context, file: File) -> str:
    with context.collecting():
        return literal_text(file.header.title)
    return ""


def _settings(context: Context) -> Iterator[Setting]:
    settings = context.merged.settings
    for name, node in settings.declared.items():
        description = _text(context, node.description) if node.description else None
        if not name.startswith("_") and name not in context.faults.faulty:
            lines = [node.name, *(change.node for change in settings.set_lines(name))]
            span = None if name in settings.requested else lines[-1].span
            yield Setting(name, settings.value(node.name), description, span)


def _initial_rules(context: Context, routines: Routines, game: File) -> Rules:
    merged = context.merged
    own = game.lineage()
    playable = [file for file in merged.files if not isinstance(file.header, d.LibraryHeader)]
    abouts = [item for file in playable for item in file.items if isinstance(item, d.About)]
    return Rules(
        title=_title(context, game),
        about=_text(context, abouts[-1].text) if abouts else "",
        variants=[_title(context, file) for file in playable if file not in own],
        players=merged.players,
        teams=context.teams,
        settings=list(_settings(context)),
        symbols=list(context.symbols.values()),
        faces=context.faces,
        cards=[index for index, face in enumerate(context.faces) for _ in range(face.copies)],
        zones=list(context.zones.values()),
        tracks=list(context.tracks.values()),
        presentation=Presentation(),
        phases=context.phases,
        actions=context.actions,
        reasons=routines.reasons,
        on_pass=routines.on_pass,
        triggers=[],
        before_turn=routines.turn_hooks["before"],
        after_turn=routines.turn_hooks["after"],
        me=context.me,
        goal=[],
        hint=None,
        scenarios=[],
        warnings=[],
        routines=context.routines,
        sources=[file.source for file in merged.files],
        phrasebook=Phrasebook(
            spellings=(one for file in merged.files if file.sheets for one in spellings_in(file.items))
        ),
    )
