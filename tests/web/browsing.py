"""Opens a hosted table in Chromium."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PHONE, SIDEWAYS, TABLET, LAPTOP, TELEVISION = (390, 844), (844, 390), (820, 1180), (1366, 768), (1920, 1080)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


class Tab:
    """A page in a browser of its own, with all that it has received and each error that it has had."""

    def __init__(self, browser, link, size=PHONE, **options):
        has_touch = size not in (LAPTOP, TELEVISION)
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=has_touch, is_mobile=has_touch, **options)
        self.page, self.received, self.errors = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._note))
        self.page.goto(link)

    def _note(self, text):
        self.received.append(json.loads(text))

    def state(self, expression="state"):
        """Works out an expression of the page's `state`."""
        store = "import(location.pathname.replace(/\\/$/, '') + '/common/store.js')"
        return self.page.evaluate(f"{store}.then(({{state}}) => {expression})")

    def close(self):
        self.context.close()
