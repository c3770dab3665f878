"""Each table keeps the language in which it was opened, on the threads that work for it."""

import threading
from contextlib import ExitStack

from hosts import Party, wait_for

from cardlang.dsl.i18n import messages
from cardlang.table.session import Session

EXPECTED = {"en": ("Terra", "Only the host can do that."), "zh-TW": ("親親地球", "只有主持人可以這麼做。")}


def test_two_tables_in_one_process_keep_their_own_languages(monkeypatch):
    bot_languages, apply = {}, Session.apply

    def noting_the_language(session, *args, **options):
        if threading.current_thread().name == "bots":
            bot_languages[session] = messages.current()
        return apply(session, *args, **options)

    monkeypatch.setattr(Session, "apply", noting_the_language)
    with ExitStack() as stack:
        parties = {}
        for language in EXPECTED:
            with messages.using(language):
                parties[language] = stack.enter_context(Party("terra", "random,random,human"))
        for language, party in parties.items():
            guest = party.raw(2)
            assert (guest.next("room")["title"], guest.ask("begin")["refused"]) == EXPECTED[language]
            party.begin()
        wait_for(lambda: len(bot_languages) == 2)
    assert bot_languages == {party.hosted.session: language for language, party in parties.items()}
