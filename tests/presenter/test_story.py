"""The scores over time that a table supplies, and the story that is told from them."""

import json

from sitting import started

from cardlang.network import host_messages
from cardlang.network.seat_feed import plain_update
from cardlang.plain import table_text
from cardlang.presenter.sentences import text_of
from cardlang.presenter.story import story
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session


def finished(state):
    session = Session(state, ["random"] * len(state.view(0).to_dict()["names"]), 1, NO_WAITING)
    session.play_on()
    return session


def last_update(session):
    return LocalTable(session, [0]).sit(lambda update: None, begin=False)


def history_of(session):
    return last_update(session).view["result"]["history"]


def with_scores(*rows, winners):
    view = started("terra", 3).view(0).to_dict()
    moments = [{"time": time, "scores": list(scores)} for time, scores in enumerate(rows)]
    return view | {"result": {"winners": winners, "history": {"unit": "turn", "moments": moments, "highlights": []}}}


def points(view):
    return [f"{point.when}: {text_of(point.parts)}" for point in story(view).turning_points]


def test_each_moment_has_the_scores_as_that_turn_left_them():
    session = finished(started("terra", 3))
    turn, scores, expected = -1, [0, 0, 0], {}
    for event in session.state.events(None):
        if event["kind"] == "track" and event["name"] == "score":
            scores[event["owner"]] = event["value"]
        elif event["kind"] == "turn":
            expected[turn := turn + 1] = list(scores)
    *moments, final = history_of(session)["moments"]
    assert len({tuple(moment["scores"]) for moment in moments}) > 2
    assert all(moment["scores"] == expected[moment["time"]] for moment in moments)
    assert final == {"time": turn + 1, "scores": session.state.result.scores}


def test_a_score_that_rests_on_hidden_cards_is_known_only_at_the_end(tmp_path):
    (tmp_path / "secret.game").write_text('variant "Secret" of terra\nreplace goal highest sum(my.hand.value)\n')
    session = finished(started(str(tmp_path / "secret.game"), 3))
    assert [moment["scores"] for moment in history_of(session)["moments"] if any(moment["scores"])] == [
        session.state.result.scores
    ]
    assert story(last_update(session).view).series == []


def test_it_is_whole_after_a_resume_for_a_guest_and_in_a_replay_and_follows_an_undo():
    session = finished(started("terra", 3))
    history = history_of(session)
    assert history_of(Session(session.first, ["random"] * 3, 1, NO_WAITING, steps=session.steps)) == history
    sent = json.loads(json.dumps(plain_update(last_update(session), with_game=True)))
    assert host_messages.update(sent, None).view["result"]["history"] == history
    assert LocalTable(session).replay().at(len(session.steps), 0).view["result"]["history"] == history
    session.rewind(5)
    session.play_on()
    assert history != history_of(session) == history_of(Session(session.first, [], 1, steps=session.steps))


def test_partners_share_a_line():
    view = last_update(finished(started("terra-partners", 4))).view
    assert sorted((one.name, one.scores[-1]) for one in story(view).series) == [
        ("Team A", view["result"]["scores"][0]),
        ("Team B", view["result"]["scores"][1]),
    ]


def test_the_turning_points():
    assert points(with_scores((0, 0, 0), (2, 0, 0), (2, 2, 0), (3, 2, 0), (3, 9, 0), winners=[1])) == [
        "Turn 1: You take the lead",
        "Turn 4: The largest change: Ash +7",
        "Turn 4: Ash takes the lead for good",
    ]


def test_a_lead_that_is_drawn_level_was_not_for_good():
    assert points(with_scores((0, 0, 0), (0, 1, 0), (1, 1, 0), winners=[0, 1])) == ["Turn 1: Ash takes the lead"]


def test_the_plain_prompts_tell_it_and_do_without_it_for_an_older_host():
    session = finished(started("terra", 3))
    told = "\n".join(table_text.result(last_update(session).view))
    assert "Scores over time\n" in told
    assert "the lead" in told
    assert "erupts!" in told
    assert "Scores over time" not in table_text.result(session.state.view(0).to_dict())
