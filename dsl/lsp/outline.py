"""Lists a file's declarations from their first lines alone, so that it works on a file that does not parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl.lsp.declared_names import DECLARATION_HEAD
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.error_recovery import split_declarations

_UNNAMED = re.compile(
    r'(?:replace +)?(?:(?P<sort>scenario) +"(?P<name>[^"\n]*[^"\s][^"\n]*)"'
    r"|(?P<line>(?:before|after|set|remove|add column|goal|hint|show|teams|look|arrange|tell|tip|guide|length)"
    r"\b[^:=#\n]*))"
)
_LEADING = re.compile(r"(?:[^\S\n]*(?:#.*)?\n)*")


class Item(NamedTuple):
    sort: str
    name: Span
    whole: Span


def outline(source: Source) -> Iterator[Item]:
    text = source.text
    for word, (_source, start, end) in split_declarations(source):
        start += len(match[0]) if (match := _LEADING.match(text, start, end)) else 0
        lines = text[start:end].split("\n")
        while len(lines) > 1 and (not lines[-1].strip() or lines[-1].startswith("#")):
            lines.pop()
        end = start + len("\n".join(lines))
        if word == "if":
            heads = list(DECLARATION_HEAD.finditer(text, start, end))
            ends = [head.start() - 1 for head in heads[1:]] + [end]
            for head, its_end in zip(heads, ends, strict=False):
                yield Item(head["sort"], Span(source, *head.span("name")), Span(source, head.start(), its_end))
        elif found := DECLARATION_HEAD.match(text, start, end) or _UNNAMED.match(text, start, end):
            name = Span(source, *found.span("name" if found["name"] else "line"))
            yield Item(found["sort"] or word, name, Span(source, start, end))
