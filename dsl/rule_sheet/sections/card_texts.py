"""What is printed on a game's cards: their texts, and the columns that are worth a place in a short table."""

from __future__ import annotations

import re
from operator import itemgetter

from cardlang.dsl.i18n.messages import translated
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.own_texts import NAMING_COLUMNS, prose_columns
from cardlang.dsl.ir.presentation import Filled, spelt_out
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action
from cardlang.dsl.rule_sheet.blocks import Block, Item, Items, bold
from cardlang.dsl.rule_sheet.language.text import capital, clipped, sentence, series
from cardlang.dsl.rule_sheet.sections import actions, passages
from cardlang.dsl.rule_sheet.sections.components import MOST_ROWS, by_type
from cardlang.dsl.rule_sheet.sections.contents import contents, values_of
from cardlang.dsl.rule_sheet.steps.brief_steps import BriefSteps
from cardlang.dsl.values import Face


def card_texts(steps: BriefSteps) -> list[Block]:
    """Each card's own words. An effect's steps are given only where no words can stand for them."""
    rules, printed = steps.rules, _printed(steps.rules)
    effects = [action for action in passages.offered(steps) if action.cards]
    items, has_steps = [], False
    for effect in effects:
        assert effect.cards
        faces = [rules.faces[face] for found in effect.cards.faces.values() for face in found]
        title = bold(capital(steps.words.group(effect.cards).one() if len(faces) != 1 else clipped(faces[0].label)))
        if effect.description and effect.description.parts:
            text = actions.printed(effect.description, faces, steps)
            own = {printed.get(face, "") for face in faces}
            if len(own) == 1 and text in (whole := own.pop()):
                text = whole
                printed |= dict.fromkeys(faces, "")
            items.append(Item(f"{title}: {sentence(text)}"))
        elif not (steps.is_guided and all(map(printed.get, faces))):
            text = printed.pop(faces[0], "") if len(faces) == 1 else ""
            items.append(_step_by_step(steps, effect, f"{title}: {text and sentence(text)}"))
            has_steps = True
    alike: dict[str, list[str]] = {}
    for face, text in printed.items():
        alike.setdefault(text, []).append(capital(clipped(face.label)))
    items += [Item(f"{bold(series(labels))}: {sentence(text)}") for text, labels in alike.items() if text]
    return [translated(passages.EFFECTS) * (has_steps and len(effects) > 1), Items(items[:MOST_ROWS])]


def _step_by_step(steps: BriefSteps, effect: Action, heading: str) -> Item:
    steps.note(steps.value(value) for step in effect.steps for value in values_of(step))
    return actions.action_item(steps, effect)._replace(text=heading)


def _printed(rules: Rules) -> dict[Face, str]:
    return {face: clipped(spelt_out(text, rules.phrasebook)) for face, text in rules.own_texts.items()}


def unlisted_columns(rules: Rules) -> dict[str, set[str]]:
    """For each type, the columns of texts, pictures and copies, and those that neither a look nor a rule reads."""
    read = {value.name for value in contents(rules).values if isinstance(value, ex.Column)}
    prose, found = prose_columns(rules.faces), {}
    for card_type, faces in by_type(rules.faces).items():
        shown: dict[str, set[str]] = {}
        for face in faces:
            for field, text in filter(itemgetter(1), rules.presentation.looks.get(face, {}).items()):
                sources = " ".join(part.span.text for part in text if isinstance(part, Filled))
                shown.setdefault(field, set()).update(re.findall(r"\w+", sources))
        pictures = shown.pop("picture", set())
        used = read.union(*shown.values())
        found[card_type] = set(prose[card_type]) | {
            column
            for column in list(faces[0].columns)[1:]
            if column not in used
            and column not in NAMING_COLUMNS
            and (
                column in pictures
                or all(face.columns.get(column) == face.copies for face in faces)
                or ("text" in shown and all(isinstance(face.columns.get(column), str | None) for face in faces))
            )
        }
    return found
