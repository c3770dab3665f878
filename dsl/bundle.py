"""A snapshot of a game's files, which loads the same after the originals are edited or deleted."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import DetachedSource, File, FileLoader, literal_text, reachable_names
from cardlang.dsl.loading.spreadsheets.csv_file import rows_of
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.loading.translation_lookup import translations_of
from cardlang.dsl.source import Source, printable
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax.nodes import Name, String

_FOLDERS = re.compile(r'(?<=^").*(/|\\\\)')


class BundledFile(NamedTuple):
    """One file. Files refer to each other by their indexes in the bundle, since two may share a name."""

    name: str
    text: str
    builds_on: tuple[int, ...] = ()  # These are its base and then its libraries, all earlier in the bundle.
    neighbours: tuple[str, ...] = ()  # These are the files that its `playing` may ask about.
    translations: tuple[tuple[str, str], ...] = ()  # Each is a language and the text of its YAML file.
    spreadsheets: tuple[str, ...] = ()  # These are the cells for each of its `cards … from` lines, as CSV.


class Bundle(NamedTuple):
    files: tuple[BundledFile, ...]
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
        """Reads the files, without their scenarios. Raises `GameError`."""
        return FileStack(str(self.game), [str(index) for index in self.variants], _BundleLoader(self))


def _copy(file: File, files: list[File]) -> BundledFile:
    source = file.source
    translations = translations_of(source)
    return BundledFile(
        printable(Path(source.name).name),
        _without_folders(file),
        tuple(map(files.index, file.parents.values())),
        tuple(sorted({name for name in reachable_names(source) if f'"{name}"' in source.text})),
        tuple((language, translations[language].replace("\r\n", "\n")) for language in sorted(translations)),
        tuple(sheet.as_csv() for sheet in file.sheets),
    )


def _without_folders(file: File) -> str:
    """The file's text without the folders in quoted paths, which could reveal something of the player's machine."""
    text = file.source.text
    for _source, start, end in (reference.span for reference in reversed(file.parents)):
        text = text[:start] + _FOLDERS.sub("", text[start:end]) + text[end:]
    return text


class _BundleLoader(FileLoader):
    """Opens files by their indexes in a bundle."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(scenarios=False)
        self._bundle = bundle
        self._opened: dict[int, File] = {}
        self._links: list[Iterator[int]] = []  # One for each file being read, the innermost last.
        self._spreadsheets: list[Iterator[str]] = []  # The same goes for these.

    def open(self, reference: str | os.PathLike[str], beside: File | None = None) -> File:
        index = int(os.fspath(reference))
        if index not in self._opened:
            copy = self._bundle.files[index]
            source = DetachedSource(copy.name, copy.text, copy.neighbours)
            source.translations = dict(copy.translations)
            self._links.append(iter(copy.builds_on))
            self._spreadsheets.append(iter(copy.spreadsheets))
            try:
                self._opened[index] = self._assemble(source)
            finally:
                self._links.pop()
                self._spreadsheets.pop()
        return self._opened[index]

    def _follow(self, reference: Name | String, source: Source) -> File:
        index = next(self._links[-1], None)
        if index is None:
            raise fault(reference.span, _("This file was not saved with the game."))
        return self.open(str(index))

    def _sheet(self, node: d.CardsFrom) -> Sheet:
        name, text = literal_text(node.file), next(self._spreadsheets[-1], None)
        if text is None:
            raise fault(node.file.span, _("This file was not saved with the game."))
        return Sheet(name, rows_of(name, text))
