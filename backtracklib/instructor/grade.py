"""`backtracklib grade`: take work in, run what has changed, and write the results."""

import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode
from tqdm import tqdm

from ..words import counted
from .course import COMMON, Course, fingerprint, write
from .execution import Limits
from .gradebook import Grades
from .intake import take_in
from .marking import run_tests, verify
from .master import Master, as_bytes, parse_notebook
from .pages import write_pages
from .results import Result, results
from .sheets import read_marks, write_sheets


class Job(NamedTuple):
    master: Master
    student: str
    seed: str
    work: Path

    def stamp(self) -> str:
        """All that the score depends on. Work is run again when this changes."""
        return f"{self.master.fingerprint} {fingerprint(self.work.read_bytes())} {self.seed}"

    def run(self, limits: Limits) -> NotebookNode:
        notebook = self.master.restored(parse_notebook(self.work.read_bytes()), self.seed)
        notebook.metadata.backtracklib = {"stamp": self.stamp()}
        return run_tests(notebook, limits)


def grade(
    folder: Path,
    submissions: Path | None = None,
    limits: Limits = Limits(),  # noqa: B008 (it cannot change)
    jobs: int | None = None,
    regrade: bool = False,
) -> None:
    """Each step is saved as it ends, so a run that is killed loses only the work under way."""
    course = Course(folder)
    masters = [Master(course.master(name)) for name in course.assignments]
    with Grades(course) as grades:
        for master in masters:
            _adopt(course, grades, master, limits)
        if typed := read_marks(course, grades, masters):
            print(f"Recorded {counted(typed, 'entry', 'entries')} that you typed in the sheets.")
        before = {(r.student, r.master.name): r.score for r in results(course, grades, masters)}
        for sentence in take_in(course, submissions) if submissions else []:
            print(sentence)
        waiting = [job for master in masters for job in _jobs(course, master, regrade)]
        _run_all(course, grades, waiting, limits, jobs or os.cpu_count() or 1)
        after = list(results(course, grades, masters))
    copies = write_sheets(course, after)
    write_pages(course, after)
    _tell(course, before, after)
    print(f"Ran {counted(len(waiting), 'notebook')}. The grades are in {folder / 'grades.csv'}.")
    if copies:
        print(f"The sheets as they were before are in {folder / 'history'}.")


def _adopt(course: Course, grades: Grades, master: Master, limits: Limits) -> None:
    assignment, stored = course.assignments[master.name], course.master(master.name)
    if assignment.verified != master.fingerprint:
        print(f"The master of {master.name} has changed, so its work is graded again.")
        verify(master, limits)
        grades.register(master)
        assignment.verified = master.fingerprint
        course.save()
    origin = Path(assignment.origin)
    if origin.is_file() and origin.stat().st_mtime > stored.stat().st_mtime:  # noqa: SIM102
        if origin.read_bytes() != stored.read_bytes():
            print(f"Note: {origin} has been edited, but grading uses the course's copy, {stored}.")


def _jobs(course: Course, master: Master, regrade: bool) -> list[Job]:
    seeds, jobs = course.assignments[master.name].seeds, []
    for student in course.class_of(master.name):
        seed = seeds.get(student, COMMON if COMMON in seeds else student)
        job = Job(master, student, seed, course.submitted(master.name, student))
        tested = course.autograded(master.name, student)
        done = json.loads(tested.read_bytes())["metadata"] if tested.exists() else {}
        if job.work.exists() and (regrade or done.get("backtracklib") != {"stamp": job.stamp()}):
            jobs.append(job)
    return jobs


def _run_all(course: Course, grades: Grades, jobs: list[Job], limits: Limits, workers: int) -> None:
    pool = ThreadPoolExecutor(workers)  # Each thread only waits for a kernel of its own.
    try:
        running = {pool.submit(job.run, limits): job for job in jobs}
        done = as_completed(running)
        for future in tqdm(done, "Grading", len(jobs), unit="notebook", disable=not jobs):
            master, student, *_ = running.pop(future)
            troubles = course.assignments[master.name].troubles
            try:
                tested = future.result()
            except ValueError as error:
                troubles[student] = ["ungradable", str(error)]
                course.save()
                continue
            grades.save(master.name, student, tested)
            if troubles.get(student, [""])[0] == "ungradable":
                del troubles[student]
                course.save()
            write(course.autograded(master.name, student), as_bytes(tested))
    finally:
        pool.shutdown(cancel_futures=True)


def _tell(course: Course, before: dict[tuple[str, str], float | None], after: list[Result]) -> None:
    for result in after:
        who, old = (
            f"{result.student}, {result.master.name}",
            before.get((result.student, result.master.name)),
        )
        if old is not None and old != result.score:
            print(f"{who}: the score changes from {old:g} to {result.score or 0:g}.")
        about_file = course.assignments[result.master.name].notes.get(result.student, "")
        if result.status not in ("graded", "missing"):
            print(f"{who}: {result.status}: {result.note}.")
        elif about_file and not about_file.startswith("replaces"):
            print(f"{who}: {about_file}.")
    for stray in course.strays.values():
        print(f"Unidentified: {stray}.")
    for name in course.assignments:
        statuses = Counter(result.status for result in after if result.master.name == name)
        print(
            f"{name}: {', '.join(f'{n} {s}' for s, n in statuses.most_common()) or 'no work yet'}."
        )
    if unmarked := sum("not marked yet" in result.note for result in after):
        print(f"Written answers from {unmarked:,} await your points in marks.csv.")
