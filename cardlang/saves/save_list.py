"""The saves in the data folder: listing them, and clearing out old ones."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from cardlang.dsl.source import printable
from cardlang.saves import disk, paths, writing
from cardlang.saves.paths import home

__all__ = ["Summary", "home", "prune", "saved_games"]

FINISHED_KEPT = 50


class Summary(NamedTuple):
    path: Path
    title: str
    names: tuple[str, ...]
    moves: int
    finished: bool
    when: datetime  # This is the local time of the last move.
    fault: str | None  # This covers only what can be told without playing the moves.


def saved_games() -> list[Summary]:
    """Lists the saves, newest first."""
    return [_summary(path, when) for when, path in _files()]


def prune() -> None:
    """Deletes the oldest finished games. An unfinished game, or a file that anyone has edited, is left alone."""
    disk.remove_temporary_files(paths.saves_folder())
    files = _files()
    if len(files) <= FINISHED_KEPT:
        return
    summaries = (_as_written(path, when) for when, path in files if not path.is_symlink())
    for summary in [summary for summary in summaries if summary and summary.finished][FINISHED_KEPT:]:
        with suppress(OSError):
            summary.path.unlink()
            summary.path.with_name(summary.path.name + paths.LINKS_SUFFIX).unlink()


def _files() -> list[tuple[datetime, Path]]:
    found = []
    with suppress(OSError):
        for path in paths.saves_folder().iterdir():
            with suppress(OSError, ValueError, OverflowError):
                if path.suffix == paths.SUFFIX and not path.name.startswith(".") and path.is_file():
                    changed = path.stat().st_mtime
                    found.append((changed, datetime.fromtimestamp(changed), path))
    return [(when, path) for _changed, when, path in sorted(found, reverse=True)]


def _summary(path: Path, when: datetime) -> Summary:
    # Reading needs yaml, which a game that only wants `home` or `prune` should not wait for.
    from cardlang.saves.validation import SaveError, contents_of, read_bytes

    if summary := _as_written(path, when):
        return summary
    try:
        contents = contents_of(path, read_bytes(path))
    except SaveError as error:
        return Summary(path, printable(path.stem), (), 0, False, when, error.cause)
    keys, fault = contents.document.keys, contents.head_fault or contents.moves_fault
    names = tuple(seat.name for seat in contents.setup.seats)
    finished = not fault and keys["progress"].get("finished") is True
    return Summary(path, _plain(keys.get("title") or path.stem), names, len(contents.moves), finished, when, fault)


def _as_written(path: Path, when: datetime) -> Summary | None:
    """Summarises a file that is unchanged since it was saved, from its first few lines. Any other gives None."""
    from cardlang.saves.yaml_document import parse

    with suppress(OSError, LookupError, TypeError):
        data = disk.read(path, writing.MOST_BYTES)
        keys = parse(data.partition(writing.SUMMARY_END)[0]).keys if writing.is_as_written(data) else {}
        moves, finished = keys["progress"]["moves"], keys["progress"]["finished"] is True
        if keys["format"] <= writing.FORMAT and type(moves) is int:
            names = tuple(_plain(seat["name"]) for seat in keys["seats"])
            return Summary(path, _plain(keys["title"]), names, moves, finished, when, None)
    return None


def _plain(text: Any) -> str:
    return printable(str(text)[:200])
