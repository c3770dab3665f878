"""Keeps a card's own text and the descriptions of its effects from contradicting each other."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from cardlang.dsl.check import looks
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.own_texts import own_texts, rules_columns
from cardlang.dsl.ir.presentation import Presentation
from cardlang.dsl.loading.changes import flatten
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.variants import MergedGame, Part
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face

_NEARLY_ALIKE = 0.65  # the share of their words that two texts have in common
_WORD = re.compile(r"[a-z]+|\d+|\w")  # In a script without spaces, each letter counts as one.


class EffectTexts:
    """`file_of_look` has the file whose `look` line gave a face its text."""

    def __init__(
        self, merged: MergedGame, faces: Sequence[Face], shown: Presentation, file_of_look: Mapping[Face, File]
    ) -> None:
        self.merged, self.faces, self.shown, self.file_of_look = merged, faces, shown, file_of_look
        self.texts = {face: looks.joined(text) for face, text in own_texts(faces, shown.looks).items()}

    @cached_property
    def columns(self) -> set[str]:
        return {column for found in rules_columns(self.faces).values() for column in found}

    def reconcile(self, effect: d.Effect, part: Part) -> Diagnostic | None:
        """Drops each text that told the rule which this effect replaces. What only the author can mend is a warning."""
        faces = [face for face in looks.faces_of(self.merged, effect.cards) if self.texts.get(face)]
        outdated = self._outdated(faces, part)
        if not effect.description:
            if not outdated or any(isinstance(node, n.Original) for node in n.walk(effect.body)):
                return None
            message = f'{outdated[0].label} still says "{self.texts[outdated[0]]}", but its effect is replaced.'
            hint = "Give this effect a description, which is then printed in place of that text."
            return Diagnostic(effect.name.span, message, hint, "warning")
        for face in outdated:
            self.shown.looks.setdefault(face, {})["text"] = []
            self.texts[face] = ""
        return self._near_repeat(effect.description, faces)

    def _outdated(self, faces: list[Face], part: Part) -> list[Face]:
        old = part.replaced and part.replaced.node
        if not isinstance(old, d.Effect):
            return []
        told = _words_of(old.description)
        renewed = self._renewed_by(self.merged.files[self.merged.files.index(part.file) :], faces)
        return [face for face in faces if face not in renewed and all(words in self.texts[face] for words in told)]

    def _renewed_by(self, files: list[File], faces: list[Face]) -> set[Face]:
        """The faces that have their texts from these files."""
        sources = [source for file in files for source in file.sources]
        in_cells = {face for face in faces if face.span.source in sources}
        for change in flatten(files):
            target = change.node.target if isinstance(change.node, d.SetConstant) else None
            if isinstance(target, n.Attribute) and target.name.text in self.columns:
                in_cells.update(looks.faces_of(self.merged, target.subject))
        by_look = self.file_of_look
        return {face for face in faces if (by_look[face] in files if face in by_look else face in in_cells)}

    def _near_repeat(self, description: n.String, faces: list[Face]) -> Diagnostic | None:
        """Both texts are printed, which is a mistake if one of them is the other reworded or out of date."""
        words = "".join(_words_of(description))
        if len(description.parts) != 1:
            return None
        for text, face in {self.texts[face]: face for face in faces}.items():
            self.merged.budget.spend(len(words + text), description.span)
            ratio = SequenceMatcher(None, _WORD.findall(text.lower()), _WORD.findall(words.lower())).quick_ratio()
            if words not in text and ratio >= _NEARLY_ALIKE:
                message = f'{face.label} is printed with this description, and also with its own text "{text}".'
                return Diagnostic(description.span, message, "Make the two alike, or delete one of them.", "warning")
        return None


def _words_of(description: n.String | None) -> list[str]:
    return [words for words in description.parts if isinstance(words, str)] if description else []
