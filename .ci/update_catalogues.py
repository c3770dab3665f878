"""Brings the gettext catalogues in dsl/i18n/locales up to date with the texts in the source.

Run it after adding, changing or removing a text. It lists the entries that still need a translator.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from cardlang.web import files

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = ("cardlang", "dsl", "interpreter", "tui")
# What the leading arguments of each function in dsl/i18n/messages.py are.
KEYWORDS = {
    "_": ("text",),
    "N_": ("text",),
    "_n": (None, "text", "plural"),
    "pgettext": ("context", "text"),
    "NC_": ("context", "text"),
}


def marked_texts(path: Path) -> Iterator[dict[str, str]]:
    """Reads the syntax tree, because Babel's own extractor misses the calls inside f-strings."""
    if path.suffix == ".js":
        yield from ({"text": text} for text in files.marked_texts(path))
        return
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in KEYWORDS:
            arguments = {role: value for role, value in zip(KEYWORDS[node.func.id], node.args, strict=False) if role}
            if not all(isinstance(value, ast.Constant) for value in arguments.values()):
                raise SystemExit(f"{path}:{node.lineno}: a text to translate must be a literal.")
            yield {role: value.value for role, value in arguments.items()}


def extract(paths: list[Path]) -> Catalog:
    template, plurals = Catalog(), {}
    for path in paths:
        for found in marked_texts(path):
            context, text, plural = found.get("context"), found["text"], found.get("plural")
            if plurals.setdefault((context, text), plural) != plural:
                raise SystemExit(f"{path}: {text!r} has another plural, or none, elsewhere. Give one use a context.")
            template.add((text, plural) if plural else text, context=context)
    return template


def source_files() -> list[Path]:
    modules = [path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*.py")]
    return sorted([*modules, *files.FOLDER.rglob("*.js")])


def read(content: bytes) -> Catalog:
    return read_po(BytesIO(content), abort_invalid=True)


def updated(content: bytes, template: Catalog) -> bytes:
    """The entries are sorted and have no line numbers, and the header is left alone, so that changes merge well."""
    catalogue = read(content)
    catalogue.update(template)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    entries = BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
    header = content.replace(b"\r\n", b"\n").partition(b"\n\n")[0]
    return header + b"\n\n" + entries.getvalue().rstrip() + b"\n"


def placeholders(text: str) -> set[str]:
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None}


def problems(content: bytes) -> Iterator[str]:
    for message in read(content):
        if not message.id:
            continue
        english = message.id if message.pluralizable else [message.id]
        forms = message.string if message.pluralizable else [message.string]
        wanted = placeholders(english[-1])
        # Where a language has several forms, one of them may spell out its number, as "a card" does.
        optional = {"n"} if len(forms) > 1 else set()
        if not all(forms):
            yield f"not translated: {english[0]!r}"
        elif message.fuzzy:
            yield f"fuzzy: {english[0]!r}"
        elif any(placeholders(form) | optional != wanted | optional for form in forms):
            yield f"placeholders differ: {english[0]!r}"


if __name__ == "__main__":
    texts, left = extract(source_files()), []
    for file in sorted((ROOT / "dsl/i18n/locales").glob("*.po")):
        file.write_bytes(updated(file.read_bytes(), texts))
        left += [f"{file.relative_to(ROOT)}: {problem}" for problem in problems(file.read_bytes())]
    sys.exit("\n".join(left) or 0)
