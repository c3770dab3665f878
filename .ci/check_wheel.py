"""Builds the wheel, installs it outside the checkout, and plays a move of a bundled game with it."""

import shutil
import subprocess
import sys
import tempfile
import venv
from contextlib import nullcontext
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))

from terminal import Terminal  # noqa: E402

# It works in the folder that it is given, if any, and leaves its venv there.
with nullcontext(sys.argv[1]) if sys.argv[1:] else tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    # From a copy, so that nothing left by an earlier build can fill a gap in the package list.
    shutil.copytree(
        ROOT,
        folder / "source",
        ignore=shutil.ignore_patterns(".*", "node_modules", "build", "*.egg-info", "__pycache__"),
    )
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    subprocess.run([programs / "pip", "wheel", "-q", "--no-deps", "-w", folder, folder / "source"], check=True)
    shutil.rmtree(folder / "source")
    subprocess.run([programs / "pip", "install", "-q", *folder.glob("cardlang-*.whl")], check=True)
    subprocess.run(
        [programs / "python", "-m", "cardlang", "simulate", "hearts", "--games", "2"],
        check=True,
        cwd=folder,
        stdout=subprocess.DEVNULL,
    )
    with Terminal([programs / "cardlang", "run", "terra", "--seed", "7"], folder, {"CARDLANG_HOME": name}) as terminal:
        terminal.wait_for("Skip")
        terminal.type("\x1b")
        terminal.wait_for("Contribute:")
        terminal.type("1")
        terminal.wait_for("against it")
    chinese = subprocess.check_output([programs / "cardlang", "rules", "terra", "--lang", "zh-TW"], cwd=folder)
    assert "危機".encode() in chinese
    subprocess.run([programs / "cardlang", "print", "terra", "--out", "terra.html"], check=True, cwd=folder)
    parts = "import cardlang.dsl.lsp.server, cardlang.workshop.workshop_table, cardlang.web.files as f"
    subprocess.run(
        [programs / "python", "-c", f"{parts}; assert b'/styles/' in f.page('', '', asks_for_a_name=False).content"],
        check=True,
        cwd=folder,
    )
print("The wheel plays.")
