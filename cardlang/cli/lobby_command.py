"""Bare `cardlang`: the lobby."""

from __future__ import annotations

from argparse import Namespace

from cardlang.cli import open_table


def main(options: Namespace) -> int:
    return open_table.run(options)
