"""Asks for one line of text."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.tui.drawing import palette

LONGEST = 200


class _Field(Input):
    def validate_value(self, value: str) -> str:
        """Textual passes each new value through this, whether it was given, typed or pasted."""
        return printable(value)


class TypingSheet(ModalScreen[None]):
    DEFAULT_CSS = """
    TypingSheet { background: black 45%; align: center middle; }
    TypingSheet.-low { background: black 0%; align: center bottom; }
    TypingSheet.-low Input, TypingSheet.-low Input:focus { width: 100%; }
    TypingSheet Input, TypingSheet Input:focus { width: 60; max-width: 100%; background-tint: transparent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, question: str, text: str, answer: Callable[[str], object], *, is_low: bool = False) -> None:
        """With `is_low`, it lies at the bottom of the window and leaves the table in view."""
        super().__init__(classes="-low" * is_low)
        self.question, self.text, self.answer = question, text, answer

    def compose(self) -> ComposeResult:
        field = _Field(self.text, max_length=LONGEST)
        field.border_title = Content(printable(self.question))
        field.border_subtitle = Content(_("Enter: done   Esc: back"))
        field.styles.background, field.styles.color = palette.SHADE, palette.CHALK
        field.styles.border = ("round", palette.CHALK)
        yield field

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss()
        self.answer(event.value.strip())
