"""Guessing how far a change can be shortened, from what each of its moves did alone."""

import numpy as np

from ..samples import Floats, Indices
from .moves import Change, Move
from .trials import Trials

_MOST_CELLS = 4096
_PLACES = 2
_EITHER_SIDE = 2


def likely_ends(trials: Trials, change: Change) -> list[Change]:
    """Shorter changes that would only just work if the effects of moves added up."""
    ways = [_way(trials, move) for move in change]
    start, total = trials.verdicts[()].progress, sum(gains[-1] for _, gains in ways)
    rise = trials.verdicts[change].progress - start
    if not (0 < total < np.inf and 0 < rise < np.inf and start < 0):
        return []
    # The move with the most rungs takes up whatever the others leave.
    fine = max(range(len(ways)), key=lambda place: len(ways[place][0]))
    others = [place for place in range(len(ways)) if place != fine]
    most = int(_MOST_CELLS ** (1 / max(len(others), 1)))
    axes = [np.unique(np.linspace(0, len(ways[p][0]) - 1, most).astype(np.intp)) for p in others]
    rungs = dict(zip(others, (one.ravel() for one in np.meshgrid(*axes)), strict=True))
    needed = sum((-ways[p][1][rungs[p]] for p in others), np.array([-start * total / rise]))
    codes, gains = ways[fine]
    rungs[fine] = np.maximum.accumulate(gains).searchsorted(needed, "right")
    costs = sum(
        np.append(trials.choices[feature].costs[ways[place][0]], np.inf)[rungs[place]]
        for place, (feature, _) in enumerate(change)
    )
    ends = []
    for cell in np.argsort(costs, kind="stable")[:_PLACES].tolist():
        if (rung := int(rungs[fine][cell])) < len(codes):
            moves = [(f, int(ways[p][0][rungs[p][cell]])) for p, (f, _) in enumerate(change)]
            for code in codes[max(rung - _EITHER_SIDE, 0) : rung + _EITHER_SIDE + 1].tolist():
                moves[fine] = change[fine][0], code
                ends.append(tuple(moves))
    return ends


def _way(trials: Trials, move: Move) -> tuple[Indices, Floats]:
    """The codes that lead up to a move, and the progress expected of each alone."""
    feature, choices = move[0], trials.choices[move[0]]
    ladder, rung = choices.place(move[1])
    codes = np.array([move[1]]) if ladder is None else ladder.codes[: rung + 1]
    known = np.intersect1d(codes if ladder is None else ladder.codes, trials.alone[feature])
    known = known[choices.costs[known].argsort()]
    start = trials.verdicts[()].progress
    gains = [trials.verdicts[((feature, code),)].progress - start for code in known.tolist()]
    return codes, np.interp(choices.costs[codes], [0, *choices.costs[known]], [0, *gains])
