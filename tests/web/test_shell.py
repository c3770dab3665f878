"""All that is around the table in a browser: joining, chat, the state of the line, the result and the replay."""

import random

import pytest
from browsing import PHONE, TELEVISION, Tab
from hosts import Party, Relay, wait_for
from playwright.sync_api import expect

MARKUP = "<img src=x id=evil>"
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser):
    """Opens a link, and checks afterwards that the page has had no error."""
    tabs = []

    def open_page(link, size=PHONE):
        tabs.append(Tab(browser, link, size, reduced_motion="reduce"))
        return tabs[-1].page

    yield open_page
    for tab in tabs:
        tab.close()
    assert [error for tab in tabs for error in tab.errors if "WebSocket" not in error] == []


def give_name(page, name):
    page.fill("#join input", name)
    page.click("#join button")


def skip_guide(page):
    expect(page.locator("#guide-sheet")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def play_out(party, seat=0):
    party.host.hand_to_a_bot(seat, True)
    wait_for(lambda: party.state.is_over)
    party.host.hand_to_a_bot(seat, False)


def test_a_guest_takes_the_seat_only_with_a_name_so_even_the_last_to_come_has_one(visit):
    with Party("kuhn-poker", "human,random") as party:
        names = []
        party.host.subscribe(lambda: party.host.room.seats[0].is_here and names.append(party.host.room.seats[0].name))
        page = visit(party.link(0))
        expect(page.locator("#join input")).to_be_focused()
        assert not party.host.room.seats[0].is_here
        give_name(page, "Mei")
        assert wait_for(lambda: names)[0] == "Mei"
        party.begin()
        skip_guide(page)
        assert page.evaluate("({...localStorage})")["cardlang:name"] == "Mei"
        assert party.link(0).rpartition("/")[2] not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        page.reload()
        expect(page.locator("#latest")).not_to_be_empty()
        expect(page.locator("dialog, #join")).to_have_count(0)


def test_a_name_that_is_taken_is_refused_with_the_reason_and_can_be_changed(visit):
    with Party("kuhn-poker", "human,Bo=random") as party:
        page = visit(party.link(0))
        give_name(page, "Bo")
        expect(page.locator("#notice")).to_have_text("Two seats are called Bo.")
        press(page, "Change your name")
        page.fill("#name-sheet input", "Jo")
        page.keyboard.press("Enter")
        expect(page.locator(".people")).to_contain_text("Jo (you)")


def test_names_and_chat_stay_text(visit):
    said = f"{MARKUP} {{name}} 👋🏽 " + "w" * 150
    with Party("kuhn-poker", "human,human") as party:
        other, page = party.guest(1, name=MARKUP), visit(party.link(0))
        give_name(page, "<b>👋🏽</b>")
        page.fill("#lobby .chat input", said)
        press(page, "Send")
        expect(page.locator("#lobby [data-from=own]")).to_have_text(f"<b>👋🏽</b>: {said}")
        expect(page.locator(".people")).to_contain_text(MARKUP)
        assert page.evaluate(
            "[...document.querySelectorAll('#lobby, .feed')].every(e => e.scrollWidth <= e.clientWidth)"
        )
        party.begin(other)
        skip_guide(page)
        other.table.say(said)
        expect(page.locator("#unread")).to_have_text("1")
        page.click("#open-chat")
        expect(page.locator("#chat-sheet [data-from=other]")).to_have_text(f"{MARKUP}: {said}")
        expect(page.locator("#unread")).to_be_hidden()
        page.keyboard.press("Escape")  # The bots wait for whoever is chatting.
        party.host.hand_to_a_bot(1, True)
        play_out(party)
        expect(page.locator(".ranking")).to_contain_text(MARKUP)
        expect(page.locator("#evil")).to_have_count(0)


def test_a_tab_in_the_background_says_in_its_title_that_it_is_your_turn(visit):
    with Party("kuhn-poker", "Al=human,Bo=human") as party:
        first, page = party.guest(0), visit(party.link(1))
        expect(page.locator(".people")).to_be_visible()
        party.begin(first)
        skip_guide(page)
        title = page.title()
        page.evaluate(HIDE, True)
        assert (page.title(), first.view["to_move"]) == (title, [0])
        first.move(random.Random(1))
        expect(page).to_have_title(f"● Your turn · {title}")
        expect(page.locator("#announced")).to_contain_text("Al ")
        page.evaluate(HIDE, False)
        expect(page).to_have_title(title)


def test_a_lost_line_comes_back_with_its_chat_and_a_seat_can_be_taken_back(visit):
    with Party("kuhn-poker", "Al=human,Bo=human") as party:
        party.begin(party.guest(0), party.guest(1))
        party.callback((relay := Relay(party.link(1))).close)
        page = visit(relay.link)
        skip_guide(page)
        party.host.say("Hello")
        page.click("#open-chat")
        expect(page.locator("#chat-sheet [data-from=other]")).to_have_count(1)
        relay.cut()
        expect(page.locator("#status")).to_contain_text("The connection is lost")
        expect(page.locator("#status")).to_be_empty()
        expect(page.locator("#chat-sheet [data-from=other]")).to_have_text("The host: Hello")
        expect(page.locator("#unread")).to_be_hidden()
        party.guest(1)
        expect(page.locator("#status")).to_contain_text("This seat has been opened somewhere else.")
        press(page, "Join again")
        party.host.hand_to_a_bot(1, True)
        expect(page.locator("#status")).to_contain_text("A bot plays your seat")


def test_the_result_shows_by_itself_on_a_television_and_stays_after_the_host_has_gone(visit):
    with Party("kuhn-poker", "Al=human,Bo=random") as party:
        party.begin(party.guest(0))
        page = visit(party.link(None), TELEVISION)
        expect(page.locator("#side .feed p").first).to_be_visible()
        expect(page.locator("dialog")).to_have_count(0)
        play_out(party)
        expect(page.locator("#result-sheet")).to_contain_text("The host can start another game.")
        ranking = page.locator(".ranking").element_handle()
        party.hosted.close()
        expect(page.locator("#result-sheet")).to_contain_text("The table is no longer connected.")
        assert ranking.is_visible()
        expect(page.locator("#result-sheet .sheet-footer button")).to_have_text(["See the table"])
        expect(page.locator("#status")).to_be_empty()


def test_the_host_begins_and_starts_a_rematch_which_ends_a_guests_replay(visit):
    with Party("kuhn-poker", "Al=human,Bo=random") as party:
        host, guest = visit(party.hosted.host_link), visit(party.link(0))
        expect(guest.locator(".people")).to_be_visible()
        expect(host.locator(".people")).to_contain_text(party.link(None))
        press(host, "Start the game")
        skip_guide(guest)
        play_out(party)
        expect(guest.locator("#result-sheet .sheet-footer button")).to_have_text(["See the table", "Replay"])
        press(guest, "Replay")
        expect(guest.locator("#replay option")).to_have_text(["Seen by: Al", "Seen by an onlooker"])
        press(host, "Play again")
        expect(guest.locator("#replay, dialog")).to_have_count(0)
        expect(host.locator("dialog")).to_have_count(0)
        assert not party.state.is_over


def test_a_replay_steps_slides_and_changes_whose_view_it_is(visit):
    with Party("kuhn-poker", "Al=human,Bo=random") as party:
        party.begin(party.guest(0))
        play_out(party)
        moves, page = len(party.hosted.session.steps), visit(party.hosted.host_link)
        place, faces = page.locator("#replay [role=status]"), page.locator("#board [data-face]")
        press(page, "Replay")
        expect(place).to_have_text(f"Replay: move 0 of {moves}")
        expect(faces).to_have_count(0)
        page.select_option("#replay select", label="All cards shown")
        expect(faces).not_to_have_count(0)
        press(page, "Next move")
        expect(place).to_contain_text("move 1 of")
        page.locator("#replay input").press("End")
        expect(place).to_have_text(f"Replay: move {moves} of {moves}")
        page.keyboard.press("Escape")
        expect(page.locator("#result-sheet")).to_be_visible()
        expect(page.locator("#replay")).to_have_count(0)


def test_a_hint_and_an_undo_with_its_warning(visit):
    with Party("kuhn-poker", "Al=human,Bo=human", undo=True) as party:
        other, page = party.guest(1), visit(party.link(0))
        expect(page.locator(".people")).to_be_visible()
        party.begin(other)
        skip_guide(page)
        page.click("#ask-for-hint")
        expect(page.locator("#prompt")).to_contain_text("Hint: ")
        press(page, "Check")
        wait_for(lambda: other.view["to_move"] == [1])
        page.click("#ask-for-hint")
        expect(page.locator("#notice")).to_have_text("It is not your move.")
        other.table.submit("check", {}, other.view["revision"])
        expect(page.locator("#announced")).to_contain_text("Bo checks")
        page.click("#open-menu")
        press(page, "Undo your last move")
        press(page, "Undo anyway")
        wait_for(lambda: not party.hosted.session.steps)
