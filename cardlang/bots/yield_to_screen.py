"""Pauses bots for a moment after each key press.

Python runs one thread at a time, so they would make the screen lag.
"""

from __future__ import annotations

import threading
import time

_PAUSE_SECONDS = 0.02
_not_before = 0.0


def ask_for_pause() -> None:
    global _not_before
    _not_before = time.monotonic() + _PAUSE_SECONDS


def pause_if_asked() -> None:
    if (wait := _not_before - time.monotonic()) > 0 and threading.current_thread() is not threading.main_thread():
        time.sleep(wait)
