"""One feature's weights over many instances, laid out for a beeswarm or a dependence plot."""

import datetime as dt
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from ..readable import naturally, number
from ..samples import Floats, Indices

EPOCH = dt.datetime(1970, 1, 1)
_MOST_CATEGORIES = 20
_BINS, _TICKS = 100, 5
_GOLDEN = (5**0.5 - 1) / 2

RulerKind = Literal["number", "date", "duration", "category"]
_KINDS: dict[type, RulerKind] = {
    int: "number",
    float: "number",
    dt.datetime: "date",
    dt.timedelta: "duration",
}


@dataclass(frozen=True)
class Ruler:
    """A feature's values as places along an axis. Dates and durations count seconds."""

    kind: RulerKind
    places: Floats
    named: dict[str, float]
    """The place of each category. Beside numbers, gaps and infinities are categories."""
    tones: Floats
    """From 0 for low values to 1 for high ones, and NaN for those that have no order."""

    @classmethod
    def of(cls, cells: Sequence[Any]) -> Self:
        types = set(map(type, cells)) - {type(None)}
        kinds = {_KINDS.get(one, "category") for one in types}
        kind = kinds.pop() if len(kinds) == 1 else "category"
        if kind == "category":
            tones = np.array(cells, float) if types == {bool} else np.full(len(cells), np.nan)
            return cls(kind, *_categories(cells), tones)
        places = np.array(cells if kind == "number" else list(map(_seconds, cells)), float)
        known = places[np.isfinite(places)] if np.isfinite(places).any() else np.zeros(1)
        low, high = np.quantile(known, [0.05, 0.95])
        low, high = (low, high) if low < high else (known.min(), known.max())
        tones = np.clip((places - low) / (high - low or 1), 0, 1)
        step, named = float(np.ptp(known) or 1) / 7, {}
        for name, rows, place in [
            ("missing", np.isnan(places), known.min() - step * (1 + np.isneginf(places).any())),
            ("−∞", np.isneginf(places), known.min() - step),
            ("∞", np.isposinf(places), known.max() + step),
        ]:
            if rows.any():
                places[rows] = named[name] = float(place)
        return cls(kind, places, named, tones)

    @property
    def measured(self) -> Any:
        """Which places are amounts, and not categories."""
        return ~np.isin(self.places, list(self.named.values()))

    def wording(self, place: float) -> str:
        """An amount for reading."""
        if self.kind == "number":
            # Four digits go without a comma, because they are so often a year.
            return number(place, 9).replace(",", "," * (abs(place) >= 10_000))
        since = dt.timedelta(seconds=place)
        text = str(EPOCH + since) if self.kind == "date" else "-" * (place < 0) + str(abs(since))
        return text.removesuffix(" 00:00:00").removesuffix(", 0:00:00")

    @cached_property
    def _ends(self) -> tuple[float, float]:
        amounts = self.places[self.measured]
        return (float(amounts.min()), float(amounts.max())) if len(amounts) else (0, 0)

    def _round_step(self, parts: int) -> float:
        """A round amount that goes into the range at most this many times."""
        least = (self._ends[1] - self._ends[0] or 1) / parts
        units = (1,) if self.kind == "number" else (86_400, 3600, 60, 1)
        unit = next((one for one in units if one <= least), 1)
        power = 10.0 ** math.floor(math.log10(least / unit))
        return unit * power * next(m for m in (1, 2, 5, 10) if unit * power * m >= least * 0.999)

    @property
    def step(self) -> float:
        """What a brush's ends are rounded to."""
        return self._round_step(300)

    def ticks(self) -> dict[float, str]:
        """Round amounts within the range, for an axis."""
        if not self.measured.any():
            return {}
        (low, high), step = self._ends, self._round_step(_TICKS + 1)
        if self.kind == "date":
            for unit in "YMD":
                first, last = (
                    np.datetime64(int(end), "s").astype(f"M8[{unit}]") for end in self._ends
                )
                if len(starts := np.arange(first, last) + 1) > 1:
                    starts = starts[:: math.ceil(len(starts) / _TICKS)]
                    return {float(one.astype("M8[s]").astype(int)): str(one) for one in starts}
        marks = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        return {mark: self.wording(mark) for mark in (marks.tolist() if low < high else [low])}

    @property
    def room(self) -> float:
        """The width that a category's dots are spread over."""
        return 0.6 if self.kind == "category" else (self._ends[1] - self._ends[0] or 1) / 20

    def scattered(self, rows: Indices) -> Floats:
        """The places, with the dots of each category moved a little apart."""
        shifts = self.room * ((rows * _GOLDEN + 0.5) % 1 - 0.5)
        return np.where(self.measured, self.places, self.places + shifts)


def _seconds(cell: dt.datetime | dt.timedelta | None) -> float | None:
    since = cell - EPOCH if isinstance(cell, dt.datetime) else cell
    return None if since is None else since.total_seconds()


def _categories(cells: Sequence[Any]) -> tuple[Floats, dict[str, float]]:
    names = ["missing" if cell is None else str(cell) for cell in cells]
    counts = Counter(names)
    room = _MOST_CATEGORIES - (len(counts) > _MOST_CATEGORIES)
    shown = sorted(dict(counts.most_common(room)), key=lambda n: (n == "missing", naturally(n)))
    named = {name: float(place) for place, name in enumerate(shown)}
    places = np.array([named.get(name, len(shown)) for name in names], float)
    return places, named | ({"(others)": float(len(shown))} if len(counts) > room else {})


@dataclass(frozen=True)
class Lane:
    name: str
    rows: Indices
    """The instances' positions in the data set."""
    weights: Floats
    cells: Sequence[Any]
    """The feature's value in each of them, if features have values."""

    @cached_property
    def scale(self) -> Ruler | None:
        return Ruler.of(self.cells) if self.cells else None


def noun_for(method: str) -> str:
    return "Shapley value" if method == "shapley" else "weight"


def zeros_remark(lanes: Iterable[Lane], method: str) -> str:
    """Owed to a reader who would take a heap of zeros for the model's indifference."""
    zeroed = method != "shapley" and any(lane.cells and not lane.weights.all() for lane in lanes)
    return "A column that an explanation did not select counts as zero." if zeroed else ""


def swarm(weights: Floats, span: float) -> Floats:
    """How far from its lane's middle each dot goes, from -1 to 1, so that crowds look wide.

    >>> swarm(np.array([0.0, 0.0, 0.0, 1.0]), 1).round(2)
    array([ 0.  , -0.25,  0.25,  0.  ])
    """
    bins = np.round(weights / (span or 1) * _BINS)
    order = np.argsort(bins, kind="stable")
    starts, stops = (bins[order].searchsorted(bins[order], side) for side in ("left", "right"))
    ranks, crowds = np.arange(len(bins)) - starts, stops - starts
    layers = (ranks + 1) // 2 * np.where(ranks % 2, -1, 1)
    # By the root, so that a heap of zeros does not flatten the rest of its lane.
    widths = np.minimum(np.sqrt(crowds / crowds.max(initial=1)), crowds // 2 / 4)
    offsets = np.empty(len(bins))
    offsets[order] = layers / np.maximum(crowds // 2, 1) * widths
    return offsets


class Sheet:
    """Weights by feature and instance. It grows as instances are explained.

    A feature with a value is in every instance that has it. Any other, such as a word, is only in
    those whose explanation gives it a weight.
    """

    def __init__(self) -> None:
        self.count = 0
        self.totals: dict[str, float] = defaultdict(float)
        """Each feature's summed absolute weights."""
        self._columns: dict[str, tuple[list[int], list[float], list[Any]]] = {}
        self._lanes: dict[str, Lane] = {}

    def add(self, row: int, weights: Mapping[str, float], cells: Mapping[str, Any]) -> None:
        self.count, self._lanes = self.count + 1, {}
        for name in {**cells, **weights}:
            if name not in self._columns:
                self._columns[name] = [], [], []
            rows, found, values = self._columns[name]
            rows.append(row)
            found.append(weight := weights.get(name, 0.0))
            if name in cells:
                values.append(cells[name])
            self.totals[name] += abs(weight)

    def leading(self, most: int | None) -> list[str]:
        """The features that have any weight, the heaviest first."""
        names = [name for name, total in self.totals.items() if total]
        return heapq.nlargest(most or len(names), names, self.totals.__getitem__)

    def lane(self, name: str) -> Lane:
        if name not in self._lanes:
            rows, weights, cells = self._columns.get(name, ([], [], []))
            whole = tuple(cells) if len(cells) == len(rows) else ()
            self._lanes[name] = Lane(name, np.array(rows, int), np.array(weights, float), whole)
        return self._lanes[name]
