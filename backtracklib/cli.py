"""The `backtracklib` command."""

import argparse
from pathlib import Path


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="backtracklib")
    commands = parser.add_subparsers(dest="command", required=True)

    refresh = commands.add_parser("refresh", help="run notebooks and store their outputs")
    refresh.add_argument("paths", nargs="+", type=Path, help="notebooks, or folders of them")

    options = parser.parse_args(arguments)
    try:
        from .refresh import refresh_all

        refresh_all(options.paths)
    except (ValueError, OSError) as error:
        parser.exit(1, f"backtracklib: {error}\n")
