"""All that one Explore has worked out and been told, and its commands. It needs no notebook."""

import time
import warnings
from collections.abc import Callable, Hashable
from dataclasses import asdict, replace
from typing import Any

from ...core.settings import count
from ...dataset.dataset_run import DatasetRun
from ...dataset.dependence import Dependence
from ...dataset.marks import Marks, class_name, collect, expectation, feature_name
from ...dataset.retraining import Retrained, Trainer
from ...errors import ModelError
from ...export.payloads import sendable
from ..base import Payload, Screen, command
from . import filters, payloads, static_output
from .browsing import Browsing
from .listing import Listing
from .plotting import Plotting

# This many failures before any success mean that the model or the options are at fault.
_HOPELESS = 20
# Seconds of work before the first display or a progress bar, in each step, and between drawings.
_FIRST, _STEP, _REDRAW_EVERY = 1.0, 0.1, 0.6


class Exploration(Screen):
    def __init__(
        self, run: DatasetRun, trainer: Trainer, detailed: Callable[..., Any], marks: Marks | None
    ) -> None:
        """`detailed` is given the arguments of `Explain` for an instance that is opened."""
        super().__init__()
        self.run, self.trainer, self._detailed = run, trainer, detailed
        self.listing, self.view = Listing(run), Browsing(plots=run.instances.kind.reads_data)
        self._plotting = Plotting(run)
        self.ignored: list[str] = []
        self.expected: dict[str, Hashable] = {}
        self.dependence = Dependence(run, ())
        self.retrained: Retrained | None = None
        self._opened: int | None = None
        self._detail: Any = None
        self._outage: ModelError | None = None
        self._only_checking = False
        """Whether the run is stopped, but for checking a mark that was made since."""
        self._redraw_at, self._drawn_enough = 0.0, False
        deadline = time.perf_counter() + _FIRST
        while self.pending and (not run.sample or time.perf_counter() < deadline):
            self.work()
            if not run.records and len(run.errors) >= min(_HOPELESS, len(run.instances)):
                raise next(iter(run.errors.values()))
        if marks:
            self._set_ignored(marks.ignored)
            self._set_expected(marks.expected)
        self._drawn_enough = False

    def settings(self) -> dict[str, Any]:
        marks = {"ignored": self.ignored, "expected": self.expected}
        return marks | {"opened": self._opened, "detail": self._detail}

    def assign(self, name: str, value: Any) -> None:
        {"ignored": self._set_ignored, "expected": self._set_expected, "opened": self.open}[name](
            value
        )

    def _set_ignored(self, given: Any) -> None:
        names = [given] if isinstance(given, str) else () if given is None else given
        ignored = list(dict.fromkeys(feature_name(self.run, name) for name in names))
        # `widget.ignored += names` has already changed the list itself.
        if ignored != self.ignored or set(ignored) != self.dependence.ignored:
            self.dependence, self.ignored = Dependence(self.run, ignored), ignored
            self.view = replace(self.view, dependent=self.view.dependent and bool(ignored))
            if self.stopped:
                self.stopped, self._only_checking = not self.dependence.unchecked, True

    def _set_expected(self, given: Any) -> None:
        self.expected = dict(expectation(self.run, *pair) for pair in dict(given or {}).items())
        if self.view.disagreeing not in self.expected:
            self.view = replace(self.view, disagreeing=None)

    @property
    def marks(self) -> Marks:
        """A concept's regions are known only once every instance is explained."""
        if self.run.instances.dataset.has_concepts and (self.ignored or self.expected):
            self.finish()
        return collect(self.run, self.ignored, self.expected)

    @property
    def expectations(self) -> dict[str, str]:
        """The expected classes under the names that are shown."""
        return {name: class_name(self.run, target) for name, target in self.expected.items()}

    @command
    def browse(self, changes: dict[str, Any]) -> None:
        view = self.view.changed(changes)
        # Another view may have taken the mark away since this one drew its link.
        if view.disagreeing in (None, *self.expected) and (self.ignored or not view.dependent):
            self.view = view

    @command
    def ignore(self, mark: dict[str, Any]) -> None:
        others = [name for name in self.ignored if name != mark["name"]]
        self._set_ignored([*others, mark["name"]] if mark["on"] else others)

    @command
    def expect(self, mark: dict[str, Any]) -> None:
        name, target = mark["name"], mark["target"]
        others = {other: value for other, value in self.expected.items() if other != name}
        self._set_expected(others if target is None else others | {name: target})

    @command
    def open(self, index: Any = None) -> None:
        if index is not None and (index := count("opened", index, 0)) >= len(self.run.instances):
            raise ValueError(
                f"There is no instance {index}.\nUse 0 to {len(self.run.instances) - 1}, or None."
            )
        if index != self._opened:
            self._show(index)

    def _show(self, index: int | None) -> None:
        instances, detail = self.run.instances, None
        model, dataset = instances.model, instances.dataset
        if index is not None:
            models = {"before": model, "after": self.retrained.model} if self.retrained else model
            saved = self.run.saved.get(index)
            options = instances.options | ({"target": saved.target} if saved else {})
            detail = self._detailed(models, dataset[index], dataset.data, **options)
        self._opened, self._detail = index, detail

    @command
    def retrain(self) -> Any:
        self.retrained = self.trainer.retrain(self.marks)
        # The old and new models are likeliest to differ where the marks mattered most.
        effects, picks = self.dependence.effects, self.listing.picks()[0]
        telling = max(sorted(effects), key=effects.__getitem__, default=next(iter(picks), None))
        self._show(telling if self._opened is None else self._opened)
        return self.retrained.model

    @command
    def retry(self) -> None:
        """Explain the instances that failed once more."""
        self.run.retry()
        self.browse({"subset": "all"})
        self.resume()

    def resume(self) -> None:
        super().resume()
        self._outage, self._only_checking = None, False

    @property
    def pending(self) -> bool:
        return not self._outage and (self.run.pending or bool(self.dependence.unchecked))

    @property
    def failures(self) -> list[BaseException]:
        return [self._outage] if self._outage else []

    def work(self) -> None:
        if self.stopped or not self.pending:
            return
        dependence = self.dependence
        try:
            if not self._only_checking:
                # Someone who has just made a mark is waiting for its count.
                self.run.advance(_STEP / 4 if len(dependence.unchecked) > 20 else _STEP)
                dependence.catch_up()
            dependence.advance(_STEP)
        except ModelError as outage:
            self._outage = outage
        self.stopped = self._only_checking and not dependence.unchecked
        self._drawn_enough = time.perf_counter() < self._redraw_at

    def finish(self) -> None:
        """Do all that is left, with a progress bar if that takes more than a moment."""
        run, quiet_until = self.run, time.perf_counter() + _FIRST
        self.resume()
        self.dependence.catch_up()
        while self.pending and time.perf_counter() < quiet_until:
            self.work()
        if self.pending:
            from tqdm.auto import tqdm

            total = len(run.instances)
            with tqdm(desc="Explaining", total=total, initial=run.done, leave=False) as bar:
                while self.pending:
                    self.work()
                    bar.update(run.done - bar.n)
        if self._outage:
            # An error would put the finished work out of reach for as long as the model is down.
            progress = f"{len(run.records):,} of {len(run.instances):,} instances are explained"
            warnings.warn(f"The results are unfinished: {progress}. {self._outage}", stacklevel=4)

    @property
    def errors(self) -> dict[int, Exception]:
        """An outage stands for the error of each instance that it holds up."""
        run = self.run
        missing = (index for index in range(len(run.instances)) if index not in run.records)
        return {i: error for i in missing if (error := run.errors.get(i, self._outage)) is not None}

    def progress(self) -> Payload:
        run, total = self.run, len(self.run.instances)
        return {
            "explained": len(run.records),
            "failed": len(run.errors),
            "total": total,
            "seconds": round(run.seconds_left, 1),
            "explaining": run.pending and not self._only_checking,
            "opened": self._opened,
        }

    def payloads(self) -> dict[str, Any]:
        enough, self._drawn_enough = self._drawn_enough, False
        if enough and self.pending and not self.stopped:
            return {}
        run, view, expected, started = self.run, self.view, self.expectations, time.perf_counter()
        self.dependence.catch_up()
        selected = run.summary.finding(view.feature, view.scope) if view.feature else None
        narrowing = [
            *filters.chosen(run, view, selected, self.dependence, expected),
            *self._plotting.filters(view),
            *self.listing.searched(view.search)[0],
        ]
        passing = self.listing.passing(narrowing) if narrowing else None
        marks = Marks(tuple(self.ignored), self.expected, {})
        feedback = payloads.marks(run, self.listing, self.ignored, expected, self.dependence) | {
            "obstacle": self.trainer.obstacle(marks),
            "comparison": self.retrained and payloads.comparison(self.retrained, marks),
        }
        drawn = {
            "_view": asdict(view),
            "_headline": payloads.headline(run),
            "_features": payloads.features(run, self.listing, view, selected),
            "_instances": self.listing.page(view, selected, narrowing),
            "_feedback": feedback,
            "_plots": self._plotting.payload(view, selected, passing),
        }
        # Drawing must not crowd out the explaining.
        self._redraw_at = started + max(_REDRAW_EVERY, 12 * (time.perf_counter() - started))
        return {name: sendable(payload) for name, payload in drawn.items()}

    def static(self) -> dict[str, str]:
        return static_output.forms(self.run, self.listing.picks()[0], self.ignored, self.retrained)
