"""A course folder: where each thing is kept, and how it is written without losing anything."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from hashlib import sha256
from pathlib import Path

FORMAT = 1
COMMON = "common"  # Stands for the student of a handout that is the same for all.


@dataclass
class Student:
    name: str = ""
    aliases: list[str] = field(default_factory=list)  # What else an LMS may call them.


@dataclass
class Assignment:
    origin: str = ""  # Where the master came from.
    verified: str = ""  # The fingerprint of the last master that passed its own tests.
    seeds: dict[str, str] = field(default_factory=dict)  # By student.
    troubles: dict[str, list[str]] = field(default_factory=dict)  # By student: a status and why.
    notes: dict[str, str] = field(default_factory=dict)  # By student, about the file handed in.
    superseded: list[str] = field(default_factory=list)  # Fingerprints of replaced work.


class Course:
    """The folders `source`, `submitted` and `autograded` and the gradebook are nbgrader's."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = folder.resolve()
        self._record = self.folder / "course.json"
        if not (create or self._record.exists()):
            raise ValueError(f"{folder} is not a course folder. `backtracklib assign` makes one.")
        record = json.loads(self._record.read_bytes()) if self._record.exists() else {}
        if record.get("format", FORMAT) != FORMAT:
            raise ValueError(
                f"{folder} is in format {record['format']}, and this backtracklib reads format "
                f"{FORMAT}. Upgrade backtracklib."
            )
        students, assignments = record.get("students", {}), record.get("assignments", {})
        self.students = {str(id): Student(**each) for id, each in students.items()}
        self.assignments = {str(name): Assignment(**each) for name, each in assignments.items()}
        self.strays: dict[str, str] = record.get("strays", {})  # Files with no owner, and why.

    def save(self) -> None:
        record = {
            "format": FORMAT,
            "students": {id: asdict(student) for id, student in self.students.items()},
            "assignments": {name: asdict(each) for name, each in self.assignments.items()},
            "strays": self.strays,
        }
        write(self._record, json.dumps(record, indent=1).encode())

    def master(self, name: str) -> Path:
        return self.folder / "source" / name / f"{name}.ipynb"

    def handout(self, name: str, student: str) -> Path:
        return self.folder / "handout" / student / f"{name}.ipynb"

    def submitted(self, name: str, student: str) -> Path:
        return self.folder / "submitted" / student / name / f"{name}.ipynb"

    def autograded(self, name: str, student: str) -> Path:
        return self.folder / "autograded" / student / name / f"{name}.ipynb"

    def feedback(self, name: str, student: str) -> Path:
        return self.folder / "feedback" / student / f"{name}.html"

    def class_of(self, name: str) -> list[str]:
        """Those who were given this assignment, or have handed it in."""
        assignment = self.assignments[name]
        return [
            id
            for id in self.students
            if id in assignment.seeds or id in assignment.troubles or id in assignment.notes
        ]

    def replace(self, path: Path, data: bytes) -> Path | None:
        """Write a file. If that changes it, first copy it into `history`, and return the copy."""
        old = path.read_bytes() if path.exists() else data
        copy = None
        if old != data:
            stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S} {fingerprint(old)[:6]}"
            copy = self.folder / "history" / path.relative_to(self.folder)
            write(copy := copy.with_stem(f"{path.stem} {stamp}"), old)
        if copy or not path.exists():
            write(path, data)
        return copy


def write(path: Path, data: bytes) -> None:
    """All or nothing, so that a command which is killed leaves no half-written file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def fingerprint(data: bytes) -> str:
    return sha256(data).hexdigest()
