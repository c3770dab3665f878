"""The language server, through a real client."""

import asyncio
import json
import subprocess
import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = pytest.mark.asyncio(loop_scope="module")

BASE = """game "Base"
players 2 to 4

setting hand_size = if players < 4 then 5 else 4  "Cards [dealt](http://x) to each"

kind Colour: red, blue

cards Card "{colour} {value}":
  | colour      | value       | copies |
  | each Colour | each 1 to 5 | 3      |

zone deck: hidden
zone hand per player: private, holds Card
track score per player = 0 "Points"

phase setup:
  move Card to deck
  deal hand_size from deck to hand

phase main:
  take turns until deck is empty:
    active must play

action play "Play a card":
  choose card from my.hand
  add card.value to my.score
  move 1 from deck to my.hand

rule no_ones on play "No ones":
  require card.value > 1 if possible

goal highest my.score
"""
VARIANT = """variant "More" of base
set hand_size = hand_size + 1

after play:
  say "🎴 好牌 {card}" # 🎴
  add card.value to my.score
"""


@pytest_lsp.fixture(
    config=ClientServerConfig(server_command=[sys.executable, "-m", "cardlang", "lsp"]),
    scope="module",
    loop_scope="module",
)
async def client(lsp_client: LanguageClient):
    lsp_client.registrations = []

    @lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        lsp_client.registrations += params.registrations

    await lsp_client.initialize_session(lsp.InitializeParams(client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.versions = client, folder, {}, {}
        (folder / "base.game").write_text(BASE, encoding="utf-8")
        (folder / "more.game").write_text(VARIANT, encoding="utf-8")

    def uri(self, name):
        return (self.folder / f"{name}.game").as_uri()

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def type(self, name, text):
        uri, self.versions[name] = self.uri(name), self.versions.get(name, 0) + 1
        if name in self.texts:
            changed = lsp.VersionedTextDocumentIdentifier(self.versions[name], uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(changed, [change]))
        else:
            self.client.text_document_did_open(
                lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "cardlang", 1, text))
            )
        self.texts[name] = text
        self.client.diagnostics.clear()

    async def diagnostics(self, name):
        async with asyncio.timeout(60):
            while self.uri(name) not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics[self.uri(name)])

    def at(self, name, before):
        """Returns the document and the position just after this text, as a request takes them."""
        text = self.texts[name]
        *above, line = text[: text.index(before) + len(before)].split("\n")
        return {
            "text_document": self.document(name),
            "position": lsp.Position(len(above), len(line.encode("utf-16-le")) // 2),
        }

    def text(self, name):
        return self.texts.get(name) or (self.folder / f"{name}.game").read_text(encoding="utf-8")

    def offset(self, name, position):
        lines = self.text(name).split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    def marked(self, name, where):
        return self.text(name)[self.offset(name, where.start) : self.offset(name, where.end)]

    def edited(self, name, edits):
        text = self.text(name)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            text = (
                text[: self.offset(name, edit.range.start)] + edit.new_text + text[self.offset(name, edit.range.end) :]
            )
        return text


@pytest.fixture
def editor(client, tmp_path):
    yield (editor := Editor(client, tmp_path.resolve()))
    for name in editor.texts:
        client.text_document_did_close(lsp.DidCloseTextDocumentParams(editor.document(name)))


def places(locations):
    return [(at.uri.rpartition("/")[2], at.range.start.line + 1) for at in locations]


@pytest.mark.parametrize("before", ["🎴 好牌", "cafe\u0301 \u200b", "plain"])
async def test_a_fault_is_marked_in_the_right_columns_and_has_its_fix(editor, before):
    good = VARIANT.replace("🎴 好牌 {card}", f"{before} {{my.score ≥ hand_size}}")
    editor.type("more", good.replace("≥ hand_size", "≥ hand_sise"))
    (fault,) = await editor.diagnostics("more")
    assert (editor.marked("more", fault.range), fault.severity) == ("hand_sise", lsp.DiagnosticSeverity.Error)
    asked = lsp.CodeActionParams(editor.document("more"), fault.range, lsp.CodeActionContext([fault]))
    (fix,) = await editor.client.text_document_code_action_async(asked)
    assert editor.edited("more", fix.edit.changes[editor.uri("more")]) == good
    editor.type("more", good)
    assert await editor.diagnostics("more") == []


async def test_a_variant_follows_its_base_before_that_is_saved(editor):
    editor.type("more", VARIANT)
    editor.type("base", BASE.replace("hand_size", "dealt"))
    assert "no setting called `hand_size`" in (await editor.diagnostics("more"))[0].message
    editor.type("base", BASE.replace("to deck", "to dock"))
    (fault,) = await editor.diagnostics("more")
    assert fault.message.startswith("In base.game, line 17:") and fault.range.start.line == 0
    assert places(one.location for one in fault.related_information) == [("base.game", 17)]


async def test_completion_and_hover_go_on_in_a_file_that_does_not_parse(editor):
    editor.type("more", VARIANT)
    await editor.diagnostics("more")
    editor.type("more", VARIANT + "  if count(hand_size, card.")
    found = await editor.client.text_document_completion_async(lsp.CompletionParams(**editor.at("more", ", card.")))
    assert [item.label for item in found] == ["colour", "value", "label", "ink", "owner"]
    hover = await editor.client.text_document_hover_async(lsp.HoverParams(**editor.at("more", "count(hand")))
    assert hover.contents.value.splitlines() == [
        "```cardlang",
        "setting hand_size: Number",
        "```",
        "",
        r"Cards \[dealt\](http\://x) to each",
        "",
        "- With 2 to 3 players: 6",
        "- With 4 players: 5",
    ]
    symbols = await editor.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(editor.document("more")))
    assert [symbol.name for symbol in symbols] == ["set hand_size", "after play"]


@pytest.mark.parametrize(
    ("before", "shown"),
    [
        ("好牌 {ca", "choice card: Card"),
        ("add card.val", "column value: Number"),
        ("my.sco", "track score per player: Number"),
        ("value to m", "my: Player"),
        ("after pl", "Play a card"),
    ],
)
async def test_hover(editor, before, shown):
    editor.type("more", VARIANT)
    hover = await editor.client.text_document_hover_async(lsp.HoverParams(**editor.at("more", before)))
    assert shown in hover.contents.value.splitlines()


async def test_definitions_and_references_cross_between_a_variant_and_its_base(editor):
    editor.type("more", VARIANT)
    for before, line in [("set hand", 4), ("好牌 {ca", 25), ("card.val", 9), ("after pl", 24), ("of ba", 1)]:
        found = await editor.client.text_document_definition_async(lsp.DefinitionParams(**editor.at("more", before)))
        assert places(found) == [("base.game", line)]
    editor.type("base", BASE)
    asked = lsp.ReferenceParams(lsp.ReferenceContext(include_declaration=False), **editor.at("base", "choose ca"))
    assert places(await editor.client.text_document_references_async(asked)) == [
        ("base.game", 26),
        ("base.game", 30),
        ("more.game", 5),
        ("more.game", 6),
    ]


async def test_rename_reaches_a_variant_that_is_not_open(editor):
    editor.type("base", BASE)
    edit = await editor.client.text_document_rename_async(
        lsp.RenameParams(new_name="牌", **editor.at("base", "choose ca"))
    )
    assert editor.edited("more", edit.changes[editor.uri("more")]) == VARIANT.replace("{card}", "{牌}").replace(
        "card.", "牌."
    )
    assert editor.edited("base", edit.changes[editor.uri("base")]) == BASE.replace("card from", "牌 from").replace(
        "card.", "牌."
    )


@pytest.mark.parametrize(
    ("before", "name", "reason"),
    [
        ("track sco", "deck", "already a `deck`"),
        ("choose ca", "hand_size", None),
        ("choose ca", "two words", "cannot be a name"),
        ("setting hand", "count", "already a `count`"),
        ("zone de", "turn", None),
        ("phase ma", "body", "the language itself"),
        ("goal hig", "best", "no name of your game's own"),
    ],
)
async def test_a_rename_that_would_change_the_meaning_is_refused(editor, before, name, reason):
    editor.type("base", BASE)
    renaming = editor.client.text_document_rename_async(lsp.RenameParams(new_name=name, **editor.at("base", before)))
    if reason is None:
        assert (await renaming).changes
    else:
        with pytest.raises(JsonRpcException, match=reason):
            await renaming


async def test_a_bundled_games_names_are_left_alone(editor):
    editor.type("mine", 'variant "Mine" of terra\nset hand_limit = 6\n')
    with pytest.raises(JsonRpcException, match="comes with cardlang"):
        await editor.client.text_document_prepare_rename_async(lsp.PrepareRenameParams(**editor.at("mine", "set hand")))


async def test_outline_and_formatting(editor):
    untidy = BASE.replace("zone deck: hidden", "zone   deck :hidden") + "length  5  to 9   minutes\n"
    editor.type("base", untidy.replace("\n", "\r\n"))
    asked = lsp.DocumentFormattingParams(editor.document("base"), lsp.FormattingOptions(2, True))
    tidy = editor.edited("base", await editor.client.text_document_formatting_async(asked))
    assert "\r\nzone deck: hidden\r\n" in tidy and "\n" not in tidy.replace("\r\n", "")
    assert tidy.endswith("\nlength 5 to 9 minutes\r\n")
    symbols = await editor.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(editor.document("base")))
    assert " ".join(symbol.name for symbol in symbols) == (
        "hand_size Colour Card deck hand score setup main play no_ones goal highest my.score length 5 to 9 minutes"
    )
    assert (symbols[8].range.start.line, symbols[8].range.end.line) == (23, 26)
    editor.type("base", BASE.replace("zone deck: ", "zone  deck:").replace("zone hand", "zone  hand"))
    line = lsp.Range(lsp.Position(11, 0), lsp.Position(11, 3))
    part = lsp.DocumentRangeFormattingParams(editor.document("base"), line, lsp.FormattingOptions(2, True))
    edits = await editor.client.text_document_range_formatting_async(part)
    assert editor.edited("base", edits) == BASE.replace("zone hand", "zone  hand")
    editor.type("base", "game (")
    assert await editor.client.text_document_formatting_async(asked) is None


@pytest.mark.parametrize(("last", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), ([], 0)])
async def test_it_ends_quietly_with_the_status_that_the_protocol_asks_for(last, status):
    messages = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}]
    messages += [{"method": method} | ({"id": 2} if method == "shutdown" else {}) for method in last]
    bodies = [json.dumps({"jsonrpc": "2.0"} | message) for message in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    done = subprocess.run([sys.executable, "-m", "cardlang", "lsp"], input=sent.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")


async def test_it_asks_to_hear_of_game_files_that_change_on_disk(editor):
    editor.type("more", VARIANT)
    assert await editor.diagnostics("more") == []
    (asked,) = editor.client.registrations
    assert asked.method == lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES
    assert asked.register_options == {
        "watchers": [{"globPattern": f"**/*.{suffix}"} for suffix in ("game", "csv", "tsv", "xlsx")]
    }
    (editor.folder / "base.game").unlink()
    editor.client.diagnostics.clear()
    gone = lsp.FileEvent(editor.uri("base"), lsp.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([gone]))
    assert "base" in (await editor.diagnostics("more"))[0].message


def change_folders(editor, added=(), removed=()):
    lists = ([lsp.WorkspaceFolder(folder.as_uri(), folder.name) for folder in some] for some in (added, removed))
    event = lsp.WorkspaceFoldersChangeEvent(*lists)
    editor.client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(event))


async def renamed_in(editor):
    asked = lsp.RenameParams(new_name="size", **editor.at("base", "setting hand"))
    return set((await editor.client.text_document_rename_async(asked)).changes)


async def test_folders_may_come_and_go(editor):
    (folder := editor.folder / "ours").mkdir()
    (folder / "far.game").write_text(VARIANT.replace("of base", 'of "../base"'), encoding="utf-8")
    editor.type("base", BASE)
    change_folders(editor, added=[folder])
    assert editor.uri("ours/far") in await renamed_in(editor)
    change_folders(editor, removed=[folder])
    assert editor.uri("ours/far") not in await renamed_in(editor)


async def test_an_old_version_from_git_is_only_looked_at_but_a_new_document_counts(editor):
    old, new = f"git:{editor.folder}/more.game?{'%22ref%22' * 40}", "untitled:Untitled-1"
    for uri in (old, new):
        item = lsp.TextDocumentItem(uri, "cardlang", 1, VARIANT)
        editor.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    change_folders(editor, added=[editor.folder])
    editor.type("more", VARIANT)
    editor.type("base", BASE)
    assert await renamed_in(editor) == {editor.uri("base"), editor.uri("more"), new}
    await editor.diagnostics("more")
    assert old not in editor.client.diagnostics and not editor.client.diagnostics[new]
    document = lsp.TextDocumentIdentifier(old)
    assert await editor.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(document))
    with pytest.raises(JsonRpcException, match="only a copy"):
        await editor.client.text_document_rename_async(lsp.RenameParams(document, lsp.Position(1, 6), "size"))
    change_folders(editor, removed=[editor.folder])
    for uri in (old, new):
        editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
