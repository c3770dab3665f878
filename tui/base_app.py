"""The part of the application that its screens and widgets use: the preferences, and the ways to another screen."""

from __future__ import annotations

import os

from textual import events
from textual.app import App

from cardlang.dsl.i18n.messages import N_, translated
from cardlang.table import preferences
from cardlang.table.interface import Table
from cardlang.tui.clicks import Clicks
from cardlang.tui.drawing import palette

# How many times their usual length the bots' pauses are.
PACES = {N_("very slow"): 3.0, N_("slow"): 1.8, N_("normal"): 1.0, N_("fast"): 0.45, N_("very fast"): 0.1}
_LIGHT_BACKGROUNDS = ("7", "9", "10", "11", "12", "13", "14", "15")


class BaseApp(App[None]):
    def __init__(self, has_lobby: bool) -> None:
        is_colourless = bool(os.environ.get("NO_COLOR"))
        if not is_colourless:
            os.environ.pop("NO_COLOR", None)  # Textual would obey an empty one too
        super().__init__(ansi_color=is_colourless or None)
        liked = preferences.read()
        is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS
        look = liked["look"] if liked.get("look") in (palette.DARK, palette.LIGHT) else palette.DARK
        palette.limit_colours(self.console.color_system in ("standard", "windows") and not is_colourless)
        palette.use(
            palette.COLOURLESS if is_colourless else palette.LIGHT if is_light and "look" not in liked else look
        )
        self.pace: str = liked["pace"] if liked.get("pace") in list(PACES) else "normal"
        self.likes_motion = liked.get("motion") is not False
        self.clicks = Clicks()
        self.has_lobby = has_lobby

    @property
    def stretch(self) -> float:
        return PACES[self.pace]

    def change_pace(self, by: int) -> str:
        names = list(PACES)
        self.pace = names[max(0, min(names.index(self.pace) + by, len(names) - 1))]
        preferences.remember("pace", self.pace)
        return translated(self.pace)

    @property
    def shows_motion(self) -> bool:
        return self.likes_motion and self.animation_level != "none" and self.stretch > min(PACES.values())

    def change_motion(self) -> None:
        self.likes_motion = not self.likes_motion
        preferences.remember("motion", self.likes_motion)

    def change_look(self) -> None:
        if palette.look != palette.COLOURLESS:
            palette.use(palette.DARK if palette.look == palette.LIGHT else palette.LIGHT)
            preferences.remember("look", palette.look)
            self.screen.post_message(events.ScreenResume())

    def sit_at(self, table: Table) -> None:
        raise NotImplementedError

    def to_lobby(self) -> None:
        raise NotImplementedError
