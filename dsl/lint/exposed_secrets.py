"""Warns of a secret that is not a card, where a text gives it away or where samples cannot hide it.

A secret that is made public before the next decision, or that is told as the game ends, is the author's intent.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import can_wait, changed_track
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.ir.secret_flow import SecretFlow, secret_decisions
from cardlang.dsl.lint.card_flow import CardFlow, Publication, Step, is_for_all
from cardlang.dsl.lint.card_values import Bindings, Secret, Value
from cardlang.dsl.lint.shared import operation_of, unwrapped
from cardlang.dsl.lint.texts import texts_of

_KEPT = "This keeps a secret in {} while a player decides, and there it cannot be hidden from the bots."
# For each way to expose a secret, the message and the hint. `{secret}` stands for the secret, in words.
_WARNINGS = {
    "say": (
        "This gives away a secret: it tells everyone {secret}.",
        'Add `to` and the players who may know, as in `say "…" to me`. If all are meant to know, {remedy}.',
    ),
    "description": (
        "This gives away a secret: everyone reads a phase's description, and it tells {secret}.",
        'Leave it out, and tell those who may know with `say "…" to`. If all are meant to know, {remedy}.',
    ),
    "mover": (
        "This gives away a secret: it tells the player who is moving {secret}.",
        "Leave it out of the text. If they are meant to know, `reveal` it to them first.",
    ),
    "parameter": (
        _KEPT.format("a phase's parameter"),
        "Work the value out inside the phase, with `let`, or read it from its track where it is needed.",
    ),
    "loop": (
        _KEPT.format("a `for` loop") + " The number of rounds may give it away to everyone.",
        "Ask them all in one line, as in `PLAYERS must … secretly`, or loop over `remaining`.",
    ),
}


def exposed_secrets(rules: Rules) -> Iterator[Diagnostic]:
    return _Analysis(rules).warnings()


class _Analysis:
    def __init__(self, rules: Rules) -> None:
        self._flow = CardFlow(rules, follows_secrets=True)
        self._values, self._secrets = self._flow.values, SecretFlow(rules)
        asked = (unwrapped(line.who) for line in secret_decisions(rules))
        # These name the players who are asked `secretly`, where onlookers cannot work out who they are.
        self._asked = list(filter(self._secrets.is_unknown, asked))

    def warnings(self) -> Iterator[Diagnostic]:
        flow = self._flow
        for step in flow.steps():
            if step.part in ("wait", "again"):
                exposures = sorted(flow.facts.exposures, key=lambda one: (one[1].span.start, one[1].time))
                yield from (_warning(part, secret, how) for part, secret, how in exposures)
            if step.part in ("wait", "again", "end") or isinstance(step.part, st.EndGame | st.Wins):
                flow.facts = flow.facts._replace(exposures=frozenset())
            yield from self._check_texts(step)
            if isinstance(step.part, st.Statement):
                self._note_what_is_kept(step.part, step.names)
                self._note_what_is_published(step.part, step.names)

    def _check_texts(self, step: Step) -> Iterator[Diagnostic]:
        for wording, names, reader in texts_of(step, self._flow):
            # Others get only the name of an action whose description shows a secret.
            reader = names[step.part.me] if isinstance(step.part, st.Action) else reader
            for part in wording.values:
                secrets = self._secrets_of(part, names)
                if reader:
                    hidden = (one for one in secrets if self._is_hidden(one, reader))
                    yield from (_warning(part, secret, "mover") for secret in hidden)
                else:
                    self._expose(part, secrets, "say" if isinstance(step.part, st.Say) else "description")

    def _secrets_of(self, part: ex.Expr, names: Bindings) -> tuple[Secret, ...]:
        value = self._values.of(part, names)
        for who in () if value.secrets else self._asked:
            if operation_of(who) == operation_of(part) and who.span.text == part.span.text:
                return (Secret(None, None, value.identity, who.span, self._values.time),)
        return value.secrets

    def _note_what_is_kept(self, line: st.Stmt, names: Bindings) -> None:
        match line:
            case st.For(item, items) if can_wait(line):
                kept, how = [(item, items)], "loop"
            case st.Do(routine, args) if routine.is_phase and routine.waits:
                kept, how = list(zip(routine.params, args, strict=True)), "parameter"
            case _:
                return
        for name, source in kept:
            value = self._values.of(source, names)
            self._expose(source, value.secrets, how)
            asked = (
                who
                for who in self._asked
                if any(ex.is_read_of(part, name) for part in parts_of(who, through_names=True))
            )
            if not value.secrets and self._secrets.is_unknown(source) and (who := next(asked, None)):
                self._expose(source, (Secret(None, None, value.identity, who.span, self._values.time),), how)

    def _expose(self, part: ex.Expr, secrets: tuple[Secret, ...], how: str) -> None:
        facts, exposed = self._flow.facts, {(part, secret, how) for secret in secrets if self._is_hidden(secret)}
        self._flow.facts = facts._replace(exposures=facts.exposures | exposed)

    def _note_what_is_published(self, line: st.Stmt, names: Bindings) -> None:
        facts, now = self._flow.facts, self._values.time
        found: list[Publication] = []
        match line:
            case st.RevealTrack(track, holder, audience):
                whose = self._values.of(holder, names).identity if holder else None
                found.append(Publication(track, whose, is_for_all(audience), now))
        if shown := _shown_to_all(line):
            shown = unwrapped(shown)
            value = self._values.of(shown, names)
            found += [Publication(None, value.identity, True, now)] * (shown.type.innermost.sort == "player")
            exact = (secret for secret in value.secrets if secret.track and secret.identity == value.identity)
            found += [Publication(secret.track, secret.holder, True, secret.time) for secret in exact]
        changed = changed_track(line)
        changes = {(changed, now)} if changed and changed.is_secret else set()
        self._flow.facts = facts._replace(
            publications=facts.publications.union(found),
            track_changes=facts.track_changes | changes,
            exposures=frozenset(one for one in facts.exposures if not self._is_published(one[1], found)),
        )

    def _is_hidden(self, secret: Secret, reader: Value | None = None) -> bool:
        """Whether the reader cannot know the secret; without a reader, whether some player cannot."""
        track = secret.track
        if track and track.sight == "private":
            is_own = reader and secret.holder in (reader.identity, self._values.active.identity)
            may_be_a_partners = reader and track.per == "team" and secret.holder not in self._values.others
            if is_own or may_be_a_partners or self._flow.rules.players == 1:
                return False
        if reader and not track:
            return False  # The mover knows who they are.
        return not self._is_published(secret, self._flow.facts.publications, reader)

    def _is_published(self, secret: Secret, publications: Collection[Publication], reader: Value | None = None) -> bool:
        changes, others = self._flow.facts.track_changes, self._values.others
        self._values.spend(len(publications) * (1 + len(changes)) // 16)
        for one in publications:
            if one.track is not secret.track or not (one.to_all or reader):
                continue
            # Two names may stand for one holder, so only a player who is taken from a list counts as another.
            is_the_same = (
                secret.holder not in others or one.whose in others if one.track else one.whose == secret.identity
            )
            first, last = sorted((one.time, secret.time))
            if is_the_same and not any(track is one.track and first <= time < last for track, time in changes):
                return True
        return False


def _shown_to_all(line: st.Stmt) -> ex.Expr | None:
    """The value that everyone learns by seeing this line carried out."""
    match line:
        case st.Eliminate(value) | st.SetActive(value) | st.GiveTurn(value):
            return value
        case st.Decision(who) if not line.is_secret:
            return who
        case st.SetTrack(track, _, value) | st.AddToTrack(track, _, value) if not track.is_secret:
            return value
    return None


def _warning(part: ex.Expr, secret: Secret, how: str) -> Diagnostic:
    message, hint = _WARNINGS[how]
    if track := secret.track:
        words, remedy = f"the value of `{track.name}`", "`reveal` it first"
        related = [(track.span, f"The track is `{track.sight}`.")]
        if secret.span.line_text != part.span.line_text:
            remedy = "`reveal` it before it is read"
            related.insert(0, (secret.span, "It is read here."))
    else:
        words, remedy = "who moves in secret", "ask for the move without `secretly`"
        related = [(secret.span, "They are asked `secretly` here.")]
    return Diagnostic(part.span, message.format(secret=words), hint.format(remedy=remedy), "warning", tuple(related))
