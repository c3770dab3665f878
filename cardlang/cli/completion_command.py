"""`cardlang completion`: print the script that makes a shell ask cardlang what Tab should complete."""

from __future__ import annotations

from argparse import Namespace

from argcomplete.shell_integration import shellcode

from cardlang.cli.main import EXIT_OK


def main(options: Namespace) -> int:
    print(shellcode(["cardlang"], shell=options.shell))
    return EXIT_OK
