"""Work that is done while the user is idle, in steps short enough not to delay a click."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from ..core.engine import Engine, Result
from ..core.settings import NumFeatures
from ..counterfactuals import Search, Suggestion
from ..samples import Floats
from ..surrogates import clearly_better, most_faithful, one_core
from .payloads import Payload, complaint, sendable

_SURVEY_STEP, _SEARCH_STEP = 0.008, 0.02
_SUGGESTIONS = 3
_MOST_CURVES = 30
_CURVE_ROWS = 25


@dataclass(frozen=True)
class Wish:
    """Everything that the work depends on."""

    engine: Engine
    result: Result
    budget: NumFeatures
    hidden: list[str]
    values: dict[Any, Any]
    keep: list[str]
    goal: tuple[float | None, float | None] | None
    """For regression, the range that the user asked for."""
    may_call: bool
    """Whether the model may be asked, which it may not after Stop or a failure."""


class Survey:
    """How well each family fits."""

    def __init__(self, wish: Wish) -> None:
        self._surrogates, self._budget = wish.result.surrogates, wish.budget
        self._fidelities: dict[str, float] | None = None

    @staticmethod
    def key(wish: Wish) -> Hashable:
        return wish.result.surrogates, wish.budget

    def busy(self, wish: Wish) -> bool:
        return self._fidelities is None

    @one_core()
    def step(self) -> None:
        self._fidelities = self._surrogates.survey(self._budget, _SURVEY_STEP)

    def payload(self, wish: Wish) -> Payload:
        if not (found := self._fidelities):
            return {"fidelities": None, "better": None}
        return {
            "fidelities": found | {"auto": found[most_faithful(found)]},
            "better": clearly_better(found, wish.result.fit.family),
        }


class Profiles:
    """The model's output along each of a table's sliders, the weightiest columns first."""

    def __init__(self, wish: Wish) -> None:
        self._wish, self._found = wish, dict[int, tuple[Floats, Floats]]()
        sliders, sizes = wish.engine.modality.sliders, abs(wish.result.explanation.weights)
        ranked = sorted(sliders, key=lambda control: -sizes[sliders[control]])
        self._waiting = ranked[:_MOST_CURVES]

    @staticmethod
    def key(wish: Wish) -> Hashable:
        return wish.engine, tuple(wish.hidden), repr(wish.values)

    def busy(self, wish: Wish) -> bool:
        return wish.may_call and bool(self._waiting)

    def step(self) -> None:
        wish = self._wish
        count = max(1, wish.engine.batch_size(_SEARCH_STEP) // _CURVE_ROWS)
        now, self._waiting = self._waiting[:count], self._waiting[count:]
        try:
            probes = wish.engine.modality.probes(wish.values, wish.hidden, now)
            curves = probes.curves(wish.engine.ask(probes.codes, probes.modality))
            self._found |= {i: (probes.positions[i], curve) for i, curve in curves.items()}
        except (RuntimeError, ValueError):
            # A curve is a hint. The user meets the model's error if they move the slider there.
            self._waiting = []

    def payload(self, wish: Wish) -> Payload:
        target = wish.result.target
        return {
            "profiles": {
                str(field): [positions.tolist(), outputs[:, target].tolist()]
                for field, (positions, outputs) in self._found.items()
                if target < outputs.shape[1]
            }
        }


class Suggestions:
    """The smallest changes that alter the prediction."""

    def __init__(self, wish: Wish) -> None:
        self.search: Search | None = None
        self.error: Exception | None = None
        self._done = False
        try:
            self.search = Search(wish.engine, _SUGGESTIONS, wish.keep, self._aim(wish))
        except ValueError as error:
            # Regression has nothing to look for until the user gives a range.
            self._done, self.error = True, error if self._aim(wish) is not None else None

    @staticmethod
    def _aim(wish: Wish) -> Any:
        """The class on screen, if the model predicts another and there is more than one other."""
        model, target = wish.engine.model, wish.result.target
        if not model.kind.decides:
            return wish.goal
        elsewhere = len(model.targets) > 2 and target != wish.engine.predicted()
        return model.targets[target] if elsewhere else None

    @classmethod
    def key(cls, wish: Wish) -> Hashable:
        return wish.engine, tuple(wish.keep), cls._aim(wish)

    def busy(self, wish: Wish) -> bool:
        return wish.may_call and not self._done

    def step(self) -> None:
        assert self.search
        try:
            self._done = self.search.advance(_SEARCH_STEP)
        except Exception as error:
            self._done, self.error = True, error

    @property
    def offered(self) -> list[Suggestion]:
        """The results, or else the nearest miss."""
        if not self.search:
            return []
        return self.search.found or ([self.search.miss] if self._done and self.search.miss else [])

    def payload(self, wish: Wish) -> Payload:
        search = self.search
        if self.error or not search:
            state = "failed" if self.error else "unasked"
        elif not self._done:
            state = "searching" if wish.may_call else "stopped"
        else:
            state = "found" if search.found else "already" if search.already else "missed"
        offered = [
            {
                "name": one.name,
                "output": one.counterfactual.prediction,
                "tied": one.tied,
                "edits": [e._asdict() for e in one.edits],
            }
            for one in self.offered
        ]
        error = complaint(self.error) if self.error else None
        return {"search": sendable({"state": state, "offered": offered, "error": error})}


_Task = Profiles | Suggestions | Survey


class Asides:
    """Each task is begun again only when what it depends on has changed."""

    def __init__(self) -> None:
        self._tasks: dict[type[_Task], tuple[Hashable, _Task]] = {}
        self._wish: Wish | None = None
        self._turn = 0

    def update(self, wish: Wish) -> None:
        self._wish = wish
        for kind in (Profiles, Suggestions, Survey):
            key = kind.key(wish)
            if kind not in self._tasks or self._tasks[kind][0] != key:
                self._tasks[kind] = key, kind(wish)

    def retry(self) -> None:
        if self._tasks and self.suggestions.error:
            self._tasks[Suggestions] = None, self.suggestions

    @property
    def suggestions(self) -> Suggestions:
        task = self._tasks[Suggestions][1]
        assert isinstance(task, Suggestions)
        return task

    def _busy(self) -> list[_Task]:
        return [task for _, task in self._tasks.values() if self._wish and task.busy(self._wish)]

    def step(self, turn: int) -> None:
        """Two views that ask for the same turn get it once."""
        if turn == self._turn and (busy := self._busy()):
            self._turn += 1
            # The curves come first. The other two take turns, since a search can be long.
            busy[0 if isinstance(busy[0], Profiles) else turn % len(busy)].step()

    def payload(self) -> Payload:
        assert self._wish
        payload: Payload = {"turn": self._turn, "busy": bool(self._busy())}
        for _, task in self._tasks.values():
            payload |= task.payload(self._wish)
        return payload
