"""Works out each setting's final value from its default, the `set` lines and what the player asked for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from cardlang.dsl import limits, types
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault, refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.changes import Change
from cardlang.dsl.loading.constants import Evaluator, Names, size
from cardlang.dsl.loading.suggestions import name_hint, quoted
from cardlang.dsl.source import Source
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.syntax.parser import parse_expression
from cardlang.dsl.values import Symbol, Value, spoken_type, type_of

_FLAG_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_RANGE = re.compile(r"(-?\d+)\s*(?:[-‐‒–—−~〜到至]|\.{2,}|to)\s*(-?\d+)")
_FRACTION = re.compile(r"(-?\d{1,18})\s*/\s*(-?[1-9]\d{0,17})")
_DECIMAL = re.compile(r"-?\d*\.\d+")
_GROUPED = re.compile(r"-?\d{1,3}(?:[,_ ]\d{3})+")
# These are the beginnings of the messages for a value that has the right type but is out of bounds.
_OUT_OF_BOUNDS = ("Numbers go up to", "A list may hold", "This divides by zero")


class CommandLineValue(str):
    """A value from the command line, where `50-100` or `1/2` is more likely a mistake than arithmetic.

    A save's values are plain strings, so that the same text there keeps the value that it was played with.
    """


class Settings:
    def __init__(self, changes: list[Change], names: Names, requested: Mapping[str, object]) -> None:
        """`requested` holds Python values, text as typed after `--set`, or a scenario's own expressions."""
        self.names = names
        self.requested = requested
        self._changes = changes
        self.declared: dict[str, d.Setting] = {}
        self.warnings: list[Diagnostic] = []
        self._sets: dict[str, list[tuple[Change, n.Node]]] = {}
        self._values: dict[str, Value] = {}
        self._evaluating: list[str] = []
        self._conditions: dict[n.Node, bool | None] = {}
        collecting = names.faults.collecting
        for change in changes:
            with collecting():
                match change.node:
                    case d.Setting() as setting:
                        self._declare(setting)
                    case d.Replace(declaration=d.Setting() as setting):
                        self._check_known(setting.name)
                        self.declared[setting.name.text] = setting
        for change in changes:
            if isinstance(change.node, d.SetConstant) and isinstance(change.node.target, n.Name):
                with collecting():
                    self._check_known(change.node.target)
                    self._sets.setdefault(change.node.target.text, []).append((change, change.node.value))
        for name, value in requested.items():
            if isinstance(value, n.Named):
                with collecting():
                    self._check_known(value.name)
            elif (name not in self.declared or name.startswith("_")) and name not in names.faults.lost:
                public = [known for known in self.declared if not known.startswith("_")]
                hint = name_hint(name, public, "settings", "") or (
                    "See its file for them." if public else "It has no settings."
                )
                raise refusal(f"This game has no setting called `{name}`.", hint)

    def applies(self, change: Change) -> bool:
        self.names.budget.spend(len(change.guards) // 4, change.node.span)
        for condition, expected in change.guards:
            if condition not in self._conditions:
                found = None
                with self.names.faults.collecting():
                    found = Evaluator(self.names).typed(condition, bool)
                self._conditions[condition] = found
            if self._conditions[condition] is None:
                raise GameError
            if self._conditions[condition] != expected:
                return False
        return True

    def set_lines(self, name: str) -> list[Change]:
        return [change for change, _ in self._sets.get(name, []) if self.applies(change)]

    def check_value(self, request: n.Named) -> None:
        """Checks a scenario's value for a setting, without applying it."""
        self._check_known(request.name)
        value = self.value(request.name)
        self._evaluate_set(request.name.text, value, value, request.value)

    def value(self, name: n.Name) -> Value:
        self.names.faults.skip_faulty(name.text)
        if name.text not in self._values:
            if name.text in self._evaluating:
                cycle = " → ".join([*self._evaluating[self._evaluating.index(name.text) :], name.text])
                message = f"These settings depend on each other in a circle: {cycle}."
                raise fault(name.span, message, "Give one of them a plain value.")
            if len(self._evaluating) >= limits.CALL_DEPTH // 2:
                message = f"More than {limits.CALL_DEPTH // 2} settings depend on one another in a chain."
                raise LimitExceeded(name.span, message, "Give some of them plain values.")
            self._evaluating.append(name.text)
            try:
                with self.names.faults.collecting(name.text):
                    self._values[name.text] = self._evaluate(self.declared[name.text])
            finally:
                self._evaluating.pop()
            self.names.faults.skip_faulty(name.text)
        return self._values[name.text]

    def _declare(self, setting: d.Setting) -> None:
        name = setting.name
        if name.text in self.declared:
            raise fault(
                name.span,
                f"`{name.text}` is already declared.",
                f"To change it, write `set {name.text} = …`.",
                [(self.declared[name.text].name.span, "It is first declared here.")],
            )
        self.declared[name.text] = setting

    def _check_known(self, name: n.Name) -> None:
        if name.text in self.declared:
            return
        self.names.faults.skip_lost(name.text)
        self.names.budget.spend(len(self._changes), name.span)
        hint = name_hint(name.text, self.declared, "settings", f"To make a new one, write `setting {name.text} = …`.")
        for change in self._changes:
            if isinstance(change.node, d.Track | d.Define) and change.node.name.text == name.text:
                word = type(change.node).__name__.lower()
                hint = f"It is a {word}. To change it, write `replace {word} {name.text} … = …`."
        raise fault(name.span, f"There is no setting called `{name.text}`.", hint)

    def _evaluate(self, setting: d.Setting) -> Value:
        name, faults = setting.name.text, self.names.faults
        default = value = Evaluator(self.names).value(setting.value)
        previous: Change | None = None
        is_valid = True
        for change, expression in self._sets.get(name, []):
            try:
                if self.applies(change):
                    value = self._evaluate_set(name, value, default, expression)
                    self._warn_if_overridden(name, previous, change, expression)
                    previous = change
            except GameError as error:
                faults.note(error)
                is_valid = False
        if not is_valid:
            raise GameError
        if name not in self.requested:
            return value
        request = self.requested[name]
        if isinstance(request, n.Named):
            return self._evaluate_set(name, value, default, request.value)
        return self._parse_requested(name, default, request)

    def _warn_if_overridden(self, name: str, previous: Change | None, change: Change, expression: n.Node) -> None:
        if not previous or previous.file is change.file or previous.file in change.file.lineage():
            return
        if not any(isinstance(part, n.Name) and part.text == name for part in n.walk(expression)):
            message = f"`{name}` is also set by {previous.file.name}."
            hint = "This later one wins. For the other, give the variants in the opposite order."
            self.warnings.append(
                Diagnostic(change.node.span, message, hint, "warning", ((previous.node.span, "This one is lost."),))
            )

    def _evaluate_set(self, name: str, before: Value, default: Value, expression: n.Node) -> Value:
        evaluator = Evaluator(self.names, {name: lambda: before})
        value = evaluator.value(expression)
        self.names.budget.spend(size(default), expression.span)
        if not _same_type(default, value):
            declared = self.declared[name].value.span
            raise fault(
                expression.span,
                f"`{name}` is {spoken_type(default)}, but this is {spoken_type(value)}.",
                evaluator.instead(default, value) or self._example(default, declared.text),
                [(declared, "Its first value settles what it holds.")],
            )
        return value

    def _example(self, default: Value, written: str) -> str:
        if isinstance(default, bool):
            return "Write `yes` or `no`."
        if isinstance(default, Symbol):
            return f"Write {quoted(symbol.name for symbol in self.names.symbols_of(default.type)) or default.name}."
        return f"Write a value like `{written}`."

    def _parse_requested(self, name: str, default: Value, request: object) -> Value:
        if isinstance(default, str) and isinstance(request, str):
            return str(request)
        text = _as_source(request)
        if isinstance(default, int):
            # A Chinese keyboard gives full-width letters and signs.
            text = unicodedata.normalize("NFKC", text)
        if isinstance(default, bool) and text.lower() in _FLAG_WORDS:
            return _FLAG_WORDS[text.lower()]
        if isinstance(request, CommandLineValue):
            _refuse_likely_mistakes(name, default, text)
        hint = self._example(default, self.declared[name].value.span.text)
        try:
            value = Evaluator(self.names).value(parse_expression(Source("", text)))
            if _same_type(default, value):
                return value
        except GameError as error:
            for cause in error.diagnostics:
                if cause.message.startswith(_OUT_OF_BOUNDS) and not isinstance(default, bool | Symbol):
                    raise refusal(f"The setting `{name}` cannot be `{request}`. {cause.message}", hint) from None
        wanted = "yes or no" if isinstance(default, bool) else spoken_type(default)
        if type(default) is int and _DECIMAL.fullmatch(text):
            wanted = "a whole number"
        elif type(default) is int and _GROUPED.fullmatch(text):
            wanted = "a number in plain digits"
        raise refusal(f"The setting `{name}` must be {wanted}, not `{request}`.", hint)


def _refuse_likely_mistakes(name: str, default: Value, text: str) -> None:
    if type(default) is int:
        if ends := _RANGE.fullmatch(text):
            low, high = sorted(ends.groups(), key=float)
            raise refusal(
                _("The setting `{name}` takes one number, and `{value}` looks like a range.", name=name, value=text),
                _(
                    "To try each value, give `simulate` or `compare` this: {option}",
                    option=f"--set {name}={low}..{high}",
                ),
            )
        if (parts := _FRACTION.fullmatch(text)) and int(parts[1]) % int(parts[2]):
            raise refusal(f"The setting `{name}` must be a whole number, not `{text}`.")
    elif isinstance(default, list) and '"' not in text:
        for item in text.strip("[]").split(","):
            if (ends := _RANGE.fullmatch(item.strip())) and "to" not in item:
                raise refusal(
                    _("The setting `{name}` takes a list, and `{value}` looks like a range.", name=name, value=ends[0]),
                    _("For all of those numbers, write: {option}", option=f'--set "{name}={ends[1]} to {ends[2]}"'),
                )


def _as_source(value: object) -> str:
    """Writes a Python value as a game file would."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_source, value))}]"
    return "none" if value is None else str(value)


def _same_type(default: Value, value: Value) -> bool:
    first, second = type_of(default), type_of(value)
    return bool(first and second and types.overlap(first, second))
