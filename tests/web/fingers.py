"""Plays in a tab by touch, as a person would."""

import time

from browsing import PHONE, Tab

DOUBLE_TAP = 0.55  # seconds
# It finds a point where the element is on top, and if it can, one that is not where the last tap was.
_POINT_ON = """([selector, last]) => {
  const control = [...document.querySelectorAll(selector)].findLast((one) => one.offsetParent);
  if (!control) throw Error(`Nothing is drawn for ${selector}`);
  control.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
  const box = control.getBoundingClientRect(), shares = [0.5, 0.25, 0.75, 0.1, 0.9];
  const points = shares.flatMap((x) => shares.map((y) => [box.x + x * box.width, box.y + y * box.height]))
    .filter(([x, y]) => document.elementFromPoint(x, y)?.closest("[data-target]") === control);
  if (!points.length) throw Error(`Something covers ${selector}`);
  return points.find(([x, y]) => Math.hypot(x - last[0], y - last[1]) > 40) ?? points[0];
}"""
# While `held` is a list, what the page sends waits in it.
_SLOW_LINE = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (window.held) held.push(() => send.call(this, text));
    else send.call(this, text);
  };
}"""


def control(target, offer=None):
    return f'#table [data-target="{target}"]' + (f'[data-offer="{offer}"]' if offer else "")


class Fingers(Tab):
    """The first seat of a party, whose game it begins."""

    def __init__(self, browser, party, size=PHONE, **options):
        super().__init__(browser, party.link(0), size, reduced_motion="reduce", **options)
        party.callback(self.close)
        self._party, self._last = party, (-99, -99)
        self._input = self.context.new_cdp_session(self.page)
        self.page.evaluate(_SLOW_LINE)
        self.page.evaluate(
            "import(location.pathname + '/common/store.js').then(({state}) => void (window.state = state))"
        )
        self.until("state.room")
        party.begin()
        self.page.locator("#guide-sheet").wait_for()
        self.page.keyboard.press("Escape")

    @property
    def prompt(self):
        return self.page.evaluate("state.prompt")

    @property
    def moves(self):
        """Those that the host has made for this seat."""
        return [step.move for step in self._party.hosted.session.steps if step.move["seat"] == 0]

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}", polling=10)

    def answered(self):
        self.until("!state.awaited")

    def point_on(self, selector):
        return self.page.evaluate(_POINT_ON, [selector, self._last])

    def tap(self, target, offer=None):
        point = self.point_on(control(target, offer))
        if abs(complex(*point) - complex(*self._last)) <= 40:
            time.sleep(DOUBLE_TAP)
        self._last = point
        self.page.touchscreen.tap(*point)

    def pick(self, target, offer=None):
        self.tap(target, offer)
        self.answered()

    def touch(self, kind, point=None, **more):
        points = [{"x": point[0], "y": point[1]}] if point else []
        self._input.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points, **more})

    def tap_at(self, point, moment):
        """The tap is stamped with its moment, so that a busy machine cannot stretch a double tap."""
        self.touch("Start", point, timestamp=moment)
        self.touch("End", timestamp=moment + 0.03)

    def swipe(self, start, end):
        moment = time.time()
        self.touch("Start", start, timestamp=moment)
        for step in range(1, 6):
            point = [a + (b - a) * step / 5 for a, b in zip(start, end, strict=True)]
            self.touch("Move", point, timestamp=moment + step / 50)
        self.touch("End")

    def hold_the_line(self):
        self.page.evaluate("window.held = []")

    def free_the_line(self):
        self.page.evaluate("{ const all = held; held = null; all.forEach((send) => send()); }")
        self.answered()
