"""The handlers for an editor's requests and notifications, in the Language Server Protocol."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from cardlang.dsl.check.builtin_calls import signature_of
from cardlang.dsl.loading.files import SUFFIX
from cardlang.dsl.loading.spreadsheets.reading import SUFFIXES as SPREADSHEET_SUFFIXES
from cardlang.dsl.lsp import diagnostics, formatting, navigation
from cardlang.dsl.lsp import hover as hover_text
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.completion import Suggestion, suggestions
from cardlang.dsl.lsp.outline import outline
from cardlang.dsl.lsp.partial_line import PartialLine
from cardlang.dsl.lsp.rename import CannotRename, check_renamable, rename_spans
from cardlang.dsl.lsp.workspace import Workspace, is_editable
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.highlighting import highlight

_DEBOUNCE = 0.15  # The files are checked after this many seconds without a keystroke.
# Each sort of name, as the protocol calls it in a list of completions and in an outline.
_KINDS = {
    "setting": "Constant",
    "kind": "Enum",
    "cards": "Class",
    "value": "EnumMember",
    "zone": "Field",
    "track": "Variable",
    "column": "Property",
    "define": "Function",
    "phase": "Module",
    "action": "Method",
    "effect": "Method",
    "rule": "Interface",
    "trigger": "Event",
    "scenario": "Struct",
    "file": "File",
    "keyword": "Keyword",
}
_TOKEN_TYPES = {"comment": "comment", "text": "string", "keyword": "keyword", "value": "number", "name": "function"}


@dataclass
class Lifecycle:
    """The protocol asks for exit status 1 if `exit` arrives without a `shutdown` before it."""

    has_shut_down: bool = False
    has_exited: bool = False


lifecycle = Lifecycle()
server = LanguageServer("cardlang", "1", text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
workspace = Workspace()
_pending_checks: list[asyncio.TimerHandle] = []


@server.feature(lsp.INITIALIZED)
def begin(params: lsp.InitializedParams) -> None:
    encoding = server.workspace.position_encoding or "utf-16"
    workspace.encoding = encoding.value if isinstance(encoding, lsp.PositionEncodingKind) else encoding
    roots = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
    workspace.change_folders(added=filter(None, roots))
    offered = server.client_capabilities.workspace
    if offered and offered.did_change_watched_files and offered.did_change_watched_files.dynamic_registration:
        patterns = [lsp.FileSystemWatcher(f"**/*{suffix}") for suffix in (SUFFIX, *SPREADSHEET_SUFFIXES)]
        games = lsp.DidChangeWatchedFilesRegistrationOptions(patterns)
        watcher = lsp.Registration("game-files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, games)
        server.client_register_capability(lsp.RegistrationParams([watcher]))


@server.feature(lsp.SHUTDOWN)
def shut_down(params: None) -> None:
    lifecycle.has_shut_down = True
    _cancel_checks()


@server.feature(lsp.EXIT)
def exited(params: None) -> None:
    lifecycle.has_exited = True


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    workspace.change_folders([one.uri for one in params.event.added], [one.uri for one in params.event.removed])
    _check_soon(None)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    workspace.put(params.text_document.uri, params.text_document.text)
    _check_soon(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    workspace.put(uri, server.workspace.get_text_document(uri).source)
    _check_soon(uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: lsp.DidSaveTextDocumentParams | lsp.DidChangeWatchedFilesParams) -> None:
    """The annotation must be exact: pygls passes the server to a first parameter that could hold it."""
    workspace.forget()
    _check_soon(None)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    workspace.close(params.text_document.uri)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))
    _check_soon(None)


def _check_soon(first: str | None) -> None:
    """Schedules a check of `first`, then of the other open files, which may build on it. Cancels earlier ones."""
    _cancel_checks()
    for place, uri in enumerate(sorted(filter(is_editable, workspace.uris.values()), key=lambda uri: uri != first)):
        _pending_checks.append(asyncio.get_running_loop().call_later(_DEBOUNCE * (1 + place), _publish, uri))


def _cancel_checks() -> None:
    while _pending_checks:
        _pending_checks.pop().cancel()


def _publish(uri: str) -> None:
    found = [diagnostic for diagnostic, _fix in diagnostics.diagnostics(workspace, workspace.path_of(uri))]
    workspace.last_loaded(workspace.path_of(uri))
    version = server.workspace.get_text_document(uri).version
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found, version))


def _cursor(document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[Path, int]:
    path = workspace.path_of(document.uri)
    return path, workspace.positions(workspace.analysis(path).source).offset(position)


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix]))
def quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, asked = params.text_document.uri, params.range
    return [
        lsp.CodeAction(
            f"Change to {fix}",
            lsp.CodeActionKind.QuickFix,
            [diagnostic],
            is_preferred=True,
            edit=lsp.WorkspaceEdit({uri: [lsp.TextEdit(diagnostic.range, fix)]}),
        )
        for diagnostic, fix in diagnostics.diagnostics(workspace, workspace.path_of(uri))
        if fix and is_editable(uri) and asked.start.line <= diagnostic.range.start.line <= asked.end.line
    ]


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    path, offset = _cursor(params.text_document, params.position)
    source, start, end = navigation.word_at(workspace.analysis(path).source, offset)
    found = suggestions(
        PartialLine(source, start, end),
        workspace.readable(path),
        lambda text: Analysis(path, workspace.texts | {path: text}),
    )
    firsts: dict[str, Suggestion] = {}
    for one in found:
        firsts.setdefault(one.text, one)
    return [
        lsp.CompletionItem(
            one.text,
            kind=lsp.CompletionItemKind[_KINDS.get(one.sort, "Variable")],
            detail=one.detail or None,
            documentation=one.description or None,
            sort_text=f"{place:05}",
        )
        for place, one in enumerate(firsts.values())
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    path, offset = _cursor(params.text_document, params.position)
    analysis, known = workspace.analysis(path), workspace.readable(path)
    word, reference = navigation.word_at(analysis.source, offset), analysis.index.at(analysis.source, offset)
    if found := navigation.declarations_at(workspace, path, offset):
        loaded = workspace.last_loaded(path)
        here = analysis.types.get(reference.node) if reference and found[-1].sort != "track" else None
        heading = hover_text.heading(found[-1], known.index, loaded, here)
        text = hover_text.markdown(heading, [hover_text.description(found)], hover_text.values(found[-1], loaded))
    elif reference and (signature := signature_of(word.text)):
        text = hover_text.markdown(signature, ["Built in."], [])
    elif typed := [of for node, of in analysis.types.items() if node.span == word and word.text.isidentifier()]:
        text = hover_text.markdown(f"{word.text}: {typed[0].written()}", [], [])
    else:
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), workspace.range_of(word))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    spans = navigation.definitions(workspace, *_cursor(params.text_document, params.position))
    return list(map(workspace.location, spans))


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    place = _cursor(params.text_document, params.position)
    declared = [] if params.context.include_declaration else navigation.declarations_at(workspace, *place)[:1]
    left_out = [workspace.location(one.span) for one in declared]
    return [at for at in map(workspace.location, navigation.references(workspace, *place)) if at not in left_out]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    path, offset = _cursor(params.text_document, params.position)
    with _refusal_as_error():
        check_renamable(workspace, path, offset)
    return workspace.range_of(navigation.word_at(workspace.analysis(path).source, offset))


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    workspace.forget()  # The edits must fit the files on disk as they are now.
    changes: dict[str, list[lsp.TextEdit]] = {}
    with _refusal_as_error():
        spans = rename_spans(workspace, *_cursor(params.text_document, params.position), params.new_name)
    for at in map(workspace.location, spans):
        changes.setdefault(at.uri, []).append(lsp.TextEdit(at.range, params.new_name))
    return lsp.WorkspaceEdit(changes)


@contextmanager
def _refusal_as_error() -> Iterator[None]:
    try:
        yield
    except CannotRename as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    return [
        lsp.DocumentSymbol(
            item.name.text,
            lsp.SymbolKind[_KINDS.get(item.sort, "Operator")],
            workspace.range_of(item.whole),
            workspace.range_of(item.name),
            item.sort if item.sort in _KINDS else None,
        )
        for item in outline(workspace.analysis(workspace.path_of(params.text_document.uri)).source)
    ]


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(list(_TOKEN_TYPES.values()), []))
def semantic_tokens(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    """Highlights a file, for editors that cannot read a TextMate grammar."""
    source = workspace.analysis(workspace.path_of(params.text_document.uri)).source
    data, offset, last = list[int](), 0, lsp.Position(0, 0)
    for piece, style in highlight(source.text):
        if style in _TOKEN_TYPES:
            where = workspace.range_of(Span(source, offset, offset + len(piece)))
            start, lines = where.start, where.start.line - last.line
            column = start.character - (0 if lines else last.character)
            data += [lines, column, where.end.character - start.character, list(_TOKEN_TYPES).index(style), 0]
            last = start
        offset += len(piece)
    return lsp.SemanticTokens(data)


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def format_file(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    return formatting.edits(workspace, workspace.path_of(params.text_document.uri))


@server.feature(lsp.TEXT_DOCUMENT_RANGE_FORMATTING)
def format_lines(params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit] | None:
    return formatting.edits(workspace, workspace.path_of(params.text_document.uri), params.range)
