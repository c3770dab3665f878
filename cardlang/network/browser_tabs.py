"""Serves browser tabs. Each gets a process of its own, which joins the table as any guest does."""

from __future__ import annotations

import asyncio
import json
import re
from collections import defaultdict
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import ServerConnection

from cardlang.network import protocol
from cardlang.network.connected_guest import with_send_timeout

_COLUMNS, _ROWS = range(20, 401), range(8, 151)


class Tabs:
    def __init__(self, internal_origin: str) -> None:
        self._internal_origin = internal_origin
        self._open: dict[ServerConnection, int | None] = {}  # This maps each open tab to its seat.
        self._running: set[asyncio.Task[object]] = set()
        self._start_limits: dict[int | None, protocol.TokenBucket] = defaultdict(
            lambda: protocol.TokenBucket(*protocol.TAB_RATE)
        )

    def __len__(self) -> int:
        return len(self._open)

    async def serve(self, tab: ServerConnection, token: str, seat: int | None) -> None:
        from cardlang.network.tab_process import TabProcess

        others = [other for other, its_seat in self._open.items() if its_seat == seat]
        if seat is None and len(others) >= protocol.MOST_WATCHING_TABS:
            await tab.close(protocol.CloseCode.FULL)
            return
        if not self._start_limits[seat].take():
            await tab.close(1013)  # This close code means "try again later".
            return
        task = asyncio.current_task()
        assert tab.request and task
        query = parse_qs(urlsplit(tab.request.path).query)
        size = {name: int(values[0]) for name, values in query.items() if re.fullmatch("[0-9]{1,9}", values[0])}
        process = TabProcess(tab, f"{self._internal_origin}/{token}")
        self._open[tab] = seat
        self._running.add(task)
        try:
            if seat is not None:
                await _close(others, protocol.CloseCode.REPLACED)
            await process.start(*_clamped_size(size))
            async for text in tab:
                match _decode(text):
                    case ["stdin", str(keys)]:
                        await process.send_bytes(keys.encode(errors="replace"))
                    case ["resize", dict(size)]:
                        await process.set_terminal_size(*_clamped_size(size))
        finally:
            del self._open[tab]
            await process.end()
            self._running.discard(task)

    async def close(self) -> None:
        """Closes the tabs before their processes end, so that each tab keeps its last picture."""
        await _close(list(self._open), protocol.CloseCode.CLOSED)
        await asyncio.gather(*self._running, return_exceptions=True)


async def _close(tabs: list[ServerConnection], reason: protocol.CloseCode) -> None:
    await asyncio.gather(*(with_send_timeout(tab, tab.close(reason)) for tab in tabs))


def _decode(text: str | bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    raise protocol.Malformed


def _clamped_size(size: dict[str, int]) -> tuple[int, int]:
    width, height = protocol.field(size, "width", int, None) or 80, protocol.field(size, "height", int, None) or 24
    return max(_COLUMNS.start, min(width, _COLUMNS[-1])), max(_ROWS.start, min(height, _ROWS[-1]))
