"""A game's pictures, as the page gets them."""

from contextlib import contextmanager

import pytest
from tabs import BareTab, fetch

from cardlang.dsl.load import FileStack
from cardlang.network.hosting import HostedGame
from cardlang.network.links import Address
from cardlang.network.lobby import NetworkLobby
from cardlang.saves.reading import open_save
from cardlang.table.lobby import setup_of
from cardlang.table.lobby_interface import Plan, PlannedSeat

PNG = b"\x89PNG\r\n\x1a\n and so on"


@contextmanager
def hosting(path):
    stack, plan = FileStack(path), Plan(str(path), seats=(PlannedSeat("human", "Ann"), PlannedSeat("human", "Bo")))
    hosted = HostedGame.new(setup_of(plan, stack, 1), Address(port=0), stack=stack)
    try:
        yield hosted
    finally:
        hosted.close()


def test_each_face_names_its_picture_which_needs_the_token_and_outlasts_a_restart(write_game):
    # The bots must not finish the game, since its links would then be deleted.
    endless = "phase main:\n  take turns:\n    active must wait\n"
    path = write_game(endless + 'look of Card: picture "art/{it.colour}.png"')
    path.with_name("art").mkdir()
    for colour in ("red", "green", "blue"):
        (path.with_name("art") / f"{colour}.png").write_bytes(PNG + colour.encode())
    with hosting(path) as hosted:
        link = hosted.room.link(0)
        with BareTab(hosted.host_link) as tab:
            tab.next("room")
            tab.send("begin")
            faces = tab.next("game")["game"]["faces"]
        assert len({face["picture"] for face in faces}) == 3 < len(faces)
        for face in faces:
            response = fetch(f"{link}/{face['picture']}")
            assert response.read().removeprefix(PNG).decode() in face["label"].lower()
            assert response.headers["Content-Type"] == "image/png"
        assert fetch(f"{link[:-22]}{'x' * 22}/pictures/0").status == 404
        for address in ("pictures/999", "pictures/-1", "pictures/", "art/red.png", "pictures/../test.game"):
            assert fetch(f"{link}/{address}").status == 404
    table = NetworkLobby().resume(open_save(hosted.session.autosave.path))
    try:
        assert fetch(f"{link}/pictures/0").read().startswith(PNG)
    finally:
        table.leave()


@pytest.mark.parametrize("name", ["missing.png", "text.png", "drawing.svg", "large.png", "../outside.png", "link.png"])
def test_only_an_image_within_the_folder_of_the_game_is_served(name, write_game, tmp_path, monkeypatch):
    monkeypatch.setattr("cardlang.web.pictures.LARGEST", 100)
    write_game(f'look of Card: picture "{name}"')
    (folder := tmp_path / "game").mkdir()
    for file in list(tmp_path.glob("*.game")):
        file.rename(folder / file.name)
    (tmp_path / "outside.png").write_bytes(PNG)
    (folder / "text.png").write_text("<script></script>")
    (folder / "drawing.svg").write_text("<svg/>")
    (folder / "large.png").write_bytes(PNG * 100)
    try:
        (folder / "link.png").symlink_to(tmp_path / "outside.png")
    except OSError:
        pytest.skip("This user may not make symbolic links.")
    with hosting(folder / "test.game") as hosted:
        assert fetch(f"{hosted.room.link(0)}/pictures/0").status == 404
