"""Checks the lines that say how a game is shown. One that a later file has made unfit is dropped without a word."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from cardlang.dsl import limits, types
from cardlang.dsl.check import looks
from cardlang.dsl.check.coercion import fit
from cardlang.dsl.check.context import Context, Scope, read
from cardlang.dsl.check.effect_texts import EffectTexts
from cardlang.dsl.check.routines import Routines
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.expressions import HOST_OF_IT, Var
from cardlang.dsl.ir.presentation import Arrangement, Figure, GuidePage, HouseRule, Presentation, Text
from cardlang.dsl.ir.statements import Routine, Tell
from cardlang.dsl.loading.budget import Budget, LimitExceeded
from cardlang.dsl.loading.constants import Evaluator
from cardlang.dsl.loading.files import BUNDLED, File, literal_text
from cardlang.dsl.loading.variants import Part
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face


def defines_only_for_presentation(context: Context) -> set[Part]:
    """The private defines that presentation calls and no rule does. Each is checked with the line that needs it."""
    merged = context.merged
    private = {node.name.text: part for node, part in context.parts(d.Define) if node.name.text.startswith("_")}
    lines = [line.node for line in merged.presentation.all_lines] + [show for show, _ in context.parts(d.Show)]
    if not (shown := _called_from(lines, private)):
        return shown
    rules = [part for part in merged.parts.values() if part not in shown and not isinstance(part.node, d.Show)]
    return shown - _called_from([*merged.hooks, *(node for part in rules for node in _versions(part))], private)


def _versions(part: Part | None) -> Iterator[n.Node]:
    while part:
        yield part.node
        part = part.replaced


def _called_from(nodes: list[n.Node], defines: dict[str, Part]) -> set[Part]:
    found: set[Part] = set()
    while nodes and defines:
        named = {defines.get(node.text) for node in n.walk(nodes) if isinstance(node, n.Name)}
        fresh = {part for part in named if part} - found
        found |= fresh
        nodes = [node for part in fresh for node in _versions(part)]
    return found


def _is_plain(figure: Figure) -> bool:
    return bool(figure.zone and not figure.limit and figure.value.type.innermost.sort != "card")


def _minutes(node: d.Length) -> tuple[int, int]:
    shortest, longest = node.shortest, node.longest or node.shortest
    for number in shortest, longest:
        if not 1 <= number.value <= limits.MINUTES:
            message = f"A game's length is from 1 to {limits.MINUTES:,} minutes."
            raise fault(number.span, message, "Say how long one game usually takes, as in `length 30 minutes`.")
    if shortest.value > longest.value:
        hint = f"Write `length {longest.value} to {shortest.value} minutes`."
        raise fault(shortest.span, "The shorter time comes first.", hint)
    return shortest.value, longest.value


class PresentationChecker:
    def __init__(self, routines: Routines) -> None:
        self.routines, self.values, self.context = routines, routines.values, routines.context
        self.merged = self.context.merged
        self.result = Presentation()
        self._inherited_budget = Budget()
        self._file_of_text: dict[Face, File] = {}

    def check(self) -> Presentation:
        context = self.context
        for show, part in context.parts(d.Show):
            columns, figure = set(context.columns_read), None
            with self._collecting(part.file):
                if not (show.zone and context.was_removed("value", show.zone.text)):
                    figure = self._figure(show, part.file)
                    self.result.figures.append(figure)
            # The columns that are read decide the order of a hand, and so the positions that saved moves name.
            # A plain figure on a zone has always counted for that, and the other lines must not.
            if not (figure and _is_plain(figure)):
                context.columns_read = columns
        columns = set(context.columns_read)
        order = {file: place for place, file in enumerate(self.merged.files)}
        lines = sorted(self.merged.presentation.in_force(), key=lambda line: (order[line.file], line.node.span.start))
        for node, file, _guards in lines:
            with self._collecting(file):
                self._line(node, file)
        self._reconcile_effect_texts()
        context.columns_read = columns
        with context.collecting():
            self._list_changes(self.merged.files[order[self.merged.guided_file] + 1 :])
        return self.result

    def _reconcile_effect_texts(self) -> None:
        if not (effects := list(self.context.parts(d.Effect))):
            return
        texts = EffectTexts(self.merged, self.context.faces, self.result, self._file_of_text)
        for effect, part in effects:
            with self._dropped_if_unfit():
                if warning := texts.reconcile(effect, part):
                    self.result.misprints.append(warning)
        last = self.merged.files[-1].source
        self.context.warnings += [one for one in self.result.misprints if one.span and one.span.source is last]

    def _collecting(self, file: File) -> AbstractContextManager[None]:
        return self.context.collecting() if file is self.merged.files[-1] else self._dropped_if_unfit()

    @contextmanager
    def _dropped_if_unfit(self) -> Iterator[None]:
        """Inherited lines have a budget of their own, so that they cannot take a variant over its limit."""
        context, budget = self.context, self.context.budget
        defines, warnings = dict(context.defines), list(context.warnings)
        context.budget = self.merged.budget = self._inherited_budget
        try:
            with context.faults.raising_at_once():
                yield
        except (GameError, LimitExceeded):
            # A define that failed here must report its fault again, if the last file needs it too.
            context.faulty_defines -= context.defines.keys() - defines.keys()
            context.defines = defines
        finally:
            context.budget = self.merged.budget = budget
            context.warnings[:] = warnings

    def _line(self, node: n.Node, file: File) -> None:
        result = self.result
        match node:
            case d.Look() if looks.is_of_the_table(self.merged, node):
                result.table_look |= {line.name.text: looks.table_field(self.merged, line) for line in node.lines}
            case d.Look():
                faces = looks.faces_of(self.merged, node.subject)
                for line in node.lines:
                    with self._collecting(file):
                        texts = dict(looks.card_field(self.merged, node, line, faces))
                        for face, text in texts.items():
                            result.looks.setdefault(face, {})[line.name.text] = text
                        if line.name.text == "text":
                            self._file_of_text |= dict.fromkeys(texts, file)
                        if line.name.text == "picture" and file.source.path:
                            self._warn_of_missing_pictures(line, texts.values(), file.source.path.parent)
            case d.Guide():
                result.guide.append(GuidePage(self._text(node.title) if node.title else [], self._text(node.text)))
            case d.Length():
                result.minutes = _minutes(node)
            case d.Tip() if not self.context.was_removed("step", node.name.text):
                result.tips[self.routines.statements.action(node.name).name] = self._text(node.text)
            case d.Arrange() if not self.context.was_removed("value", node.name.text):
                zone = self.context.zone(node.name)
                result.arrangements[zone] = self._arrangement(node, zone)
            case d.Tell() if not self.context.was_removed("step", node.name.text):
                if routine := self._routine_known_to(file, node.name):
                    scope = Scope({}).bind(*routine.params)
                    condition = self.routines.statements.condition(node.condition, scope) if node.condition else None
                    routine.tells += (Tell(condition, self.values.wording(node.text, scope), node.span),)

    def _warn_of_missing_pictures(self, line: d.LookLine, texts: Iterable[Text], folder: Path) -> None:
        names = dict.fromkeys(looks.plain(line, text) for text in texts)
        # Unlike `Path.is_file`, this raises nothing for a name that no file could have.
        if missing := [name for name in names if name and not os.path.isfile(folder / name)]:
            others = f", nor {len(missing) - 1} more that this line names" * (len(missing) > 1)
            hint = "Give the path from the folder of this file."
            self.context.warn(line.value.span, f"There is no picture `{missing[0]}`{others}.", hint)

    def _text(self, string: n.String) -> Text:
        self.merged.text(string)  # This pays for its length.
        return looks.text_of(Evaluator(self.merged), string)

    def _routine_known_to(self, file: File, name: n.Name) -> Routine | None:
        """The version of a phase or an action that was in force in `file`, if that version can still run."""
        context, files = self.context, self.merged.files
        part = self.merged.parts.get(("step", name.text))
        if not part:
            known = [key for space, key in self.merged.parts if space == "step"]
            raise context.unknown(name, "phase or action", known)
        while part.replaced and files.index(part.file) > files.index(file):
            part = part.replaced
        return self.routines.bodies.get(part)

    def _figure(self, node: d.Show, file: File) -> Figure:
        zone = self.context.zone(node.zone) if node.zone else None
        if node.per and (zone or node.per.text != "player"):
            hint = "Write `on ZONE` for each of its piles, or `per player`, or neither for the whole table."
            raise fault(node.per.span, "A figure cannot stand here.", hint)
        params = self._pile_parameters(zone) if zone else [Var("me", types.PLAYER)] if node.per else []
        scope = Scope({}).bind(*params)
        value = self.values.check(node.value, scope)
        if value.type.innermost.sort in ("pile", "offer"):
            raise fault(
                value.span,
                f"A figure is a number, a name or the like, not {value.type.spoken()}.",
                "Show `count(it)`, or a column such as `top(it).label`.",
            )
        limit = self.values.typed(node.limit, types.NUMBER, scope) if node.limit else None
        value = fit(value, types.NUMBER, scope) if limit else value
        path = file.source.path
        is_optional = file is not self.merged.files[-1] or bool(path and path.parent == BUNDLED)
        return Figure(self.merged.text(node.label), zone, params, value, limit, is_optional)

    def _pile_parameters(self, zone: Zone) -> list[Var]:
        context, pile = self.context, Var("it", types.Type("pile", zone.holds))
        is_taken = any("card" in table.columns for table in context.tables.values())
        if not zone.host_type or is_taken or "card" in context.zones or "card" in context.tracks:
            return [pile]
        return [pile, Var(HOST_OF_IT, types.Type("card", zone.host_type), read(pile, zone.span))]

    def _arrangement(self, node: d.Arrange, zone: Zone) -> Arrangement:
        card = types.Type("card", zone.holds)
        subject = Var("it", card if node.manner == "by" else types.list_of(card))
        value = self.values.check(node.value, Scope({}).bind(subject))
        if node.manner == "by" and (value.type.inner or value.type.sort in ("card", "pile", "offer", "scale")):
            message = f"Cards are arranged by a number, a name or the like, not {value.type.spoken()}."
            raise fault(value.span, message, "Give a column, as in `by it.suit`. For a list of groups, write `as`.")
        if node.manner == "as" and not (value.type.depth == 2 and value.type.innermost.sort == "card"):
            message = f"This must be a list of lists of cards, but it is {value.type.spoken()}."
            raise fault(value.span, message, "Give one list for each group. To sort by a column, write `by`.")
        return Arrangement("by" if node.manner == "by" else "as", subject, value)

    def _list_changes(self, later: list[File]) -> None:
        """Notes what has changed since the guide was written, for a screen to list after it."""
        variants, settings = [file for file in later if file.base], self.merged.settings
        for file in self.merged.files:
            with suppress(GameError):
                abouts = [self._text(item.text) for item in file.items if isinstance(item, d.About)]
                if file in variants:
                    title = literal_text(file.header.title)
                    self.result.house_rules.append(HouseRule(title, abouts[-1] if abouts else []))
                elif abouts and not isinstance(file.header, d.LibraryHeader):
                    self.result.aim = abouts[-1]
        for name in settings.declared:
            if name in settings.requested or any(line.file in variants for line in settings.set_lines(name)):
                self.result.changed_settings.add(name)
