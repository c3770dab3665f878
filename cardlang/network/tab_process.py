"""The process behind one tab, run by textual-serve."""

from __future__ import annotations

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from cardlang.dsl.i18n import messages
from cardlang.network import links
from cardlang.network.connected_guest import with_send_timeout

_QUIT_TIMEOUT = 3  # seconds


class TabProcess(AppService):
    def __init__(self, tab: ServerConnection, link: str) -> None:
        super().__init__(
            "", write_bytes=self._show, write_str=self._show, close=tab.close, download_manager=DownloadManager()
        )
        self._tab, self._link = tab, link

    async def run(self) -> None:
        await super().run()
        await with_send_timeout(self._tab, self._tab.close())

    async def end(self) -> None:
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stop(), _QUIT_TIMEOUT)
        finally:
            if self._process:
                with suppress(ProcessLookupError):
                    self._process.kill()
                await self._process.communicate()

    async def _show(self, data: bytes | str) -> None:
        with suppress(ConnectionClosed):
            await with_send_timeout(self._tab, self._tab.send(data))

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """Starts the process without a shell. The link goes in the environment, where `ps` does not show it."""
        environment = self._build_environment(width, height)
        # With no home folder, a guest can neither read nor change the host's preferences.
        environment |= {links.VARIABLE: self._link, "CARDLANG_HOME": os.devnull}
        for name in ("NO_COLOR", "COLORFGBG"):
            environment.pop(name, None)
        command = [sys.executable, "-P", "-m", "cardlang", "join", "--in-a-tab", "--lang", messages.current()]
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True
        )
        self._stdin = self._process.stdin
        return self._process
