"""Measure and stop a child process together with any that it started, on every system."""

from contextlib import suppress

import psutil


def family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def usage(process: psutil.Process) -> tuple[float, int]:
    """Seconds of CPU time, and bytes of memory."""
    seconds, size = 0.0, 0
    for member in family(process):
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:2])
            size += member.memory_info().rss
    return seconds, size


def stop(process: psutil.Process) -> None:
    for member in family(process):
        with suppress(psutil.Error):
            member.kill()
