"""Finds and reads a game's files, and puts them in the order in which they apply."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Hashable, Sequence
from pathlib import Path

from cardlang import shell_quoting
from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault, refusal, suggest
from cardlang.dsl.loading.decoding import read_source
from cardlang.dsl.loading.spreadsheets.reading import SUFFIXES as SPREADSHEET_SUFFIXES
from cardlang.dsl.loading.spreadsheets.reading import path_of, read_sheet
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.loading.spreadsheets.tables import SheetTables
from cardlang.dsl.record import Record
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import parse_cache
from cardlang.dsl.syntax.error_recovery import TokenBudget
from cardlang.dsl.syntax.nodes import Name, Node, String

BUNDLED = Path(__file__).resolve().parents[2] / "games"
SUFFIX = ".game"


class File(Record):
    source: Source
    header: d.Header
    items: list[Node]
    base: File | None
    libraries: list[File]
    faults: list[Diagnostic]  # These are in declarations that did not parse, which `items` leaves out.
    lost_names: set[str]  # These are all the words of those declarations.
    sheets: list[Sheet]  # There is one for each `cards … from` line.
    sheet_warnings: list[Diagnostic]
    remarks: dict[str, Span]  # These are the headings of the columns that its sheets leave out, by name.

    @property
    def sources(self) -> list[Source]:
        return [self.source, *self.sheets]

    @property
    def name(self) -> str:
        return Path(self.source.name).stem

    @property
    def root(self) -> File:
        return self.base.root if self.base else self

    def has_same_content(self, other: File) -> bool:
        mine, theirs = (
            (file.name, file.source.text, [sheet.rows for sheet in file.sheets], file.base, file.libraries)
            for file in (self, other)
        )
        return mine == theirs

    @property
    def parents(self) -> dict[Name | String, File]:
        """The base and then the libraries, each under the name or path by which this file refers to it."""
        references = [self.header.base] if isinstance(self.header, d.VariantHeader) else []
        references += [item.library for item in self.items if isinstance(item, d.Use)]
        return dict(zip(references, filter(None, [self.base, *self.libraries]), strict=True))

    def lineage(self) -> list[File]:
        """Every file that this one builds on, each once, followed by this one."""
        order: dict[File, None] = {}

        def visit(file: File) -> None:
            if file not in order:
                for parent in filter(None, [file.base, *file.libraries]):
                    visit(parent)
                order[file] = None

        visit(self)
        return list(order)

    @property
    def player_range(self) -> range | None:
        for item in self.items:
            if isinstance(item, d.PlayerRange):
                return range(item.least.value, (item.most or item.least).value + 1)
        return None


class DetachedSource(Source):
    """A file's text without its folder. It keeps the names of the neighbouring files that it asks about."""

    def __init__(self, name: str, text: str, neighbours: Sequence[str]) -> None:
        super().__init__(name, text)
        self.neighbours = neighbours

    @property
    def identity(self) -> Hashable:
        return super().identity, tuple(self.neighbours)


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob(f"*{SUFFIX}"))


def reachable_names(source: Source) -> list[str]:
    if isinstance(source, DetachedSource):
        return list(source.neighbours)
    beside = source.path.parent.glob(f"*{SUFFIX}") if source.path else []
    return bundled_names() + [path.stem for path in beside]


def literal_text(string: String) -> str:
    """The text of a string that may not interpolate values, such as a title or a path."""
    for part in string.parts:
        if isinstance(part, Node):
            raise fault(part.span, "This text cannot show a value.", "Write `\\{` for a plain brace.")
    return "".join(map(str, string.parts))


class FileLoader:
    """Reads the files of one game. Each is read once, however many others build on it."""

    def __init__(self, *, scenarios: bool = True, recover: bool = False) -> None:
        """Scenarios may be most of a file, and a game starts sooner if they are not read.

        With `recover`, a declaration that cannot be read is left out, and noted in its file's `faults`.
        """
        self._scenarios = scenarios
        self._recover = recover
        self._token_budget = TokenBudget()
        self._files: dict[Path, File] = {}
        self._reading: list[Path] = []
        self._private_names: dict[str, list[Source]] = {}
        self._sheet_count = 0

    def stack(self, game: str | os.PathLike[str], variants: Sequence[str | os.PathLike[str]] = ()) -> list[File]:
        """Lists the files in the order in which they apply: the game's lineage, then each variant's."""
        first = self.open(game)
        order = first.lineage()
        for name in variants:
            variant = self.open(name, beside=first)
            if not isinstance(variant.header, d.VariantHeader):
                raise refusal(f"{variant.source.name} is not a variant, so it cannot be added to {first.name}.")
            if variant.root is not first.root:
                raise refusal(
                    f"{variant.name} is a variant of {variant.root.source.name}, not of {first.root.source.name}."
                )
            order += variant.lineage()
        return list(dict.fromkeys(order))

    def open(self, reference: str | os.PathLike[str], beside: File | None = None) -> File:
        """Opens a file that a user named, by its path or as a bundled game."""
        text = os.fspath(reference)
        names = [text] if text.endswith(SUFFIX) else [text + SUFFIX]
        folders = [Path()]
        if beside and beside.source.path:
            folders.append(beside.source.path.parent)
            names.append(f"{beside.root.name}-{names[0]}")
        if Path(text).name == text:
            folders.append(BUNDLED)
        for path in [*(folder / name for name in names for folder in folders), Path(text)]:
            if os.path.isfile(path):
                if path.suffix.lower() in SPREADSHEET_SUFFIXES:
                    argument = shell_quoting.file_argument(path)
                    hint = f"To start a game with its cards: cardlang new NAME --cards {argument}"
                    raise refusal(f"{path} is a spreadsheet, not a game file.", hint)
                return self._read(path, None)
        if os.path.isfile(f"{names[0]}.txt"):
            raise refusal(f"There is no {names[0]}, but there is {names[0]}.txt.", "Rename it, without the .txt.")
        if os.path.isdir(text):
            raise refusal(f"{text} is a folder, not a game file.")
        beside_it = (
            [path.stem for path in Path(text).parent.glob(f"*{SUFFIX}")] if os.path.isdir(Path(text).parent) else []
        )
        hint = suggest(Path(text).stem, bundled_names() + beside_it, "`cardlang list` shows the bundled games.")
        raise refusal(f"There is no game file or bundled game called {text}.", hint)

    def _follow(self, reference: Name | String, source: Source) -> File:
        assert source.path
        folder = source.path.parent
        if isinstance(reference, Name):
            name = reference.text
            # A variant may share its file's name with the bundled game that it changes.
            paths = [path for path in [folder / (name + SUFFIX)] if path != source.path] + [BUNDLED / (name + SUFFIX)]
        else:
            name = literal_text(reference)
            if (suffix := Path(name).suffix) not in (SUFFIX, ""):
                is_spreadsheet = suffix.lower() in SPREADSHEET_SUFFIXES
                hint = (
                    f"Write `cards Card from {reference.span.text}`."
                    if is_spreadsheet
                    else "Name a game, or a library."
                )
                raise fault(reference.span, f"Only {SUFFIX} files can be used here.", hint)
            file_name = name.removesuffix(SUFFIX) + SUFFIX
            paths = [folder / file_name] + ([BUNDLED / file_name] if Path(name).name == name else [])
        # Some systems store a file's name with its accents apart from their letters.
        for path in [*paths, *(Path(unicodedata.normalize("NFD", str(path))) for path in paths)]:
            if os.path.isfile(path) and path.resolve().suffix == SUFFIX:
                return self._read(path, reference.span)
        raise fault(
            reference.span,
            f"There is no `{name}` beside this file or among the bundled games.",
            suggest(name, reachable_names(source), "For a file elsewhere, write its path in quotes."),
        )

    def _read(self, path: Path, referenced_at: Span | None) -> File:
        key = path.resolve()
        if key in self._files:
            return self._files[key]
        if key in self._reading:
            cycle = " → ".join(step.name for step in [*self._reading[self._reading.index(key) :], key])
            raise fault(
                referenced_at, f"These files build on each other in a circle: {cycle}.", "Remove one of the links."
            )
        if len(self._files) + len(self._reading) >= limits.FILES:
            raise fault(referenced_at, f"A game may be made of at most {limits.FILES} files.", "Join some of them.")
        self._reading.append(key)
        try:
            file = self._assemble(self._source(path, referenced_at))
        finally:
            self._reading.pop()
        # A copy of a game, such as one in a checkout beside the installed one, takes the same variants.
        self._files[key] = next((other for other in self._files.values() if other.has_same_content(file)), file)
        return self._files[key]

    def _source(self, path: Path, referenced_at: Span | None) -> Source:
        return read_source(path, referenced_at)

    def _sheet(self, node: d.CardsFrom) -> Sheet:
        return read_sheet(self._sheet_path(node), node.name.text)

    def _sheet_path(self, node: d.CardsFrom) -> Path:
        assert node.span.source.path
        return path_of(literal_text(node.file), node.span.source.path.parent)

    def _counted_sheet(self, node: d.CardsFrom) -> Sheet:
        self._sheet_count += 1
        if len(self._files) + len(self._reading) + self._sheet_count > limits.FILES:
            raise fault(node.file.span, f"A game may be made of at most {limits.FILES} files.", "Join some of them.")
        return self._sheet(node)

    def _assemble(self, source: Source) -> File:
        is_bundled = source.path is not None and source.path.resolve().parent == BUNDLED
        source, result = parse_cache.parse_cached(
            source, self._mangle, self._token_budget, scenarios=self._scenarios, is_bundled=is_bundled
        )
        nodes, faults, lost_names, can_continue = result
        header, items = next(iter(nodes), None), nodes[1:]
        if faults and not (self._recover and can_continue):
            raise GameError(*faults)
        if not isinstance(header, d.Header):
            raise fault(
                header.span if header else Span(source, 0, 0),
                "A game file starts by saying what it is.",
                'Begin with `game "Title"`, `variant "Title" of GAME` or `library "Title"`.',
            )
        base = None
        if isinstance(header, d.VariantHeader):
            base = self._follow(header.base, source)
            if isinstance(base.header, d.LibraryHeader):
                raise fault(header.base.span, f"{base.name} is a library, not a game.", f"Write `use {base.name}`.")
        libraries = []
        for item in items:
            if isinstance(item, d.Use):
                libraries.append(self._follow(item.library, source))
                if not isinstance(libraries[-1].header, d.LibraryHeader):
                    message = f"Only a library can be used, and {libraries[-1].name} is not one."
                    raise fault(
                        item.library.span, message, f'To change it, begin with `variant "…" of {libraries[-1].name}`.'
                    )
        file = File(source, header, items, base, libraries, faults, lost_names, [], [], {})
        if any(isinstance(item, d.CardsFrom) for item in d.top_level(items)):
            in_scope = [item for other in file.lineage() for item in other.items]
            tables = SheetTables(self._counted_sheet, in_scope, self._token_budget)
            file.items, file.sheets, file.sheet_warnings = tables.filled_in(items), tables.sheets, tables.warnings
            file.remarks = tables.remarks
        return file

    def _mangle(self, name: str, source: Source) -> str:
        """Keeps the private names of different files apart, by a suffix of primes that no file can write."""
        users = self._private_names.setdefault(name, [])
        if source not in users:
            users.append(source)
        return name + "'" * users.index(source)
