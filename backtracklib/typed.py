"""Read numbers and trees as people type and paste them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from .words import shorten

Number: TypeAlias = int | float | Fraction

_LOOKALIKES = str.maketrans("、−–⁄【】", ",--/[]", "\ufeff\u200b")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?")
_FRACTION = re.compile(r"[+-]?\d+/0*[1-9]\d*")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_TITLE = re.compile(r"\A\s*(?:[^\W\d][^\n=:]*[=:]|[^\d\n\[({]*[^\W\d][^\d\n\[({]*\n)")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


def plain(text: str) -> str:
    """Turn full-width and typeset characters into their ASCII twins."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def parse_number(word: str) -> Number:
    word = plain(word).strip()
    if not word:
        raise ValueError("A box is empty. Type a number in it.")
    if _FRACTION.fullmatch(word):
        return Fraction(word)
    if not _NUMBER.fullmatch(word):
        raise ValueError(f"“{shorten(word, 30)}” is not a number. Write them like 3, 2.5 or 1/3.")
    if word.lstrip("+-").isdigit():
        return int(word)
    return float(word) if Decimal(repr(float(word))) == Decimal(word) else _long_decimal(word)


def _long_decimal(word: str) -> Number:
    """Past 17 digits a decimal is either a float printed in full, or typed and meant exactly."""
    digits = len(Decimal(word).as_tuple().digits)
    printed = Decimal(f"{float(word):.{digits - 1}e}")
    return float(word) if printed == Decimal(word) else Fraction(word)


def parse_numbers(text: str, fits: Callable[[int], bool] = lambda count: True) -> list[Number]:
    """Read a list such as "{1, 2, 2}", "D = 1 2 2" or "1,5; 2,5".

    "1,5 2,5" may be two numbers or four. `fits` says which counts make sense, and if both
    do, only semicolons between the numbers settle it.
    """
    body = re.sub(r"[\[\](){}\"']", " ", _TITLE.sub("", plain(text))).strip()
    body = re.sub(r"(?<=\d)\s*\.\Z", "", body)  # The full stop of a pasted sentence.
    chunks = [chunk for chunk in re.split(r"[\s;|]+|,(?!\d)|(?<!\d),", body) if chunk]
    joined = [chunk for chunk in chunks if "," in chunk]
    apart = [parse_number(word) for chunk in chunks for word in chunk.split(",")]
    if not joined or len(chunks) == 1:
        return apart
    thousands = all(_THOUSANDS.fullmatch(chunk) for chunk in joined)
    commas_separate = "." in body or re.search(r",(?!\d)|,\d+,", body)
    if not thousands and (commas_separate or fits(len(apart)) and not fits(len(chunks))):
        return apart
    only_semicolons = ";" in body and not re.search(r"\d\s+\d", body)
    if not thousands and (only_semicolons or fits(len(chunks)) and not fits(len(apart))):
        return [parse_number(chunk.replace(",", ".")) for chunk in chunks]
    raise ValueError(
        f"“{shorten(joined[0], 30)}” could be one number or several. Write decimals with a point "
        "(1.5), leave out thousands separators, and put a space after each comma."
    )


def parse_tree(text: str) -> Any:
    """Read nested lists of numbers, such as "[[3, 12], [2, 4]]", in any kind of bracket."""
    top: list[Any] = []
    unclosed = [("", top)]
    for token in re.findall(r"[\[\](){}]|[^\[\](){}\s,;]+", _TITLE.sub("", plain(text))):
        closer, siblings = unclosed[-1]
        if token in _CLOSERS:
            siblings.append([])
            unclosed.append((_CLOSERS[token], siblings[-1]))
        elif token not in _CLOSERS.values():
            siblings.append(parse_number(token))
        elif token == closer:
            unclosed.pop()
        elif closer:
            raise ValueError(f"The brackets do not match: found {token} where {closer} was due.")
        else:
            raise ValueError(f"There is a closing bracket {token} that nothing opened.")
    if len(unclosed) > 1:
        missing = "".join(closer for closer, _ in reversed(unclosed))
        raise ValueError(f"A bracket is never closed. Add {shorten(missing, 20)} where it ends.")
    if not top:
        raise ValueError("The tree is empty. Try [[3, 12], [2, 4]].")
    return top[0] if len(top) == 1 else top
