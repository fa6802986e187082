"""Which changes to try, and in what order: the cheap and the likely before the thorough."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..core.engine import Engine
from ..core.results import result_of
from ..modalities.moves import HIDING, Alternatives
from .moves import Change, Move, decode, features
from .scope import Scope
from .shrinking import shrink, together
from .trials import Request, Steps, Trials

# A second look at each feature alone has this many times the rows of the first.
_THOROUGH = 3.125
_MOST_MOVES = 200
# Results appear in waves of this many, so the first ones do not wait for the last.
_WAVE = 4
_FRUITLESS_WAVES = 3


def strategy(engine: Engine, trials: Trials, free: Sequence[int], n: int) -> Steps[None]:
    """Search the free features. Identifiers and free text change only if nothing else works."""
    for choices in _passes(trials.scope, free):
        if not trials.results:
            trials.choices = choices
            yield from _Pass(engine, trials, n, engine.noisy).run()


def opening(scope: Scope, free: Sequence[int]) -> list[Change]:
    """What `strategy` asks first. It does not depend on the goal."""
    passes = _passes(scope, free)
    tried = _alone(passes[0], scope.effort.singles) if passes else {}
    return [(move,) for moves in tried.values() for move in moves]


def _passes(scope: Scope, free: Sequence[int]) -> list[dict[int, Alternatives]]:
    every = {feature: scope.choices(feature) for feature in free}
    every = {feature: one for feature, one in every.items() if one.ladders or one.listed}
    usual = {feature: one for feature, one in every.items() if not one.last_resort}
    return list(filter(None, (usual, every)[: 1 + (len(every) > len(usual))]))


def _alone(choices: Mapping[int, Alternatives], rows: int) -> dict[int, list[Move]]:
    count = _rungs_each(choices.values(), rows)
    return {f: [(f, code) for code in one.tries(count)] for f, one in choices.items()}


class _Pass:
    def __init__(self, engine: Engine, trials: Trials, n: int, noisy: bool) -> None:
        self._engine, self._trials, self._effort = engine, trials, trials.scope.effort
        self._n, self._noisy = n, noisy
        self._hiding = all(one is HIDING for one in trials.choices.values())
        self._thrifty = not (self._hiding or noisy)
        """Whether leads wait for a full wave, since shortening their moves takes model calls."""
        self._moves: dict[int, list[Move]] = {}
        """Each feature's few most promising moves, best first."""
        self._gains: dict[Move, float] = {}
        self._swept = 1
        """Every combination of `_moves` up to this size has been tried."""

    def run(self) -> Steps[None]:
        trials, effort = self._trials, self._effort
        yield from self._singles(effort.singles)
        if not (self._hiding and 2 ** len(trials.choices) <= 2 * effort.breadth):
            yield from self._grow()
        self._thrifty = False
        yield from self._shrink()
        if self._short and not self._hiding:
            yield from self._singles(int(_THOROUGH * effort.singles))
        # With no gains to follow, only a sweep can find what should replace an unusual result.
        flat = not any(self._gains[move] for one in self._open() for move in self._moves[one])
        if self._short or self._hiding or (flat and any(map(trials.scope.oddity, trials.results))):
            yield from self._sweep(self._n, effort.sweep)
        if self._short and not (self._hiding and self._swept >= len(self._open())):
            yield from self._chains(self._gains)
            yield from self._consult()
        yield from self._sweep(1, effort.proof)

    @property
    def _short(self) -> bool:
        return len(self._trials.results) < self._n

    def _size_to_beat(self, n: int) -> float:
        trials = self._trials
        sizes = sorted([*map(trials.size, trials.results), *map(self._size, trials.promised)])
        return sizes[n - 1] if len(sizes) >= n else math.inf

    def _size(self, lead: Change) -> float:
        """Only the moves that cannot be shortened show how realistic a lead will be."""
        trials = self._trials
        fixed = tuple(move for move in lead if not trials.choices[move[0]].ladders)
        return len(lead) - len(fixed) + trials.size(fixed)

    def _open(self) -> list[int]:
        """The features that are not already a result on their own."""
        return [feature for feature in self._moves if self._trials.is_new(frozenset([feature]))]

    def _try(self, changes: Sequence[Change], *, roomy: bool = False) -> Steps[None]:
        """Ask about these, and shrink the best leads: the ones that reach or pass the goal.

        `roomy` changes may shrink a great deal, so their size does not rule them out.
        """
        trials = self._trials
        valid = list(itertools.compress(changes, trials.scope.valid(changes)))
        # A move that is not valid alone may be with another, so its effect must be known.
        yield Request([*valid, *(change for change in changes if len(change) == 1)])
        leads = [change for change in valid if trials.met(change) or trials.overshoots(change)]
        leads.sort(key=self._worth)
        fruitless = 0
        while fruitless < _FRUITLESS_WAVES:
            for lead in leads:
                waiting = len(trials.promised)
                if waiting >= _WAVE:
                    break
                if trials.is_new(features(lead)) and (
                    self._size(lead) < self._size_to_beat(self._n) or (roomy and not waiting)
                ):
                    trials.promise(lead)
            wave = trials.promised
            sure = not any(map(trials.overshoots, wave))
            room = len(wave) < min(_WAVE, self._n - len(trials.results))
            if not wave or (self._thrifty and sure and room):
                break
            before = trials.results[: self._n]
            yield from self._shrink()
            fruitless += trials.results[: self._n] == before or (roomy and not self._short)
            # A move that leaps over a narrow range is no better for leaping further.
            spent = set() if self._noisy else set(map(features, wave))
            leads = [lead for lead in leads if lead not in wave and features(lead) not in spent]

    def _shrink(self) -> Steps[None]:
        trials, parts = self._trials, self._effort.subsets
        searches = [shrink(trials, lead, parts, self._noisy) for lead in trials.promised]
        trials.accept((yield from together(searches)))

    def _worth(self, lead: Change) -> tuple[bool, float, float, float]:
        """Leads in the order of what they will be worth once their moves are shortened."""
        trials = self._trials
        size, cost, clarity, _ = trials.rank(lead)
        gap, past = -trials.verdicts[()].progress, trials.verdicts[lead].progress
        if size > 1 and gap > 0 and any(trials.choices[feature].ladders for feature, _ in lead):
            cost *= gap / (gap + max(past, 0))
        # With noise, the leads that only just work are mostly luck.
        first, second = (clarity, cost) if self._noisy else (cost, clarity)
        return trials.overshoots(lead), self._size(lead), first, second

    def _singles(self, rows: int) -> Steps[None]:
        """Change each feature alone, to about this many values in all."""
        trials = self._trials
        tried = _alone(trials.choices, rows)
        yield from self._try([(move,) for moves in tried.values() for move in moves])
        start = trials.verdicts[()].progress
        for feature, moves in tried.items():
            valid = set(itertools.compress(moves, trials.scope.valid([(move,) for move in moves])))
            moves.sort(key=lambda move: (move not in valid, -trials.nearness((move,))))
            # What does nothing alone may act with another move, and then most likely at an end.
            ends = [(feature, int(ladder.codes[-1])) for ladder in trials.choices[feature].ladders]
            self._moves[feature] = list(dict.fromkeys([*moves[: 1 if ends else 3], *ends]))
            for move in self._moves[feature]:
                self._gains[move] = trials.verdicts[(move,)].progress - start

    def _grow(self) -> Steps[None]:
        """A beam search, which expects each further move to add what it did alone."""
        trials, effort = self._trials, self._effort
        beam: dict[Change, float] = {(m,): trials.verdicts[(m,)].progress for m in self._gains}
        size = 1
        while size < effort.depth and size + 1 < self._size_to_beat(self._n):
            moves = [move for feature in self._open() for move in self._moves[feature]]
            moves = sorted(moves, key=lambda move: -self._gains[move])[:_MOST_MOVES]
            if not any(self._gains[move] for move in moves):
                return
            changes: list[Change] = []
            for _ in range(effort.stride):
                beam, size = self._extended(beam, moves), size + 1
                changes += beam
            yield from self._try(changes)
            beam = {change: trials.verdicts[change].progress for change in beam}

    def _extended(self, beam: Mapping[Change, float], moves: Sequence[Move]) -> dict[Change, float]:
        """The likeliest changes with one move more, and the progress expected of each."""
        trials, breadth = self._trials, self._effort.breadth
        parents = [change for change in beam if trials.is_new(features(change))]
        expected = np.add.outer([beam[p] for p in parents], [self._gains[m] for m in moves]).ravel()
        nearness = np.minimum(expected, trials.goal.width - expected)
        children: dict[Change, float] = {}
        seen = Counter[frozenset[int]]()
        sets = list(map(features, parents))
        places = np.argsort(-nearness, kind="stable")[: 40 * breadth].tolist()
        for place in self._valid_places(places, parents, moves):
            parent, move = place // len(moves), moves[place % len(moves)]
            changed = sets[parent] | {move[0]}
            # Variants of the best few features must not crowd out all the others.
            if move[0] in sets[parent] or seen.get(changed, 0) >= 2:
                continue
            child = tuple(sorted((*parents[parent], move)))
            if child not in children and trials.is_new(changed):
                children[child] = float(expected[place])
                seen[changed] += 1
                if len(children) == breadth:
                    break
        return children

    def _valid_places(
        self, places: list[int], parents: Sequence[Change], moves: Sequence[Move]
    ) -> Iterator[int]:
        """Of places in a grid of parents by moves, those that pass the user's rule."""
        scope, size = self._trials.scope, 8 * self._effort.breadth
        if scope.limits.valid is None:
            yield from places
            return
        for start in range(0, len(places), size):
            some = places[start : start + size]
            grown = [(*parents[place // len(moves)], moves[place % len(moves)]) for place in some]
            yield from itertools.compress(some, scope.valid([tuple(sorted(one)) for one in grown]))

    def _sweep(self, n: int, rows: int) -> Steps[None]:
        """Try every change, size by size, while one could be among the best `n`."""
        trials = self._trials
        while (size := self._swept + 1) < self._size_to_beat(n):
            free = self._open()
            if size > len(free) or _count([len(self._moves[f]) for f in free], size) > rows:
                return
            changes = [
                change
                for chosen in itertools.combinations(free, size)
                if trials.is_new(frozenset(chosen))
                for change in itertools.product(*(self._moves[feature] for feature in chosen))
            ]
            yield from self._try(changes)
            self._swept = size

    def _chains(self, gains: Mapping[Move, float]) -> Steps[None]:
        """Pile up moves, the best first. Leaving out a feature of each result gives other ones."""
        trials, banned = self._trials, set[int]()
        best = [max(self._moves[feature], key=gains.__getitem__) for feature in self._open()]
        best.sort(key=lambda move: -gains[move])
        for _ in range(self._n + 1):
            chain = [move for move in best if move[0] not in banned]
            if len(chain) < 2:
                return
            lengths = np.unique(np.geomspace(2, len(chain), self._effort.breadth).round())
            piles = [tuple(sorted(chain[: int(length)])) for length in lengths]
            yield Request(piles)
            if not (pile := next(filter(trials.met, piles), None)):
                return
            end = yield from shrink(trials, pile, self._effort.subsets, self._noisy)
            trials.accept([end] if end else [])
            if len(end or pile) > self._size_to_beat(self._n):
                return
            banned.add(min(end or pile, key=lambda move: gains.get(move, math.inf))[0])

    def _consult(self) -> Steps[None]:
        """Follow the explanation, which sees moves that act only together, and its samples."""
        if self._trials.scope.may_sample:
            yield from self._follow_samples()
        if self._short and not self._hiding:
            yield from self._try(self._real_rows(), roomy=True)

    def _follow_samples(self) -> Steps[None]:
        engine, trials = self._engine, self._trials
        yield Request(samples=True)
        if self._hiding:
            question = replace(engine.planned, family="linear", num_features=None)
            pull = sum(
                sign * result_of(engine, replace(question, target=target)).explanation.weights
                for place, sign in trials.goal.signs.items()
                for target in [engine.model.targets[place]]
            )
            yield from self._chains({m: -float(np.asarray(pull)[m[0]]) for m in self._gains})
        drawn, outputs = engine.answered()
        judged = trials.goal.judge(outputs, engine.model.rule.decide(outputs))
        codes = np.zeros(drawn.shape, dtype=np.intp)
        for feature in self._open():
            codes[:, feature] = trials.choices[feature].codes[drawn[:, feature].astype(np.intp)]
        sizes = np.where(judged.met, np.count_nonzero(codes, axis=1), 0)
        chosen = codes[
            np.lexsort((-judged.progress, sizes, ~judged.met))[: 2 * self._effort.breadth]
        ]
        yield from self._try(list(filter(None, map(decode, chosen))), roomy=True)

    def _real_rows(self) -> list[Change]:
        """Reference rows, as far as the open features can take their values."""
        choices, free = self._trials.choices, self._open()
        count = len(next(iter(choices.values())).codes)
        most = min(1000, 50_000 // len(choices) + 1, max(self._effort.most // 5, 1))
        rows = np.unique(np.linspace(1, count - 1, most).astype(np.intp))
        codes = np.zeros((len(rows), max(choices) + 1), dtype=np.intp)
        for feature in free:
            codes[:, feature] = choices[feature].codes[rows]
        return list(filter(None, map(decode, codes)))


def _rungs_each(choices: Collection[Alternatives], rows: int) -> int:
    """The most values for each ladder that come to this many rows. Short ladders leave more."""
    rungs = np.array([len(ladder.codes) for one in choices for ladder in one.ladders])
    listed = np.array([len(one.listed) for one in choices])
    counts = np.arange(2, 257)[:, None]
    totals = np.minimum(rungs, counts).sum(axis=1) + np.minimum(listed, 4 * counts).sum(axis=1)
    return max(2, 1 + int(np.count_nonzero(totals <= rows)))


def _count(options: Sequence[int], size: int) -> int:
    """How many changes of up to this size there are, with so many options for each feature."""
    ways = [1] + [0] * size
    for count in options:
        for taken in range(size, 0, -1):
            ways[taken] += count * ways[taken - 1]
    return sum(ways)
