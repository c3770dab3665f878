"""Runs the checks in order and gathers the result."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl import declarations as d
from cardlang.dsl import types
from cardlang.dsl.changes import Design
from cardlang.dsl.check import calls, holders, waiting
from cardlang.dsl.check.context import Context, Scope
from cardlang.dsl.check.expressions import Expressions
from cardlang.dsl.check.routines import Routines
from cardlang.dsl.check.scenarios import ScenarioStatements
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.files import File, fixed_text
from cardlang.dsl.rules import Criterion, Figure, Rules, Setting, Var


def build(design: Design, game: File, scenarios: Sequence[d.Scenario] = ()) -> Rules:
    """`game` is the file that was asked for; any others that it does not build on are added variants."""
    context = Context(design)
    routines = Routines(context)
    holders.declare(context)
    routines.declare()
    if ("step", "main") not in design.parts and isinstance(game.root.header, d.GameHeader):
        hint = "Add `phase main:` with what happens in play."
        context.errors += fault(game.root.header.span, "This game has no `main` phase.", hint).diagnostics
    context.stop_if_faulty()

    values = routines.values
    rules = _outline(context, routines, game)
    for _, part in context.parts(d.Define):
        with context.collecting():
            calls.define_of(values, part)
    routines.check_bodies()
    for _, part in context.parts(d.Trigger):
        with context.collecting():
            rules.triggers.append(routines.trigger(part))
    for show, _ in context.parts(d.Show):
        with context.collecting():
            if not context.was_removed("value", show.zone.text):
                rules.figures.append(_figure(values, show))
    mine = Scope({}).bind(rules.me)
    for goal, _ in context.parts(d.Goal):
        for criterion in goal.criteria:
            with context.collecting():
                score = values.typed(criterion.value, types.NUMBER, mine)
                rules.goal.append(Criterion(criterion.direction == "highest", score))
    for hint_node, _ in context.parts(d.Hint):
        with context.collecting():
            rules.hint = values.typed(hint_node.value, types.NUMBER, mine)
    waiting.analyse(context, rules.triggers)
    rules.scenarios = [ScenarioStatements(context).scenario(scenario) for scenario in scenarios]
    context.stop_if_faulty()
    rules.warnings = design.settings.warnings + context.warnings
    return rules


def _outline(context: Context, routines: Routines, game: File) -> Rules:
    design = context.design
    own = game.lineage()
    playable = [file for file in design.files if not isinstance(file.header, d.LibraryHeader)]
    abouts = [item for file in playable for item in file.items if isinstance(item, d.About)]
    return Rules(
        title=fixed_text(game.header.title),
        about=design.text(abouts[-1].text) if abouts else "",
        variants=[fixed_text(file.header.title) for file in playable if file not in own],
        players=design.players,
        teams=context.teams,
        settings=[
            Setting(name, design.settings.value(node.name), design.text(node.description) if node.description else None)
            for name, node in design.settings.declared.items()
            if not name.startswith("_")
        ],
        symbols=list(context.symbols.values()),
        faces=context.faces,
        cards=[index for index, face in enumerate(context.faces) for _ in range(face.copies)],
        zones=list(context.zones.values()),
        tracks=list(context.tracks.values()),
        figures=[],
        phases=context.phases,
        actions=context.actions,
        reasons=routines.reasons,
        triggers=[],
        before_turn=routines.turn_hooks["before"],
        after_turn=routines.turn_hooks["after"],
        me=Var("me", types.PLAYER),
        goal=[],
        hint=None,
        scenarios=[],
        warnings=[],
    )


def _figure(values: Expressions, node: d.Show) -> Figure:
    context = values.context
    zone = context.zones.get(node.zone.text)
    if zone is None:
        raise context.unknown(node.zone, "zone", list(context.zones))
    pile = Var("it", types.Type("pile", zone.holds))
    value = values.check(node.value, Scope({}).bind(pile))
    if value.type.innermost.sort in ("card", "pile", "offer"):
        raise fault(value.span, f"A figure is a number, a name or the like, not {value.type.spoken()}.")
    return Figure(context.design.text(node.label), zone, pile, value)
