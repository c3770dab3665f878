"""Loads and validates one file as it stands in the editor."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.files import File, FileLoader
from cardlang.dsl.lsp.references import Index
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type
from cardlang.dsl.validation import validate


class EditorFileLoader(FileLoader):
    """Files that are open are read from the editor, saved or not."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        super().__init__(recover=True)
        self._texts = texts

    def open(self, reference: str | os.PathLike[str], beside: File | None = None) -> File:
        return self._read(Path(reference), None)

    def _source(self, path: Path, referenced_at: Span | None) -> Source:
        path = path.resolve()
        if path not in self._texts:
            return super()._source(path, referenced_at)
        if len(self._texts[path]) > limits.FILE_BYTES:
            start = Span(Source(str(path), "", path), 0, 0)
            raise fault(start, f"A game file may hold at most {limits.FILE_BYTES:,} bytes.")
        return Source(str(path), self._texts[path], path)


class Analysis:
    """`stack` is None if not even the file's first lines, or those of a file that it builds on, can be read."""

    def __init__(self, path: Path, texts: Mapping[Path, str]) -> None:
        self.path = path
        self.stack: FileStack | None = None
        self.types: dict[n.Node, Type] = {}
        self._parse_errors: list[Diagnostic] = []
        try:
            self.stack = FileStack(path, loader=EditorFileLoader(texts))
            self.stack.types = self.types
        except GameError as error:
            self._parse_errors = list(error.diagnostics)
        self.source = self.stack.game.source if self.stack else Source(str(path), texts.get(path, ""), path)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._validated[1]

    @property
    def loaded(self) -> list[Rules]:
        """The rules at each number of players for which they have no fault."""
        return self._validated[0]

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]

    @cached_property
    def index(self) -> Index:
        _ = self._validated  # Validating fills in `types`.
        with suppress(LimitExceeded):
            return Index(self.stack.files if self.stack else [], self.types)
        return Index([], {})

    @cached_property
    def _validated(self) -> tuple[list[Rules], list[Diagnostic]]:
        try:
            return validate(self.stack, None, {}) if self.stack else ([], self._parse_errors)
        except GameError as error:
            return [], list(error.diagnostics)
        except LimitExceeded as overrun:
            return [], [overrun.diagnostic]
