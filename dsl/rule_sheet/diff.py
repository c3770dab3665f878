"""The sheet for `--diff` and `--since`, which holds only what differs between two versions of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.dsl.ir.components import original_label
from cardlang.dsl.ir.expressions import Call
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Requirement
from cardlang.dsl.load import players_in_words
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Heading, Item, Items, bold, section
from cardlang.dsl.rule_sheet.language.text import capital, clipped, series
from cardlang.dsl.rule_sheet.language.vocabulary import named, titled, written
from cardlang.dsl.rule_sheet.phrases.names import card_group
from cardlang.dsl.rule_sheet.sections import components, glossary, passages
from cardlang.dsl.rule_sheet.sections.actions import action_item, rule_items, trigger_item
from cardlang.dsl.rule_sheet.sections.contents import contents
from cardlang.dsl.rule_sheet.steps.brief_steps import BriefSteps
from cardlang.dsl.rule_sheet.steps.statements import Steps
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Value

_FaceKey = tuple[Span | str, str, int]
_MOST_LABELS = 6
_TOPICS: dict[str, tuple[type[n.Node], ...]] = {
    N_("The aim"): (d.Goal, d.Teams),
    N_("The table"): (d.Zone, d.Track, d.Show),
    N_("How play goes"): (d.Phase,),
    N_("What players can do"): (d.Action,),
    N_("What the cards do"): (d.Effect,),
    N_("Rules"): (d.Rule,),
    N_("What happens by itself"): (d.Trigger,),
    N_("Terms"): (d.Define,),
}


class Edition(NamedTuple):
    """One version of a game. Compared versions share a loader, so a file that both have gives them the same nodes."""

    rules: Rules
    merged: MergedGame
    base: Edition | None = None  # the version that the guide describes, if house rules or settings have changed it


def house_rules(old: Edition, new: Edition, steps: BriefSteps) -> list[Block]:
    """The changes for the short sheet, in one list and without what they replace."""
    before, after = _Describer(old, _steps(old, in_full=False)), _Describer(new, steps)
    items = [
        Item(_("{setting}: {new} instead of {old}", setting=name, new=bold(now), old=was) + ".")
        for name, was, now, _key in _settings(old.rules, new.rules)
        if was
    ]
    for sorts in _TOPICS.values():
        items += _changes(before, after, [sort for sort in sorts if sort not in (d.Show, d.Track)], with_old=False)
    return [*_new_abouts(old, new), *[Items(items)] * bool(items), *_cards(old.rules, new.rules, tables=False)]


def _steps(edition: Edition, *, in_full: bool) -> Steps:
    steps = Steps(edition.rules) if in_full else BriefSteps(edition.rules, None)
    steps.inline = False
    return steps


def _new_abouts(old: Edition, new: Edition) -> list[str]:
    known = passages.abouts(old.merged, old.merged.files)
    later = [file for file in new.merged.files if file not in old.merged.files]
    return [text for text in passages.abouts(new.merged, later) if text not in known]


def differences(old: Edition, new: Edition, *, in_full: bool) -> list[Block]:
    before, after = (_Describer(side, _steps(side, in_full=in_full)) for side in (old, new))
    rows = [[name, was or "–", now, key] for name, was, now, key in _settings(old.rules, new.rules)]
    blocks = section(
        _("Settings"), [Grid([_("Setting"), _("Was"), _("Now"), _("Name for --set")], rows)] if rows else []
    )
    blocks += section(_("The cards"), _cards(old.rules, new.rules))
    for topic, sorts in _TOPICS.items():
        blocks += section(translated(topic), [Items(list(_changes(before, after, sorts, with_old=True)))])
    players, base = _n(new.rules.players, "{n} player", "{n} players"), clipped(old.rules.title)
    lead = _("For {players}, compared with {base}.", players=players, base=base)
    if (counts := player_counts(new)) != player_counts(old):
        blocks = [
            _(
                "It is for {counts}, instead of {before}.",
                counts=players_in_words(counts),
                before=players_in_words(player_counts(old)),
            ),
            *blocks,
        ]
    if old.rules.players != new.rules.players:
        lead = _(
            "{base} is not for {players}, so this is compared with its rules for {count}.",
            base=base,
            players=players,
            count=old.rules.players,
        )
    elif not blocks:
        return [_("Nothing changes: for {players}, these are the rules of {base}.", players=players, base=base)]
    return [
        Heading(1, _("{title}: what changes", title=passages.title(new.rules))),
        *_new_abouts(old, new),
        lead,
        *blocks,
    ]


def player_counts(edition: Edition) -> range:
    return next(counts for file in reversed(edition.merged.files) if (counts := file.player_range))


def _changes(before: _Describer, after: _Describer, sorts: Sequence[type[n.Node]], *, with_old: bool) -> Iterator[Item]:
    for key in after.parts | before.parts:
        old, new = (node if type(node := side.parts.get(key)) in sorts else None for side in (before, after))
        if old is new:
            continue
        was, now = before.part(old) if old else [], after.part(new) if new else []
        if was and now and was != now:
            yield from (item._replace(text=_("Changed: {text}", text=item.text)) for item in now)
            yield from (item._replace(text=_("It was: {text}", text=item.text)) for item in was if with_old)
        elif now and not was:
            yield from (item._replace(text=_("New: {text}", text=item.text)) for item in now)
        elif was and not now:
            is_named = bool(old.description) if isinstance(old, d.Effect) else isinstance(old, d.Phase | d.Action)
            yield from (
                Item(_("Removed: {text}", text=item.text), () if is_named else item.under, item.numbered)
                for item in was
            )
    if d.Phase in sorts:
        for side, other, change in (after, before, _("New")), (before, after, _("Removed")):
            unmatched = Counter(hook.span.text.strip() for hook in other.hooks)
            for hook in side.hooks:
                unmatched[text := hook.span.text.strip()] -= 1
                if unmatched[text] < 0:
                    yield from side.hook(hook, change)


class _Describer:
    """Words the declarations of one edition."""

    def __init__(self, edition: Edition, steps: Steps) -> None:
        self.rules = edition.rules
        self.hooks = edition.merged.hooks
        self.parts = dict(_by_written_name(edition.merged))
        self.steps = steps
        found = contents(edition.rules)
        self.routines = {routine.span: routine for routine in found.routines}
        self.defines = dict.fromkeys(part.define for part in found.values if isinstance(part, Call))

    def part(self, node: n.Node) -> list[Item]:
        rules, steps, words = self.rules, self.steps, self.steps.words
        match node:
            case d.Goal():
                return [Item(text) for text in passages.goal(steps)]
            case d.Teams():
                return [Item(passages.teams(rules))]
            case d.Zone():
                return [Item(components.zone_item(words, z).text) for z in rules.zones if z.name == node.name.text]
            case d.Track():
                return [components.track_item(rules, track) for track in rules.tracks if track.name == node.name.text]
            case d.Show():
                figures = [figure for figure in rules.presentation.figures if _lies_in(figure.value.span, node.span)]
                return [
                    Item(
                        _(
                            "Beside {zone}, {figure}",
                            zone=bold(named(f.zone.name)),
                            figure=components.figure_item(words, f).text,
                        )
                    )
                    for f in figures
                    if f.zone
                ]
            case d.Phase():
                return [passages.phase_item(steps, rules.phases[node.name.text])]
            case d.Action():
                action = rules.actions[node.name.text]
                item = action_item(steps, action)
                beside = (
                    _(" Open wherever {action} is.", action=bold(named(node.alongside.text))) if node.alongside else ""
                )
                return [item._replace(text=item.text + _(" Open at any time.") * action.anytime + beside)]
            case d.Rule():
                return self._rule(node)
            case d.Trigger():
                return [trigger_item(steps, trigger) for trigger in rules.triggers if trigger.name == node.name.text]
            case d.Define():
                found = [define for define in self.defines if define.name == node.name.text]
                return [
                    glossary.explained(words, one) for one in found if one.body and _lies_in(one.body.span, node.span)
                ]
        return []

    def _rule(self, node: d.Rule) -> list[Item]:
        items = []
        for name in (name.text for name in node.actions):
            action = self.rules.actions.get(name)
            for step in action.steps if action else self.rules.on_pass if name == "pass" else ():
                if isinstance(step, Requirement) and step.rule == node.name.text:
                    texts = (item.text for item in rule_items(self.steps, action, step))
                    items += [Item(_("To {action}: {rule}", action=bold(named(name)), rule=text)) for text in texts]
        return items

    def hook(self, hook: d.Hook, change: str) -> list[Item]:
        target = _("each turn") if isinstance(hook.target, str) else bold(titled(hook.target.text))
        moment = _("before {step}", step=target) if hook.moment == "before" else _("after {step}", step=target)
        items = self.steps.describe(self.routines[hook.span]) if hook.span in self.routines else []
        if isinstance(self.steps, BriefSteps) and not isinstance(hook.target, str):
            wholes = [bold(titled(name)) for name in self.steps.hidden_in(hook.target.text)]
            moment += _(" (a part of {phases})", phases=series(wholes)) if wholes else ""
        return [Item(f"{change}: {capital(moment)}:", items, True)] if items else []


def _by_written_name(merged: MergedGame) -> Iterator[tuple[tuple[str, str, int], n.Node]]:
    """A private name has a suffix of primes, which differs between two copies of a file."""
    seen: Counter[tuple[str, str]] = Counter()
    for (namespace, name), part in merged.parts.items():
        seen[key := (namespace, name.rstrip("'"))] += 1
        yield (*key, seen[key]), part.node


def _lies_in(inner: Span, outer: Span) -> bool:
    return inner.source is outer.source and outer.start <= inner.start <= outer.end


def _settings(old: Rules, new: Rules) -> list[tuple[str, str | None, str, str]]:
    """The description, old value, new value and name of each setting that differs."""
    was = {setting.name: written(setting.value) for setting in old.settings}
    return [
        (clipped(setting.description or titled(setting.name)), was.get(setting.name), now, clipped(setting.name))
        for setting in new.settings
        if was.get(setting.name) != (now := written(setting.value))
    ]


def _cards(old: Rules, new: Rules, *, tables: bool = True) -> list[Block]:
    blocks: list[Block] = []
    old_kinds, new_kinds = components.kinds(old), components.kinds(new)
    old_types, new_types = components.by_type(old.faces), components.by_type(new.faces)
    for card_type in new_types | old_types:
        was, now = _paired(old_types.get(card_type, []), new_types.get(card_type, []))
        for word, faces, every in (
            (_("Added"), [face for key, face in now.items() if key not in was], new_kinds),
            (_("Removed"), [face for key, face in was.items() if key not in now], old_kinds),
        ):
            head = f"{word}: {bold(components.how_many(faces))}" if faces else ""
            if faces and tables:
                blocks += [head, *components.face_table(faces, every)]
            elif faces:
                blocks.append(f"{head} ({series([clipped(face.label) for face in faces])}).")
        changed: dict[str, list[str]] = {}
        for key, face in now.items():
            if key in was and (text := _face_change(was[key], face)):
                changed.setdefault(text, []).append(clipped(was[key].label))
        items = [Item(f"{bold(series(labels))}: {text}.") for text, labels in changed.items()]
        if len(now) == sum(map(len, changed.values())) > _MOST_LABELS:
            *rest, commonest = sorted(changed, key=lambda text: len(changed[text]))
            items = [Item(f"{bold(series(changed[text]))}: {text}.") for text in rest]
            items.append(Item(f"{bold(_('All the others') if rest else _('All of them'))}: {commonest}."))
        blocks += [_("Changed among {cards}:", cards=card_group(card_type).many()), Items(items)] if items else []
    for name, symbols in new_kinds.items():
        table = components.kind_table(name, symbols)
        if name not in old_kinds or components.kind_table(name, old_kinds[name]) != table:
            blocks += [f"{_('Changed') if name in old_kinds else _('New')}: {table[0]}", *table[1:]]
    return blocks


def _paired(old: list[Face], new: list[Face]) -> tuple[dict[_FaceKey, Face], dict[_FaceKey, Face]]:
    """A face has one key in both versions if it keeps its label and its row, or else its label and its values.

    Those that are left over pair up by label alone, as the rows of an edited copy must.
    """
    rows = {face.span for face in old} & {face.span for face in new}
    values = {face: _values_of(face) for face in (*old, *new) if face.span not in rows}
    unchanged = {values.get(face) for face in old} & {values.get(face) for face in new}

    def keyed(faces: list[Face]) -> Iterator[tuple[_FaceKey, Face]]:
        seen: Counter[tuple[Span | str, str]] = Counter()
        for face in faces:
            origin = face.span if face.span in rows else values[face] * (values[face] in unchanged)
            seen[key := (origin, original_label(face))] += 1
            yield (*key, seen[key]), face

    return dict(keyed(old)), dict(keyed(new))


def _values_of(face: Face) -> str:
    return "\n".join(map(written, [original_label(face), *face.columns.values()]))


def _face_change(old: Face, new: Face) -> str:
    was, now = ({**face.columns, "copies": face.copies} for face in (old, new))
    return "; ".join(
        _("{column} {mark}", column=named(column), mark=_cell(value))
        + (_(" (was {value})", value=_cell(was[column])) if column in was else _(" (new)"))
        for column, value in now.items()
        if column not in was or written(was[column]) != written(value)
    )


def _cell(value: Value) -> str:
    return f"“{written(value)}”" if type(value) is str else written(value)
