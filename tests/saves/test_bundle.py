"""A bundle loads as its files did, with no help from the disk."""

import pickle
import shutil
from pathlib import Path

import pytest
from saving import moves_of, random_steps, saved_to, setup_of

from cardlang import GameError
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.load import FileStack
from cardlang.saves.reading import open_save


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / "private" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def setting(stack, name):
    return next(setting.value for setting in stack.rules().settings if setting.name == name)


def test_a_bundle_is_plain_data_and_needs_no_disk(monkeypatch):
    original = FileStack("terra-gentle", ["terra-partners"])
    bundle = Bundle.of(original)
    assert {pickle.loads(pickle.dumps(bundle))} == {bundle}
    for method in ("open", "glob", "stat"):
        monkeypatch.setattr(Path, method, None)
    try:
        stack = bundle.stack()
        rules = stack.rules()
    finally:
        monkeypatch.undo()
    assert (rules.title, rules.variants) == (original.rules().title, original.rules().variants)
    assert [(file.name, file.source.path) for file in stack.files] == [(file.name, None) for file in original.files]
    assert Bundle.of(stack) == bundle


def test_files_of_one_name_stay_apart_and_their_folders_stay_private(write):
    lower = write("a/terra.game", 'variant "Lower" of terra\nset hand_limit = 6\n')
    upper = write("b/terra.game", f'variant "Upper" of "{lower.as_posix()}"\nuse "../a/extras"\n')
    write("a/extras.game", 'library "Extras"\nsetting spare = 3\n')
    bundle = Bundle.of(FileStack(upper))
    shutil.rmtree(upper.parent.parent)
    assert [file.name for file in bundle.files] == ["terra.game", "terra.game", "extras.game", "terra.game"]
    assert lower.parent.parent.as_posix() not in repr(bundle)
    assert (setting(bundle.stack(), "hand_limit"), setting(bundle.stack(), "spare")) == (6, 3)


def test_playing_may_name_a_file_that_is_not_in_the_bundle(write):
    text = 'variant "Mine" of terra\nif not playing("sibling") and not playing("terra-gentle"):\n  set hand_limit = 6\n'
    path = write("mine.game", text)
    with pytest.raises(GameError, match="There is no `sibling`"):
        Bundle.of(FileStack(path)).stack().rules()
    write("sibling.game", 'variant "Sibling" of terra\n')
    write("diary.game", "")
    alone, together = Bundle.of(FileStack(path)), Bundle.of(FileStack(path, ["sibling"]))
    shutil.rmtree(path.parent)
    assert setting(alone.stack(), "hand_limit") == 6 != setting(together.stack(), "hand_limit")
    assert "diary" not in repr(alone)


@pytest.mark.parametrize("fate", ["edited", "gone"])
def test_a_save_opens_whatever_became_of_its_files(fate, write):
    path = write("small.game", 'variant "Small" of terra\nset hand_limit = 6\n')
    write("small.zh-TW.yaml", '"Small": "小"\n')
    setup = setup_of(path)
    steps = list(random_steps(setup))
    save = saved_to(None, setup, steps)
    if fate == "gone":
        shutil.rmtree(path.parent)
    else:
        path.write_text("not a game")
    saved = open_save(save)
    assert (saved.damage, saved.setup, moves_of(saved.steps)) == (None, setup, moves_of(steps))
    assert saved.setup.bundle.stack().game.source.translations == {"zh-TW": '"Small": "小"\n'}
    assert str(path.parent) not in save.read_text(encoding="utf-8")
