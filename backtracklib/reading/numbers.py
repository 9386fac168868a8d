"""Read a knapsack or a list of distances."""

import re
from collections import Counter
from math import comb, isqrt
from typing import Any

from ..problems.knapsack import Knapsack
from ..problems.turnpike import Turnpike, is_possible_count
from ..typed import Number, parse_number, parse_numbers
from ..words import counted, listed
from .text import FilePath, Line, cells_of, delimiter_of, folded, lines_of, read

MOST_ITEMS = 200_000
_PROFIT = r"\b(profits?|values?|prices?|gains?|benefits?|worth)\b|^[pv]$"
_WEIGHT = r"\b(weights?|sizes?|mass|volumes?)\b|^wt?$"
_DISTANCE = r"\b(distances?|lengths?)\b"

Rows = list[tuple[Line, list[str]]]


def read_knapsack(path: FilePath, capacity: Any = None) -> Knapsack:
    """Read Pisinger's layout, or a CSV whose columns are named profit and weight.

    A CSV needs `capacity`. Raises ValueError, with the line and the cause, for any other file.
    """
    return read(path, lambda text: parse_knapsack(text, capacity))


def read_distances(path: FilePath) -> list[Number]:
    """Read distances in any order, or Rosalind's signed differences. Returns them ascending."""
    return read(path, parse_distances)


def parse_knapsack(text: str, capacity: Any = None, usual_capacity: Any = None) -> Knapsack:
    """`usual_capacity` serves only a file that states none."""
    lines = lines_of(text)
    if len(lines) > MOST_ITEMS + 10:
        raise ValueError(f"The limit is {MOST_ITEMS:,} items.")
    delimiter = _delimiter(lines)
    rows = cells_of(lines, delimiter)
    if named := _named_columns(rows, delimiter, profit=_PROFIT, weight=_WEIGHT):
        capacity = usual_capacity if capacity is None else capacity
        if capacity is None:
            raise ValueError("The file lists items but no capacity. Pass capacity=.")
        return Knapsack(named[0], named[1], capacity)

    while rows and not rows[0][1][0].lstrip("+-")[:1].isdigit():  # A title.
        del rows[0]
    advice = "Name the columns profit and weight, or begin with the line: item count, capacity."
    if not rows:
        raise ValueError(f"There are no items. {advice}")
    (first, head), *items = rows
    if len(head) != 2 or not head[0].isdigit():
        raise first.error(advice)
    count = int(head[0])
    if len(items) == count + 1 and set(items[-1][1]) <= {"0", "1"} and len(items[-1][1]) == count:
        items.pop()  # The published solution.
    if len(items) != count:
        raise first.error(f"This promises {counted(count, 'item')}, not {len(items):,}. {advice}")
    if capacity is not None and delimiter != " ":
        raise first.error(f"This may be an item, or the item count and a capacity. {advice}")
    for line, cells in items:
        if len(cells) != 2:
            raise line.error("Expected two numbers: a profit and a weight.")
    profits, (stated, *weights) = _columns([(first, head), *items], [0, 1], delimiter)
    return Knapsack(profits[1:], weights, stated if capacity is None else capacity)


def parse_distances(text: str) -> list[Number]:
    lines = lines_of(text)
    delimiter = _delimiter(lines)
    rows = cells_of(lines[:5], delimiter) if all(len(line.text) < 1_000 for line in lines) else []
    widths = [len(cells) for _, cells in rows]
    is_table = delimiter != " " and widths[-1:] > [1] and widths.count(widths[-1]) > 1
    if is_table and (named := _named_columns(cells_of(lines, delimiter), delimiter, d=_DISTANCE)):
        numbers = named[0]
    else:
        while len(lines) > 1 and re.fullmatch(r'"?[^\W\d][^={\[]*', lines[0].text):  # A title.
            del lines[0]
        numbers = _loose_numbers(lines)
    if not numbers:
        raise ValueError("There are no distances in the file.")
    if min(numbers) <= 0:
        numbers = _unsigned(numbers)
    Turnpike(numbers)  # Refuses a count that no points have.
    return sorted(numbers)


def _loose_numbers(lines: list[Line]) -> list[Number]:
    def fits(count: int) -> bool:
        return is_possible_count(count) or signed and isqrt(count) ** 2 == count

    body = "\n".join(line.text for line in lines)
    signed = re.search(r"(?<![eE])[-−]", body) is not None
    try:
        return parse_numbers(body, fits)
    except ValueError as error:
        word = str(error).partition("“")[2].partition("”")[0].rstrip("…")
        line = next((line for line in lines if word in line.text), lines[0])
        raise ValueError(f"Line {line.number}: {error}") from None


def _unsigned(differences: list[Number]) -> list[Number]:
    """Of all n² differences between n points, the positive ones."""
    positive = [d for d in differences if d > 0]
    mirrored = Counter(positive) == Counter(-d for d in differences if d < 0)
    if not mirrored or comb(differences.count(0), 2) != len(positive):
        raise ValueError(
            "Distances are more than 0. Signed differences are fine too, but n points have "
            "n zeros and n(n−1)/2 distances, each with both signs, and these do not."
        )
    return positive


def _delimiter(lines: list[Line]) -> str:
    """As `delimiter_of`, but "2,5 3,5" is two numbers with decimal commas."""
    delimiter = delimiter_of(lines)
    spaced = any(re.fullmatch(r"[\d,]*\d +\d[\d,]*", line.text) for line in lines[-200:])
    return " " if delimiter == "," and spaced else delimiter


def _named_columns(rows: Rows, delimiter: str, **patterns: str) -> list[list[Number]] | None:
    """The numbers under the first row that names every column; None if no row does."""
    header = None
    for index, (_, cells) in enumerate(rows[:20]):
        found = [
            [i for i, cell in enumerate(cells) if re.search(pattern, folded(cell))]
            for pattern in patterns.values()
        ]
        both = set.intersection(*map(set, found)) if len(found) > 1 else set()
        found = [[i for i in places if i not in both] for places in found]  # Not "profit/weight".
        if all(found):
            header = index, found  # A title may use the same words, so the last such row counts.
        elif any(cell[:1].isdigit() for cell in cells) and header:
            break
    if header is None:
        return None
    index, found = header
    line, names = rows[index]
    for places in found:
        if len(places) > 1:
            raise line.error(f"{listed(names[i] for i in places)} mean the same. Keep one.")
    for line, cells in rows[index + 1 :]:
        if len(cells) > len(names):
            raise line.error("There are more cells than headings. Is a comma inside a number?")
        if any(folded(cell) in ("total", "totals", "sum") for cell in cells):
            raise line.error("This looks like a total, not an item. Delete the row.")
    return _columns(rows[index + 1 :], [places[0] for places in found], delimiter)


def _columns(rows: Rows, places: list[int], delimiter: str) -> list[list[Number]]:
    words = [cells[i] for _, cells in rows for i in places if i < len(cells)]
    # "1,234" and "1.234" could hold a thousands mark, unless the other numbers say otherwise.
    grouped = re.compile(r"[1-9]\d{0,2}[.,]\d{3}").fullmatch
    marks = {mark for word in words if not grouped(word) for mark in ".," if mark in word}
    decimal_marks = marks or {"," if delimiter == ";" else "."}
    columns: list[list[Number]] = [[] for _ in places]
    for line, cells in rows:
        for column, place in zip(columns, places):
            word = cells[place] if place < len(cells) else ""
            if not word:
                raise line.error("A number is missing.")
            if grouped(word) and word[-4] not in decimal_marks:
                raise line.error(
                    f"“{word}” could be thousands or a decimal. Drop the mark, or add a 0."
                )
            try:
                column.append(parse_number(word.replace(",", ".")))
            except ValueError:
                raise line.error(f"“{word[:30]}” is not a plain number, like 3 or 2.5.") from None
            if column[-1] < 0:
                raise line.error("A number cannot be negative here.")
    return columns
