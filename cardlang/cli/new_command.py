"""`cardlang new`: writes a small game, one around a spreadsheet of cards, or a house rule for another."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cardlang import shell_quoting
from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_OK
from cardlang.cli.new_cards import Spreadsheet
from cardlang.dsl.diagnostics import GameError, RequestError, refusal
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, FileLoader, bundled_names
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.language.text import capital
from cardlang.dsl.source import is_control, printable
from cardlang.dsl.spreadsheet_warnings import spreadsheet_warnings
from cardlang.dsl.templates.new_file import house_rule, quoted, small_game
from cardlang.dsl.templates.spreadsheet_game import game_around

_EXAMPLE = "For example: cardlang new my-game"


def main(options: Namespace) -> int:
    if options.cards is not None and options.of is not None:
        hint = 'Make the house rule with --of, and add a line such as `cards Card from "more.csv"` to it.'
        raise refusal("--cards starts a new game, so it cannot go with --of.", hint)
    path = _path(options.name)
    # Curly quotes may be read as the straight ones that end a text.
    title = capital(" ".join(re.sub(r"[-_“”„‟＂]", " ", path.stem).split())) or "My game"
    name = shell_quoting.file_argument(path)
    steps = [(f"run {name}", "play it"), (f"check {name}", "look for mistakes after a change")]
    notes = [f"Made {path}. Open it in any text editor; its comments show what to change."]
    if options.cards is not None:
        notes += _write_around(Spreadsheet(Path(options.cards), path.parent), path, title)
        setting = FileStack(path).rules().settings[0]
        steps += [(f"run {name} --watch", "play it while you edit the spreadsheet")]
        steps += [(f"compare {name} {setting.name}=2", "see what a setting does")]
    elif options.of is None:
        _write(path, small_game(title))
        steps += [(f"test {name}", "run its scenario"), (f"rules {name}", "read it as a rule sheet")]
    else:
        base = FileStack(options.of, loader=FileLoader(scenarios=False))
        _write(path, house_rule(title, _reference(base, path), _merged_games(base)))
        steps += [(f"rules --diff {name}", "see what it changes")]
    width = max(len(command) for command, _ in steps)
    print(*map(printable, notes), sep="\n", end="\n\n")
    for command, purpose in steps:
        print(printable(f"  cardlang {command:{width}}  # {purpose}"))
    if path.stem in bundled_names():
        print(f"\nIn that folder, `{path.stem}` now means your file and not the bundled one.")
    return EXIT_OK


def _write_around(cards: Spreadsheet, path: Path, title: str) -> list[str]:
    """Returns what there is to say about the spreadsheet."""
    with cards.in_place():
        _write(path, game_around(title, cards.card_type, cards.reference, cards.table, cards.pictures.prefix))
    for warning in spreadsheet_warnings(FileStack(path)):
        print_error(warning.render(), end="\n\n")
    return list(cards.summary())


def _path(name: str) -> Path:
    if any(map(is_control, name)):
        raise refusal("That name has a character in it that cannot be shown.", _EXAMPLE)
    stem = name[: -len(SUFFIX)] if name.lower().endswith(SUFFIX) else name
    if not os.path.basename(stem).strip(". "):
        raise refusal("The new file needs a name.", _EXAMPLE)
    path = Path(stem + SUFFIX)
    if os.path.lexists(path):
        raise _exists_error(path)
    if not os.path.isdir(path.parent):
        raise refusal(
            f"There is no folder called {path.parent}.", "Make the folder first, or leave it out of the name."
        )
    return path


def _exists_error(path: Path) -> RequestError:
    return refusal(f"{path} is there already, and has been left as it is.", "Pick another name.")


def _reference(base: FileStack, path: Path) -> str:
    """The name or relative path by which the new file refers to its base."""
    if base.is_library:
        hint = f"Start a game without --of, and write `use {base.game.name}` in it."
        raise refusal(f"{base.game.name} is a library of parts, not a game.", hint)
    folder = path.parent.resolve()
    for file in base.files:
        assert file.source.path
        if file.name.casefold() == path.stem.casefold() and file.source.path.parent == BUNDLED:
            hint = f"Pick another name, such as my-{file.name}."
            raise refusal(f"A file called {path.name} would hide the bundled {file.name}, which it builds on.", hint)
    assert base.game.source.path
    target = base.game.source.path.resolve()
    if target.suffix != SUFFIX:
        raise refusal(f"A house rule can build only on a {SUFFIX} file.", f"Rename {base.game.source.name} first.")
    if target.parent == BUNDLED.resolve() and not (folder / target.name).exists():
        return target.stem
    with suppress(ValueError):  # On another drive, only an absolute path works.
        target = Path(os.path.relpath(target, folder))
    return quoted(target.as_posix())


def _merged_games(base: FileStack) -> list[MergedGame]:
    usual = base.rules().players
    return sorted(base.merged_games(), key=lambda game: game.players != usual)


def _write(path: Path, text: str) -> None:
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError:
        raise _exists_error(path) from None
    except PermissionError:
        raise refusal(f"You may not make files in {path.parent.resolve()}.", "Go to a folder of your own.") from None
    except OSError as error:
        raise refusal(f"{path} cannot be made: {error.strerror}.", "Try another name or folder.") from None
    try:
        with file:
            file.write(text)
        FileStack(path).rules()
    except (OSError, UnicodeError, GameError) as error:
        path.unlink()
        if isinstance(error, GameError) and (span := error.diagnostics[0].span) and isinstance(span.source, Sheet):
            raise RequestError(*error.diagnostics) from None
        cause = error.diagnostics[0].message if isinstance(error, GameError) else "It could not be saved."
        raise refusal(
            f"{path} was not made, since it would not work. {cause}", "Try a plainer name or folder."
        ) from None
