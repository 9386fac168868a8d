"""The child process that calls a student's function. `sandbox.py` runs this file as a script.

It reads pickled requests, and writes one pickled reply for each call.
"""

import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, BinaryIO

_MOST_PARTS = 100_000


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), Replies(os.fdopen(os.dup(1), "wb"))
    # The student's prints go nowhere, and input() finds nothing to read.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    threading.Thread(target=replies.keep_in_touch, daemon=True).start()
    sys.path[:], depth, pickled_function = pickle.load(requests)
    sys.setrecursionlimit(depth)
    function: Any = None
    while True:
        cases, fresh = pickle.load(requests)
        for case in cases:
            try:
                if fresh or function is None:
                    function = pickle.loads(pickled_function)
                    replies.send("loaded", None)
                random.seed(0)
                start = time.process_time()
                answer = plain(function(*pickle.loads(case)), iter(range(_MOST_PARTS)))
                replies.send("returned", (answer, time.process_time() - start))
            except BaseException as error:
                frames = traceback.walk_tb(error.__traceback__)
                places = [(frame.f_code.co_filename, line) for frame, line in frames]
                replies.send("raised", (type(error).__name__, str(error)[:300], places))
                break


class Replies:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def send(self, kind: str, content: object) -> None:
        message = pickle.dumps((kind, content))
        try:
            with self._lock:
                self._pipe.write(message)
                self._pipe.flush()
        except OSError:  # The parent has gone, so nobody else will stop an endless loop.
            os._exit(1)

    def keep_in_touch(self) -> None:
        while True:
            time.sleep(0.5)
            self.send("running", None)


def plain(value: Any, room: Iterator[int]) -> Any:
    """An answer as plain data of a bounded size, so that it is safe to compare and to print."""
    if next(room, None) is None:
        raise OverflowError(f"the answer has more than {_MOST_PARTS:,} parts")
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if value is None or type(value) in (bool, float, Fraction, Decimal):
        return value
    if isinstance(value, int):
        return int(value) if value.bit_length() < 1000 else "<a huge number>"
    if isinstance(value, str):
        return str(value)[:200]
    if isinstance(value, Mapping):
        return {plain(key, room): plain(part, room) for key, part in value.items()}
    if isinstance(value, Iterable):
        kind = tuple if isinstance(value, tuple) else frozenset if isinstance(value, Set) else list
        return kind(plain(part, room) for part in value)
    return "..." if value is ... else f"<a {type(value).__name__}>"


if __name__ == "__main__":
    main()
