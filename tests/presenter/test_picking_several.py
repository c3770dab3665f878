"""Picks cards one by one from half a deck, as a screen would."""

from helpers import loaded

from cardlang.presenter import targets
from cardlang.presenter.presenter import Presenter
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session


def test_done_is_suggested_once_no_card_can_be_added():
    session = Session(loaded("large-hands").start(2), ["human", "random"], 1, NO_WAITING)
    table = LocalTable(session, [0])
    presenter = Presenter(table, "en")
    presenter.update(table.sit(lambda update: None, begin=False))

    def cards():
        return [one for one in presenter.scene().prompt.options if one.target.kind == "card" and not one.is_picked]

    assert len(cards()) == 26
    picked = 0
    while allowed := [card for card in cards() if not card.reason]:
        assert presenter.scene().prompt.suggested != targets.DONE
        presenter.pick(allowed[-1].target)
        picked += 1
    assert 1 < picked < 5 and presenter.scene().prompt.suggested == targets.DONE
    assert {card.reason for card in cards()} == {"They must be of one rank"}
    presenter.pick(targets.DONE)
    assert len(session.steps[0].move["args"]["cards"]) == picked
