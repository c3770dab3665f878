"""A game's files as they were at one moment, which load the same after the originals are edited or gone."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import File, FileLoader, KeptSource, names_within_reach
from cardlang.dsl.loading.translation_lookup import translations_of
from cardlang.dsl.source import Source, printable
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax.nodes import Name, String

_FOLDERS = re.compile(r'(?<=^").*(/|\\\\)')


class Copy(NamedTuple):
    """One file. Files are linked by their places in the bundle, since two may share a name."""

    name: str
    text: str
    builds_on: tuple[int, ...] = ()  # its base, then its libraries; all stand before it
    neighbours: tuple[str, ...] = ()  # what `playing` may ask about
    translations: tuple[tuple[str, str], ...] = ()  # by language


class Bundle(NamedTuple):
    files: tuple[Copy, ...]
    game: int
    variants: tuple[int, ...] = ()

    @classmethod
    def of(cls, stack: FileStack) -> Bundle:
        files = stack.files
        added = files[len(stack.game.lineage()) :]
        return cls(
            tuple(_copy(file, files) for file in files),
            files.index(stack.game),
            tuple(files.index(file) for file in added if isinstance(file.header, d.VariantHeader)),
        )

    @property
    def name(self) -> str:
        return Path(self.files[self.game].name).stem

    def stack(self) -> FileStack:
        """Without scenarios. Raises `GameError`."""
        return FileStack(str(self.game), [str(place) for place in self.variants], _BundleLoader(self))


def _copy(file: File, files: list[File]) -> Copy:
    source = file.source
    parents = [file.base, *file.libraries] if file.base else file.libraries
    translations = translations_of(source)
    return Copy(
        printable(Path(source.name).name),
        _without_folders(file),
        tuple(map(files.index, parents)),
        tuple(sorted({name for name in names_within_reach(source) if f'"{name}"' in source.text})),
        tuple((language, translations[language].replace("\r\n", "\n")) for language in sorted(translations)),
    )


def _without_folders(file: File) -> str:
    """A quoted path may tell of the player's machine, and the links have no need of it."""
    references = [file.header.base] if isinstance(file.header, d.VariantHeader) else []
    references += [item.library for item in file.items if isinstance(item, d.Use)]
    text = file.source.text
    for _source, start, end in (reference.span for reference in reversed(references)):
        text = text[:start] + _FOLDERS.sub("", text[start:end]) + text[end:]
    return text


class _BundleLoader(FileLoader):
    """Knows a file by its place in the bundle."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(scenarios=False)
        self._bundle = bundle
        self._opened: dict[int, File] = {}
        self._links: list[Iterator[int]] = []  # of the files being read, the innermost last

    def open(self, reference: str | os.PathLike[str], beside: File | None = None) -> File:
        place = int(os.fspath(reference))
        if place not in self._opened:
            copy = self._bundle.files[place]
            source = KeptSource(copy.name, copy.text, copy.neighbours)
            source.translations = dict(copy.translations)
            self._links.append(iter(copy.builds_on))
            try:
                self._opened[place] = self._assemble(source)
            finally:
                self._links.pop()
        return self._opened[place]

    def _follow(self, reference: Name | String, source: Source) -> File:
        place = next(self._links[-1], None)
        if place is None:
            raise fault(reference.span, _("This file was not saved with the game."))
        return self.open(str(place))
