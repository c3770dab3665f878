"""A browser's tab without the browser: what the page asks of the host, done by hand."""

import json
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from hosts import PATIENCE
from websockets.sync.client import connect


def fetch(address, **headers):
    """The response, whatever its status."""
    try:
        return build_opener(ProxyHandler({})).open(Request(address, headers=headers), timeout=PATIENCE)
    except HTTPError as error:
        return error


class BareTab:
    def __init__(self, link):
        self._opening = connect(f"ws{link.removeprefix('http')}/screen", proxy=None, max_size=None, close_timeout=0.2)
        self.latest = {}  # by the type of message

    def __enter__(self):
        self._connection = self._opening.__enter__()
        self.send("hello", visit="1", again=False, language="en")
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def send(self, kind, **details):
        self._connection.send(json.dumps({"type": kind, **details}))

    def next(self, kind, is_wanted=lambda message: True):
        # The host's heartbeats would keep a wait for any one message from ever running out.
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, f"no {kind} came"
            message = json.loads(self._connection.recv(PATIENCE))
            self.latest[message["type"]] = message
            assert message["type"] != "refused", message
            if message["type"] == kind and is_wanted(message):
                return message

    def ask(self, kind, **details):
        """Returns the latest scene, once the host has answered."""
        self.send(kind, **details)
        self.next("done")
        return self.latest["scene"]
