"""`%%trace`: trace a judge's script, which reads standard input."""

import builtins
import io
import linecache
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from .functions import compiled


class Script:
    """A cell as something to call. It has variables of its own, as it would on a judge."""

    __name__ = "the script"

    def __init__(self, source: str, given: str) -> None:
        self.source, self.given = source, given
        file = f"<script {sha256(source.encode()).hexdigest()[:8]}>"
        linecache.cache[file] = len(source), None, source.splitlines(True), file
        self.__code__ = compiled(source, file, 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Script, (self.source, self.given)

    def __call__(self) -> None:
        given = io.TextIOWrapper(io.BytesIO(self.given.encode()), encoding="utf-8")

        def input(prompt: object = "") -> str:
            if not (line := given.readline()):
                raise EOFError(
                    "the input has run out. Write it after %%trace, with ' / ' between lines"
                )
            return line.rstrip("\n")

        def open(file: Any, *more: Any, **options: Any) -> Any:
            return given if file == 0 else builtins.open(file, *more, **options)

        names = {"input": input, "open": open, "exit": sys.exit, "quit": sys.exit}
        keyboard, sys.stdin, depth = sys.stdin, given, sys.getrecursionlimit()
        try:
            with suppress(SystemExit):
                exec(
                    self.__code__, {"__name__": "__main__", "__builtins__": vars(builtins) | names}
                )
        finally:
            sys.stdin = keyboard
            sys.setrecursionlimit(depth)


def given_by(line: str, variables: dict[str, Any]) -> str:
    """The input: the rest of the line, with " / " between its lines; or `< name`."""
    if not line.lstrip().startswith("<"):
        return line.strip().replace(" / ", "\n").replace("\\n", "\n") + "\n"
    name = line.strip()[1:].strip()
    if isinstance(variables.get(name), str):
        return str(variables[name]).lstrip("\n")
    return Path(name).read_text(encoding="utf-8-sig")
