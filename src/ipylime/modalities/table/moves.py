"""The values that a table's features may take: those that the reference rows hold."""

import re
from collections.abc import Sequence

import numpy as np

from ...samples import Floats, Indices, Masks
from ..moves import Alternatives, Ladder
from .column import Column
from .groups import Group

_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|index|key)|unnamed: 0)$|[a-z]I[Dd]$")
# With fewer different values than this, a column that seldom repeats may just be short.
_FEWEST_IDENTIFIERS = 20


def choices(group: Group, columns: Sequence[Column]) -> Alternatives:
    members = [columns[index] for index in group.members]
    if group.categories:
        flags = (place * column.numbers for place, column in enumerate(members, 1))
        return _categories(np.sum(list(flags), axis=0), members[0].start)
    if len(members) > 1:
        return _rows(members)
    column = members[0]
    return _amounts(column) if column.ordered else _categories(column.numbers, column.start)


def _categories(numbers: Floats, start: int) -> Alternatives:
    """Any other category, and the commoner the better. Each is a small whole number."""
    places = np.where(np.isnan(numbers), -1, numbers).astype(np.intp) + 1
    counts = np.bincount(places[start:], minlength=places.max() + 1)
    counts[0] = 0
    kinds, filled = np.count_nonzero(counts), counts.sum()
    counts[places[0]] = 0
    rows = np.zeros(len(counts), dtype=np.intp)
    rows[places[start:]] = np.arange(start, len(places))
    rows[counts == 0] = 0
    common = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    costs = np.zeros(len(numbers))
    costs[rows[common]] = 0.6 - 0.2 * counts[common] / max(filled, 1)
    free_text = bool(kinds >= _FEWEST_IDENTIFIERS and kinds > filled / 2)
    return Alternatives((), rows[common].tolist(), free_text, rows[places], costs)


def _amounts(column: Column) -> Alternatives:
    """A ladder up and a ladder down. A gap is filled in starting from the median."""
    known, rows = column.known, column.ranked
    finite = slice(known.searchsorted(-np.inf, "right"), known.searchsorted(np.inf))
    known, rows = known[finite], rows[finite]
    if not len(known):
        return Alternatives(listed=())
    firsts = np.flatnonzero(np.append(True, known[1:] != known[:-1]))
    values, standing = known[firsts], rows[firsts]
    origin = column.own if not np.isnan(column.own) else known[len(known) // 2]
    distances = _distances(values, origin, known)
    codes, costs = np.zeros(len(column.numbers), dtype=np.intp), np.zeros(len(column.numbers))
    other = values != column.own
    codes[rows] = np.repeat(standing * other, np.diff(firsts, append=len(known)))
    costs[standing] = distances
    ways = np.flatnonzero(other & (values >= origin)), np.flatnonzero(values < origin)[::-1]
    ladders = [Ladder(standing[way], distances[way]) for way in ways if len(way)]
    unique = len(values) == len(known) >= _FEWEST_IDENTIFIERS
    return Alternatives(ladders, (), unique and bool(_IDENTIFIER.search(column.name)), codes, costs)


def _distances(values: Floats, origin: float, known: Floats) -> Floats:
    """Half the share of the range that a move covers, and half the share of rows that it passes.

    The range alone would make light of any move in a column with a long tail, and the rows alone
    of any move within that tail.
    """
    origin = min(max(origin, known[0]), known[-1])
    passed = abs(known.searchsorted(values) - known.searchsorted(origin)) / len(known)
    covered = abs(values / 2 - origin / 2) / (known[-1] / 2 - known[0] / 2 or 1)
    return np.asarray((passed + covered) / 2)


def _rows(members: Sequence[Column]) -> Alternatives:
    """The columns of a group take their values from one real row, the nearer the better."""
    start, cells = members[0].start, np.stack([column.numbers for column in members], axis=1)
    same = (cells == cells[0]) | (np.isnan(cells) & np.isnan(cells[0]))
    usable: Masks = (same | np.isfinite(cells)).all(axis=1) & ~same.all(axis=1)
    usable[:start] = False
    rows = np.flatnonzero(usable)
    if not len(rows):
        return Alternatives(listed=())
    plain = np.where(np.isnan(cells[rows]), np.inf, cells[rows])
    _, firsts, which = np.unique(plain, axis=0, return_index=True, return_inverse=True)
    standing: Indices = rows[firsts]
    codes, costs = np.zeros(len(cells), dtype=np.intp), np.zeros(len(cells))
    codes[rows] = standing[which.ravel()]
    extremes: list[int] = []
    for column, moved in zip(members, ~same[standing].T, strict=True):
        known, changed = column.known[np.isfinite(column.known)], standing[moved]
        values = column.numbers[changed]
        if column.ordered and len(changed) and not np.isnan(column.own):
            costs[changed] += _distances(values, column.own, known)
            extremes += changed[[values.argmin(), values.argmax()]].tolist()
        else:
            costs[changed] += 0.5
    nearest = standing[np.argsort(costs[standing], kind="stable")]
    listed = list(dict.fromkeys([*extremes, *nearest[:256].tolist()]))
    return Alternatives([Ladder(nearest, costs[nearest])], listed, False, codes, costs)
