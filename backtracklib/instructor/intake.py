"""Take in a folder or zip of submissions: find whose each file is, and keep a copy."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile
from zlib import error as DamagedEntry

from ..reading.text import folded
from ..words import listed
from .course import COMMON, Course, Student, fingerprint
from .master import parse_notebook
from .roster import is_usable_id

MOST_BYTES = 50_000_000
_CANVAS = re.compile(r"(?:^|/)(?P<name>[^_/]+)_(?:late_)?(?P<id>\d+)_\d{3,}_", re.I)
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
_DATE = r"20\d\d(-\d\d){2,}"
_LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)")


class Upload(NamedTuple):
    path: str
    data: bytes
    status: str = ""  # If it cannot be graded.
    note: str = ""


def take_in(course: Course, submissions: Path) -> list[str]:
    """Returns a sentence for each piece of work that replaced an earlier one."""
    uploads: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    files = 0
    for files, (path, data) in enumerate(_files(submissions), start=1):  # noqa: B007
        upload, inside = _opened(path, data)
        name = _assignment(course, path, inside.get("assignment"))
        student, note = _owner(course, name, path, inside.get("student")) if name else ("", "")
        course.strays.pop(fingerprint(data), None)
        if name and student:
            uploads[name, student].append(upload._replace(note=upload.note or note))
        elif upload.status != "ungradable":
            lacking = "a student's id" if name else "an assignment of this course"
            course.strays[fingerprint(data)] = f"{path}: rename it to include {lacking}"
    if not files:
        raise ValueError(f"There are no files in {submissions}.")
    replaced = [_keep(course, *owner, found) for owner, found in uploads.items()]
    course.save()
    return list(filter(None, replaced))


def _files(source: Path) -> Iterator[tuple[str, bytes]]:
    """Nothing is unpacked onto the disk, so a zip's own paths decide nothing."""
    if not source.exists():
        raise ValueError(f"There is no folder or file {source}.")
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if (
            path.is_file()
            and not _LITTER.search(name)
            and (path == source or not path.is_symlink())
        ):
            with path.open("rb") as file:
                if path == source and name.lower().endswith(".zip"):
                    yield from _entries("", file, depth=0)
                else:
                    yield from _contents(name, file, depth=1)


def _contents(name: str, file: IO[bytes], depth: int) -> Iterator[tuple[str, bytes]]:
    data = file.read(MOST_BYTES + 1)
    if name.lower().endswith(".zip") and depth < 2:  # Some students zip their notebook.
        with suppress(ValueError):
            yield from _entries(f"{name[:-4]}/", BytesIO(data), depth)
            return
    yield name, data


def _entries(prefix: str, file: IO[bytes], depth: int) -> Iterator[tuple[str, bytes]]:
    try:
        archive = ZipFile(file)
    except BadZipFile:
        raise ValueError("The zip is damaged. Download it again.") from None
    for entry in archive.infolist():
        name = prefix + entry.filename.replace("\\", "/")
        if not (entry.is_dir() or _LITTER.search(name)):
            try:
                with archive.open(entry) as member:
                    yield from _contents(name, member, depth + 1)
            except (BadZipFile, DamagedEntry, RuntimeError, EOFError):
                yield name, b""


def _opened(path: str, data: bytes) -> tuple[Upload, dict[str, object]]:
    if ".ipynb" not in path.lower():
        return Upload(path, b"", "ungradable", f"{path} is not a notebook"), {}
    if len(data) > MOST_BYTES:
        return Upload(path, b"", "corrupt", f"{path} is over {MOST_BYTES // 10**6} MB"), {}
    try:
        return Upload(path, data), parse_notebook(data).metadata.backtracklib
    except ValueError as error:
        return Upload(path, b"", "corrupt", f"{path}: {error}"), {}


def _assignment(course: Course, path: str, inside: object) -> str:
    if inside:
        return str(inside) if str(inside) in course.assignments else ""
    named = [name for name in course.assignments if name.casefold() in path.casefold()]
    return max(named or [*course.assignments][: len(course.assignments) == 1], key=len, default="")


def _owner(course: Course, name: str, path: str, inside: object) -> tuple[str, str]:
    """The student's id, and a note if the file's name and the id inside disagree."""
    # Without the assignment's name, the "(1)" of a second download, a date, and the ending.
    bare = re.sub(rf"{re.escape(name)}(-\d+| ?\(\d+\))?|{_DATE}|\.ipynb.*", "", path, flags=re.I)
    lms = _MOODLE.search(path) or _CANVAS.search(bare)
    named = _from_lms(course, lms["id"], lms["name"]) if lms else _mentioned(course, bare)
    within = str(inside) if str(inside) in course.students else ""
    if named and within and named != within:
        return named, f"the file's name says {named}, but it is the handout of {within}"
    if lms and within and not named:
        return within, f"{path} names nobody on the roster, so the id inside was used"
    if named or within or COMMON not in course.assignments[name].seeds:
        return named or within, ""
    # With no roster, the file's name is all that there is to go by.
    parts = [part.strip(" _-") for part in PurePosixPath(bare).parts if part.strip(" _-")]
    new = lms["id"] if lms else parts[-1] if parts else ""
    if not is_usable_id(new):
        return "", ""
    course.students[new] = Student(lms["name"] if lms else "")
    return new, ""


def _from_lms(course: Course, number: str, name: str) -> str:
    """The number is the LMS's own, and may equal another student's id by chance."""
    by_number = [id for id, s in course.students.items() if number in (id, *s.aliases)]
    letters = sorted(folded(name).replace(" ", ""))  # Any order of first and last name.
    by_name = [
        id
        for id, student in course.students.items()
        if name == id or letters == sorted(folded(student.name).replace(" ", "")) != []
    ]
    both = [id for id in by_number if id in by_name]
    return next((found[0] for found in (both, by_name, by_number) if len(found) == 1), "")


def _mentioned(course: Course, path: str) -> str:
    """The one student whose id or alias stands as a word in the path, nearest the file first."""
    for part in reversed(path.casefold().split("/")):
        words = {
            word.casefold(): id
            for id, student in course.students.items()
            for word in (*student.aliases, id)
            if word.casefold() in part
            and re.search(rf"(?<![^\W_]){re.escape(word.casefold())}(?![^\W_])", part)
        }
        longest = {words[w] for w in words if not any(w in other != w for other in words)}
        if len(longest) == 1:
            return longest.pop()
    return ""


def _keep(course: Course, name: str, student: str, uploads: list[Upload]) -> str:
    assignment, path = course.assignments[name], course.submitted(name, student)

    def identity(data: bytes) -> str:
        return f"{student} {fingerprint(data)}"

    whole = {identity(upload.data): upload for upload in uploads if not upload.status}
    new = [upload for key, upload in whole.items() if key not in assignment.superseded]
    if not whole:
        worst = min(uploads, key=lambda upload: upload.status != "corrupt")
        if worst.status == "corrupt" or not path.exists():
            assignment.troubles[student] = [worst.status, worst.note]
    elif len(new) > 1:
        choice = f"{listed(upload.path for upload in new)} differ: keep one and grade again"
        assignment.troubles[student] = ["duplicate", choice]
    elif new:
        assignment.troubles.pop(student, None)
        if copy := course.replace(path, new[0].data):
            assignment.superseded.append(identity(copy.read_bytes()))
            earlier = f"replaces earlier work, kept as {copy.relative_to(course.folder).as_posix()}"
            assignment.notes[student] = "; ".join(filter(None, [new[0].note, earlier]))
            return f"{student}, {name}: {new[0].path} {earlier}."
        assignment.notes.setdefault(student, new[0].note)
    return ""
