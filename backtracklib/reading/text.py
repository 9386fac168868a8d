"""From a file to its lines, and from lines to the cells of a table."""

import csv
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from bs4.dammit import UnicodeDammit

from ..words import shorten

MOST_BYTES = 20_000_000

Parsed = TypeVar("Parsed")
FilePath = str | os.PathLike[str]


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> ValueError:
        return ValueError(f"Line {self.number}, “{shorten(self.text, 40)}”: {cause}")


def read(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    """Parse a file, naming it in any complaint."""
    with open(path, "rb") as file:
        return parse_bytes(Path(path).name, file.read(MOST_BYTES + 1), parse)


def parse_bytes(name: str, data: bytes, parse: Callable[[str], Parsed]) -> Parsed:
    try:
        if len(data) > MOST_BYTES:
            raise ValueError(f"The file is larger than the limit of {MOST_BYTES // 10**6} MB.")
        text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        if "\0" in text:
            raise ValueError("This is not a text file. Save it as CSV or plain text, in UTF-8.")
        return parse(text)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{name}: {error}") from None


def lines_of(text: str) -> list[Line]:
    """The lines that say something: not blank, not a comment and not a row of empty cells."""
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ")
    # A line break inside a quoted cell becomes a space; a blank line after it keeps the count.
    text = re.sub(
        r'(?<![^,;\t\n])"([^"\n]+?)\r?\n([^"\n]+)"(?![^,;\t\r\n])(.*)', r'"\1 \2"\3\n', text
    )
    return [
        Line(number, line)
        for number, raw in enumerate(text.splitlines(), start=1)
        if (line := raw.strip(" \ufeff\x1a")).strip(' \t,;|"')
        and not re.match(r'"?(#|%|//|```|sep=.$)', line)
    ]


def delimiter_of(lines: list[Line]) -> str:
    """What separates the cells on most lines. A space stands for any run of spaces."""
    sample = [re.sub('"[^"]*"', "", line.text.rstrip()) for line in lines[-200:]]
    shares = {mark: sum(mark in text for text in sample) for mark in ";\t|,"}
    # A comma comes last because beside any of the others it is a decimal comma.
    mark = max(shares, key=lambda mark: shares[mark])
    spaced = sum(" " in text and mark not in text for text in sample)
    return mark if shares[mark] and shares[mark] >= spaced else " "


def cells_of(lines: list[Line], delimiter: str) -> list[tuple[Line, list[str]]]:
    """Each line's cells, with empty columns at either side left out."""
    rows = []
    for line in lines:
        text = line.text.replace("\t", " ").strip() if delimiter == " " else line.text
        [row] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        rows.append((line, cells))
    margin = min(
        (next(i for i, c in enumerate(cells) if c) for _, cells in rows if cells), default=0
    )
    return [(line, cells[margin:]) for line, cells in rows if cells]


def folded(heading: str) -> str:
    """A column's name without its case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", heading.casefold())
    return " ".join(
        re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    )
