"""The files that are open in the editor, and those that build on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zlib import crc32

from lsprotocol.types import Location, Position, Range
from pygls import uris

from cardlang.dsl import limits
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.loading.files import SUFFIX, File
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.positions import PositionMap
from cardlang.dsl.source import Source, Span

_IGNORED_FOLDERS = (".", "node_modules", "site-packages")
_MOST_FOLDERS = 200


def is_editable(uri: str) -> bool:
    """Whether it is a file, or a new document. Any other, such as an old version under `git:`, is a copy to look at."""
    return uris.uri_scheme(uri) in ("file", "untitled", "buffer")


def _paths(folders: Iterable[str]) -> list[Path]:
    return [Path(path).resolve() for path in map(uris.to_fs_path, folders) if path]


def _paths_in(files: list[File]) -> set[Path | None]:
    return {source.path for file in files for source in file.sources}


class Workspace:
    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}
        self.uris: dict[Path, str] = {}  # Each is kept as the editor spells it.
        self.folders: list[Path] = []
        self.encoding = "utf-16"
        self._analyses: dict[Path, Analysis] = {}
        self._readable: dict[Path, Analysis] = {}
        self._loaded: dict[Path, list[Rules]] = {}
        self._position_maps: dict[Source, PositionMap] = {}

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = _paths(removed)
        self.folders = list(dict.fromkeys([*(one for one in self.folders if one not in gone), *_paths(added)]))
        # A document that is not a file moves with the first folder.
        documents = [(uri, self.texts[path]) for path, uri in self.uris.items()]
        self.texts, self.uris = {}, {}
        for uri, text in documents:
            self.put(uri, text)

    def path_of(self, uri: str) -> Path:
        """A document that is not a file is taken to lie in the editor's first folder."""
        if path := uris.to_fs_path(uri):
            return Path(path).resolve()
        name = "".join(letter if letter.isalnum() else "-" for letter in uri[:40])
        folder = (self.folders[0] if self.folders else Path()).resolve()
        return folder / f"{name}-{crc32(uri.encode(errors='replace')):08x}{SUFFIX}"

    def is_copy(self, path: Path) -> bool:
        return path in self.uris and not is_editable(self.uris[path])

    def put(self, uri: str, text: str) -> None:
        path = self.path_of(uri)
        self.texts[path], self.uris[path] = text, uri
        self.forget()

    def close(self, uri: str) -> None:
        for known in (self.texts, self.uris, self._readable, self._loaded):
            known.pop(self.path_of(uri), None)
        self.forget()

    def forget(self) -> None:
        """Drops every cached analysis, since any file may build on the one that has changed."""
        self._analyses, self._position_maps = {}, {}

    def analysis(self, path: Path) -> Analysis:
        if path not in self._analyses:
            self._analyses[path] = found = Analysis(path, self.texts)
            if found.stack and path in self.texts:
                self._readable[path] = found
        return self._analyses[path]

    def readable(self, path: Path) -> Analysis:
        """The latest analysis of the file in which its header could be parsed."""
        now = self.analysis(path)
        return self._readable.get(path, now)

    def last_loaded(self, path: Path) -> list[Rules]:
        """The rules as they were when the file last had no fault."""
        self._loaded[path] = self.analysis(path).loaded or self._loaded.get(path, [])
        return self._loaded[path]

    def positions(self, source: Source) -> PositionMap:
        if source not in self._position_maps:
            self._position_maps[source] = PositionMap(self._written(source), source, self.encoding)
        return self._position_maps[source]

    def range_of(self, span: Span) -> Range:
        if isinstance(span.source, Sheet):
            # A sheet's text is not its file's, so only the row is certain.
            return Range(Position(span.line - 1, 0), Position(span.line, 0))
        return self.positions(span.source).range_of(span)

    def location(self, span: Span) -> Location:
        path = span.source.path or Path(span.source.name)
        return Location(self.uris.get(path) or path.resolve().as_uri(), self.range_of(span))

    def dependents_of(self, path: Path, near: Path) -> list[Analysis]:
        """That file and all that build on it, among the open files, those beside either, and the editor's folders."""
        folders = dict.fromkeys([near.parent, path.parent, *islice(self._all_folders(), _MOST_FOLDERS)])
        on_disk = (file.resolve() for folder in folders for file in sorted(folder.glob(f"*{SUFFIX}")) if file.is_file())
        in_editor = (one for one in self.texts if not self.is_copy(one))
        found = map(self.analysis, islice(dict.fromkeys([near, path, *in_editor, *on_disk]), 2 * limits.FILES))
        return [one for one in found if one.stack and path in _paths_in(one.stack.files)]

    def _all_folders(self) -> Iterator[Path]:
        pending = list(self.folders)
        while pending:
            yield (folder := pending.pop(0))
            with suppress(OSError):
                pending += sorted(
                    one for one in folder.iterdir() if one.is_dir() and not one.name.startswith(_IGNORED_FOLDERS)
                )

    def _written(self, source: Source) -> str:
        if source.path in self.texts:
            return self.texts[source.path]
        with suppress(OSError, UnicodeError):
            return (source.path or Path(source.name)).read_bytes().decode("utf-8-sig")
        return source.text
