"""A lock for what a whole process shares."""

from __future__ import annotations

import os
import threading


def process_wide_lock() -> threading.Lock:
    """A fork waits for it, since a worker that inherited it locked would have no thread to release it."""
    lock = threading.Lock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock
