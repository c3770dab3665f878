"""Runs a program in a pseudo-terminal, as a person's terminal would. POSIX only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command, cwd=None, env=None, size=(80, 24)):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, cwd=cwd, env=environment | (env or {})
        )
        os.close(slave)

    def wait_for(self, text, timeout=60):
        """Seconds from the start of the program until it next writes this text."""
        output, deadline = b"", time.monotonic() + timeout
        while text.encode() not in output:
            try:
                ready = select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0]
                chunk = os.read(self.master, 1 << 16) if ready else b""
            except OSError:
                chunk = b""
            if not chunk:
                raise RuntimeError(f"{text!r} never appeared. The last output was {output[-2000:]!r}")
            output += chunk
        return time.perf_counter() - self.started

    def until_quiet(self, seconds):
        """Reads until nothing has come for so long. Gives the time of the last output, if there was any."""
        last = None
        while select.select([self.master], [], [], seconds)[0]:
            os.read(self.master, 1 << 16)
            last = time.perf_counter()
        return last

    def repaint_after(self, keys):
        """Seconds from typing these until the last of the output that follows."""
        pressed = time.perf_counter()
        self.type(keys)
        if not select.select([self.master], [], [], 5)[0]:
            raise RuntimeError(f"{keys!r} changed nothing on the screen.")
        return self.until_quiet(0.1) - pressed

    def type(self, keys):
        os.write(self.master, keys.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
