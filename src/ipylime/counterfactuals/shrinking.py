"""From a change that works to one with nothing to spare: no move to drop, none to shorten."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..modalities.moves import Ladder
from .forecast import likely_ends
from .moves import Change
from .trials import Request, Steps, Trials

# Up to this size, all the parts of a change are few enough to ride along with every request.
_SMALL = 4
_SPARE_ROWS = 300
_WHOLE_LADDER = 100
_SHARES = np.linspace(0, 1, 17)[1:-1]
_REPEATS = 16


def shrink(trials: Trials, change: Change, most_parts: int, noisy: bool) -> Steps[Change | None]:
    """The minimal change that this one leads to, or None if it does not hold up."""
    if noisy and trials.met(change) and not (yield from _best(trials, [change], noisy)):
        return None
    frugal = trials.scope.effort.frugal
    while True:
        better = None
        if len(change) <= _SMALL:
            probes = _pulled_back(trials, change)
            # The parts of whichever probe wins are needed next, so asking now can save a call.
            ends = likely_ends(trials, change) if probes and not frugal else []
            if not ends and len(probes) * 2 ** (len(change) - 1) <= _SPARE_ROWS * (not frugal):
                probes += [part for probe in probes for part in _parts(probe, most_parts)]
            for end in ends:
                probes += [end, *_just_short(trials, end), *_parts(end, most_parts)]
            probes = [probe for probe in probes if probe != change]
            probes += _parts(change, most_parts)
            if frugal:
                better = yield from _best(trials, _parts(change, most_parts), noisy)
        else:
            better = yield from _thinned(trials, change, noisy)
            probes = [] if better else _pulled_back(trials, change)
        better = better or (yield from _best(trials, probes, noisy))
        if not better and trials.overshoots(change):
            # A narrow range may lie between two of the values tried.
            asked = (p for p in probes if len(p) == len(change) and p in trials.verdicts)
            beyond = list(filter(trials.overshoots, asked))
            better = min(beyond, key=trials.rank, default=None)
        if not better and len(change) > _SMALL:
            better = yield from _best(trials, _parts(change, most_parts), noisy)
        if not better:
            return change if trials.met(change) else None
        change = better
        if not noisy and len(change) <= _SMALL and _is_tight(trials, change, most_parts):
            return change


def _is_tight(trials: Trials, change: Change, most_parts: int) -> bool:
    """Whether it works, and is known to fail with any move dropped or a rung shorter."""
    lesser = [*_just_short(trials, change), *_parts(change, most_parts)]
    known = all(one in trials.verdicts for one in lesser) and all(trials.scope.valid(lesser))
    return known and trials.met(change) and not any(map(trials.met, lesser))


def _just_short(trials: Trials, change: Change) -> Iterator[Change]:
    for place, (feature, code) in enumerate(change):
        ladder, rung = trials.choices[feature].place(code)
        if ladder and rung:
            yield (*change[:place], (feature, int(ladder.codes[rung - 1])), *change[place + 1 :])


def together(searches: Sequence[Steps[Change | None]]) -> Steps[list[Change]]:
    """Run several at once, so that they share their model calls."""
    ends: list[Change] = []
    while searches:
        waiting, requests = [], []
        for search in searches:
            try:
                requests.append(next(search))
                waiting.append(search)
            except StopIteration as stop:
                ends += [stop.value] if stop.value else []
        for again in {request.again for request in requests}:
            yield Request([c for r in requests if r.again == again for c in r.changes], again)
        searches = waiting
    return ends


def _best(trials: Trials, probes: Sequence[Change], noisy: bool) -> Steps[Change | None]:
    """The best of these changes that works."""
    probes = list(itertools.compress(probes, trials.scope.valid(probes)))
    yield Request(probes)
    working = list(filter(trials.met, probes))
    if not noisy:
        fewest = min(map(len, working), default=0)
        return min((p for p in working if len(p) == fewest), key=trials.rank, default=None)
    working = sorted(set(working), key=trials.rank)
    for start in range(0, len(working), 8):
        steady = working[start : start + 8]
        for _ in range(_REPEATS):
            yield Request(steady, again=True)
            steady = list(filter(trials.met, steady))
        if steady:
            return steady[0]
    return None


def _parts(change: Change, most: int) -> list[Change]:
    """Every proper part if there are few enough, or else the largest and the smallest ones."""
    k, parts = len(change), list[Change]()
    if 2**k <= most:
        return [part for size in range(1, k) for part in itertools.combinations(change, size)]
    for size in sorted(range(1, k), key=lambda size: (min(size, k - size), -size)):
        if parts and len(parts) + math.comb(k, size) > most:
            break
        parts += itertools.combinations(change, size)
    return parts


def _thinned(trials: Trials, change: Change, noisy: bool) -> Steps[Change | None]:
    """Drop as many moves as will go at once, those that are missed least first."""
    without = {move: change[:place] + change[place + 1 :] for place, move in enumerate(change)}
    yield Request(list(without.values()))
    spare = [move for move in change if trials.met(without[move])]
    spare.sort(key=lambda move: -trials.nearness(without[move]))
    counts = {math.ceil(len(spare) * step / 24) for step in range(1, 25)} - {0, len(change)}
    dropped = [set(spare[:count]) for count in sorted(counts)]
    probes = [tuple(move for move in change if move not in gone) for gone in dropped]
    return (yield from _best(trials, [*probes, *(without[move] for move in spare)], noisy))


def _pulled_back(trials: Trials, change: Change) -> list[Change]:
    """The change with one move shortened, or with all of them shortened by the same share."""
    probes, scaled = [], []
    frugal = trials.scope.effort.frugal
    rungs = _rungs if len(change) <= _SMALL and not frugal else _few_rungs
    for place, (feature, code) in enumerate(change):
        choices = trials.choices[feature]
        cost, shortened = choices.costs[code], [code] * len(_SHARES)
        for ladder in choices.ladders:
            nearer = int(ladder.costs.searchsorted(cost))
            before, after = change[:place], change[place + 1 :]
            probes += [(*before, (feature, rung), *after) for rung in rungs(ladder, nearer)]
            if code in ladder.codes[nearer : nearer + 1]:
                shortened = ladder.codes[ladder.costs.searchsorted(_SHARES * cost)].tolist()
        scaled.append([(feature, rung) for rung in shortened])
    alike = [probe for probe in zip(*scaled, strict=True) if probe != change]
    return list(dict.fromkeys([*probes, *alike[:: 4 if frugal else 1]]))


def _rungs(ladder: Ladder, stop: int) -> Iterator[int]:
    """Of the rungs below `stop`, a coarse grid and all of the last stretch.

    Two model calls then find any rung. The grid is fixed, so that a second look costs nothing.
    """
    count = len(ladder.codes)
    stride = 1 if count <= _WHOLE_LADDER else math.isqrt(count)
    yield from ladder.codes[:stop:stride].tolist()
    yield from ladder.codes[max(stop - stride + 1, 0) : stop].tolist()


def _few_rungs(ladder: Ladder, stop: int) -> Iterator[int]:
    """The rungs 1, 2, 4, ... below `stop`. Where many moves share the slack, each has little."""
    return (int(ladder.codes[stop - 2**power]) for power in range(stop.bit_length()))
