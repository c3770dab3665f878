"""A lobby that can also host a table, go back to a hosted one, or join somebody else's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardlang.api import fresh_seed
from cardlang.dsl.i18n.messages import _
from cardlang.network.links import EVERYWHERE, LOOPBACK, Address
from cardlang.table.interface import HUMAN, Refused, Table
from cardlang.table.lobby import LocalLobby, refusing, setup_of
from cardlang.table.lobby_interface import FRIEND, Plan, PlanDetails, PlannedSeat, names_of
from cardlang.table.session import Pace, Session

if TYPE_CHECKING:
    from cardlang.saves.reading import Saved


class NetworkLobby(LocalLobby):
    """The rest of the package is imported late, so that a game at one keyboard does not wait for it."""

    def __init__(self, pace: Pace | None = None, *, has_screen: bool = True) -> None:
        super().__init__(pace)
        self.kinds = (*self.kinds[:2], FRIEND, *self.kinds[2:])
        self._has_screen = has_screen

    def examine(self, plan: Plan) -> PlanDetails:
        details = super().examine(plan)
        if plan.is_hosted and [seat.kind for seat in plan.seats].count(HUMAN) > 1 and not details.refusal:
            return details._replace(refusal=_("With friends online, only one person can play at this keyboard."))
        return details

    def start(self, plan: Plan) -> Table:
        if not plan.is_hosted:
            return super().start(plan)
        from cardlang.network.hosting import HostedGame

        if refusal := self.examine(plan).refusal:
            raise Refused(refusal)
        own = next((number for number, seat in enumerate(plan.seats) if seat.kind == HUMAN), None)
        with refusing():
            stack = self._stack(plan)
            setup = setup_of(hosted_plan(plan), stack, fresh_seed())
            address = Address(EVERYWHERE if plan.listens else LOOPBACK)
            hosted = HostedGame.new(setup, address, host_seat=own, unnamed=unnamed(plan), stack=stack)
        return hosted.host_table(has_screen=self._has_screen)

    def join(self, link: str) -> Table:
        from cardlang.network.remote_table import RemoteTable

        return RemoteTable(link, has_screen=self._has_screen)

    def resume(self, saved: Saved) -> Table:
        from cardlang.network import links_file

        if (links := links_file.read_beside(saved.path, saved.setup)) is None:
            return super().resume(saved)
        from cardlang.network.hosting import HostedGame

        return HostedGame(Session.resumed(saved), links).host_table(has_screen=self._has_screen)


def hosted_plan(plan: Plan) -> Plan:
    """The plan as a hosted game saves it: every person's seat is `human`, and none is called "You"."""
    names = names_of([seat._replace(kind=FRIEND) if seat.kind == HUMAN else seat for seat in plan.seats])
    kinds = (HUMAN if seat.kind == FRIEND else seat.kind for seat in plan.seats)
    return plan._replace(seats=tuple(map(PlannedSeat, kinds, names)))


def unnamed(plan: Plan) -> list[int]:
    return [number for number, seat in enumerate(plan.seats) if seat.kind in (HUMAN, FRIEND) and not seat.name]
