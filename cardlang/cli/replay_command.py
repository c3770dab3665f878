"""`cardlang replay`: step through a saved game, or print how it stands."""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from cardlang.cli import open_table
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.saves.reading import open_save
from cardlang.table.replay import LocalReplay

FORMAT = 1


def main(options: Namespace) -> int:
    saved = open_save(options.file)
    status = EXIT_OK
    if options.json:
        result = (saved.steps[-1].state if saved.steps else saved.first).result
        report = {"format": FORMAT, "moves": len(saved.steps), "result": result and result._asdict()}
        print(json.dumps(report | {"damage": saved.damage}, indent=2))
    else:
        status = open_table.run(options, replay=LocalReplay.of(saved))
    if saved.damage:
        print(saved.damage, file=sys.stderr)
    return EXIT_FAULT if saved.damage else status
