"""A cell's working as one line of plain text, which a key's table or a quiz can hold."""

import re
from functools import lru_cache

from webapp.marking.cells import Cell
from webapp.marking.working import working

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def plain_working(cell: Cell) -> str:
    found = working(cell)
    return found.words or " = ".join(map(plain, found.formulas))


@lru_cache(maxsize=4096)
def plain(source: str) -> str:
    """Of a substitution, which has numbers and the few operations of `marking/working.py`."""
    source = re.sub(r"\^(?:\((-?\d+)\)|(\d+))", lambda m: (m[1] or m[2]).translate(_RAISED), source)
    source = re.sub(r"_(\d+)", lambda m: m[1].translate(_LOWERED), source)
    source = source.replace(" dot ", " · ").replace(" times ", "×").replace("sqrt", "√")
    # The last fraction has none inside it.
    while (start := source.rfind("frac(")) >= 0:
        comma = source.index(", ", start)
        end = _closing(source, comma)
        above, below = _grouped(source[start + 5 : comma]), _grouped(source[comma + 2 : end])
        before, after = source[:start], source[end + 1 :]
        is_operand = re.search(r"([₀-₉]|ln) $", before) or re.match(r"[\^⁰¹²³⁴-⁹]", after)
        source = before + (f"({above}/{below})" if is_operand else f"{above}/{below}") + after
    return source.replace("-", "−")


def _closing(source: str, start: int) -> int:
    depth = 0
    for bracket in re.finditer("[()]", source[start:]):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            return start + bracket.start()
    raise ValueError(source)


def _grouped(text: str) -> str:
    is_one = re.fullmatch(r"([\d.]+|\([^()]*\))[⁰¹²³⁴-⁹]*", text)
    return text if is_one else f"({text})"
