"""The Explore widget: its public traits and results, and how they reach the screen."""

import threading
import time
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import traitlets
from ipywidgets import VBox

from ...core.settings import NumFeatures, NumSamples, count
from ...dataset.dataset_run import DatasetRun
from ...dataset.instances import Instances
from ...dataset.marks import Marks, class_name, expectation, feature_name
from ...dataset.retraining import FitFunction, Trainer
from ...dataset.scoring import Examples
from ...dataset.summary import Finding
from ...explanation import Explanation
from ..explain import Explain
from . import static_output
from .exploration import Exploration
from .overview import COMMANDS, Overview

# Seconds of work before the first display, and in each step.
_FIRST, _STEP = 1.0, 0.1
_OWN = ("self", "__class__", "model", "X", "y", "data", "train", "test", "fit")


class _Checked(traitlets.Any):
    """A trait of any type. Unlike its base, it sends None to the validator too."""

    allow_none = False


class Explore(VBox):  # type: ignore[misc]
    """What a model relies on across a data set, with a way to correct it. Display it in a notebook.

    The parameters that are not listed here are those of `Explainer`.

    Parameters
    ----------
    X
        The instances: texts, a table, images or signals.
    y
        Their true labels or values, for finding mistakes and for retraining.
    data
        Reference rows for a table. By default, those of `train`, or else `X` itself.
    train, test
        ``(X, y)`` pairs to retrain on, and to score on. Given one, the explored `X` and `y` serve
        as the other. Given neither, a quarter of `X` is held out.
    fit
        A function ``fit(X, y, marks)`` that returns a new fitted model. `X` comes without the
        ignored words or columns. By default, a clone of a scikit-learn model is fitted.

    Attributes
    ----------
    ignored : list of str
        The words, columns or concepts that should not matter.
    expected : dict
        The class that each word, column, condition or concept should count for.
    opened : int or None
        The position in `X` of the instance that is shown in full.

    Notes
    -----
    Those three are traits: they follow the screen, and the screen follows them.

    Examples
    --------
    >>> def model(texts):
    ...     return [[0.1, 0.9] if "good" in text else [0.8, 0.2] for text in texts]
    >>> widget = Explore(model, ["good film", "so good", "dull"], class_names=["no", "yes"])
    >>> [(one.name, one.target, len(one.weights)) for one in widget.summary()]
    [('good', 'yes', 2)]
    >>> widget.ignored = ["good"]
    >>> widget.dependent
    [0, 1]
    """

    ignored = _Checked()
    expected = _Checked()
    opened = _Checked()

    # In ipywidgets 7 this would take precedence over the mime bundle.
    _ipython_display_ = None

    def __init__(
        self,
        model: Any,
        X: Any,
        y: Any = None,
        *,
        data: Any = None,
        train: tuple[Any, Any] | None = None,
        test: tuple[Any, Any] | None = None,
        fit: FitFunction | None = None,
        target: Hashable | None = None,
        class_names: Sequence[Hashable] | None = None,
        threshold: float | None = None,
        num_features: NumFeatures = 10,
        num_samples: NumSamples = "auto",
        kernel_width: float = 0.25,
        features: Any = None,
        fill: Any = None,
        modality: Any = None,
        feature_names: Sequence[str] | None = None,
        sample_rate: float | None = None,
        batch_size: int | None = None,
        seed: int = 0,
    ) -> None:
        options = {name: value for name, value in locals().items() if name not in _OWN}
        if isinstance(model, Mapping):
            raise TypeError("Explore takes one model.\nTo compare several, use Explain(models, x).")
        instances = Instances(model, X, data, **options)
        if instances.modality == "table" and data is None and train is not None:
            instances = Instances(model, X, Examples.of("train", train, instances).X, **options)
        run = DatasetRun(instances, y, count("seed", seed, 0))
        self._exploration: Exploration = Exploration(run, Trainer(run, X, train, test, fit))
        self._exploration.begin(_FIRST)
        self._lock, self._held, self._tick, self._acknowledged = threading.RLock(), 1, 0, ""
        self._overview = Overview(**self._exploration.screen(), _status=self._status())
        self._overview.on_msg(self._receive)
        self._detail: Explain | None = None
        super().__init__([self._overview])
        self.ignored, self.expected = [], {}
        self._held = 0

    @property
    def explanations(self) -> list[Explanation | None]:
        """One for each instance, or None where it failed. Reading a result finishes the work."""
        run = self._finished()
        found = map(run.records.get, range(len(run.instances)))
        return [record.explanation if record else None for record in found]

    @property
    def errors(self) -> dict[int, Exception]:
        """Why each instance that failed did so, by position in `X`."""
        return dict(sorted(self._finished().errors.items()))

    @property
    def picked(self) -> list[int]:
        """The positions in `X` of the representative instances, the most informative first."""
        self._finished()
        return list(self._exploration.listing.picks()[0])

    def summary(self, target: Hashable | None = None) -> list[Finding]:
        """The features that matter overall, or that count for one class, the heaviest first.

        Each has a `name`, `label`, `target`, `importance`, `weights` by instance, and `mixed`.
        """
        run = self._finished()
        return run.summary.leading(None if target is None else class_name(run, target), None)

    @property
    def dependent(self) -> list[int]:
        """The instances whose prediction the real model changes when `ignored` is hidden."""
        self._finished()
        return sorted(index for index, size in self._exploration.dependence.effects.items() if size)

    @property
    def disagreements(self) -> dict[str, list[int]]:
        """For each of `expected`, the instances where it clearly counts against that class."""
        disagreeing = self._finished().summary.disagreeing
        return {name: disagreeing(name, to) for name, to in self._exploration.expectations.items()}

    @property
    def marks(self) -> Marks:
        """All the feedback, as `fit` receives it: `ignored`, `expected` and `regions`."""
        if self._exploration.marks.regions:
            self._finished()
        return self._exploration.marks

    @property
    def cleaned(self) -> Any:
        """A copy of the training data, or else of `X`, without the ignored words or columns."""
        return self._exploration.trainer.cleaned(self._exploration.ignored)

    def retrain(self) -> Any:
        """Fit a new model that heeds the marks, score it beside the old one, and return it."""
        with self._holding():
            exploration = self._exploration
            exploration.retrained = exploration.trainer.retrain(self.marks)
            if self.opened is not None:
                self._show(self.opened)
            elif exploration.run.records:
                self.opened = exploration.telling()
            return exploration.retrained.model

    @property
    def retrained(self) -> Any:
        """The latest new model, or None. It takes the same raw inputs as the old one."""
        return self._exploration.retrained.model if self._exploration.retrained else None

    @property
    def scores(self) -> dict[str, dict[str, float]] | None:
        """The held-out scores from the latest retraining, under "before" and "after"."""
        return self._exploration.retrained.scores if self._exploration.retrained else None

    @property
    def detail(self) -> Explain | None:
        """The `Explain` widget of the opened instance."""
        return self._detail

    @traitlets.validate("ignored", "expected", "opened")
    def _check(self, proposal: Any) -> Any:
        """Refuse a bad value before anything has changed, and put a good one in its usual form."""
        name, value, run = proposal["trait"].name, proposal["value"], self._exploration.run
        with self._lock:
            if name == "ignored":
                names = [value] if isinstance(value, str) else () if value is None else value
                return list(dict.fromkeys(feature_name(run, one) for one in names))
            if name == "expected":
                return dict(expectation(run, *pair) for pair in dict(value or {}).items())
            if value is not None and count(name, value, 0) >= len(run.instances):
                raise ValueError(
                    f"There is no instance {value}.\nUse 0 to {len(run.instances) - 1}, or None."
                )
            if (value := None if value is None else int(value)) != self.opened:
                self._show(value)
            return value

    @traitlets.observe("ignored", "expected", "opened")
    def _changed(self, _change: Any) -> None:
        with self._holding():
            self._exploration.mark(self.ignored or (), self.expected or {})

    def _show(self, index: int | None) -> None:
        instances, retrained = self._exploration.run.instances, self._exploration.retrained
        model = (
            {"before": instances.model, "after": self.retrained} if retrained else instances.model
        )
        old, new = self._detail, None
        if index is not None:
            new = Explain(model, instances.instance(index), instances.data, **instances.options)
        self._detail, self.children = new, [self._overview, *filter(None, [new])]
        if old:
            old.close()

    def _finished(self) -> DatasetRun:
        """Do all that is left, with a progress bar if that takes more than a moment."""
        exploration, run = self._exploration, self._exploration.run
        with self._holding():
            exploration.halt(False)
            quiet_until = time.perf_counter() + _FIRST
            while exploration.state == "running" and time.perf_counter() < quiet_until:
                exploration.step(_STEP)
            if exploration.state == "running":
                from tqdm.auto import tqdm

                total = len(run.instances)
                with tqdm(desc="Explaining", total=total, initial=run.done, leave=False) as bar:
                    while exploration.state == "running":
                        exploration.step(4 * _STEP)
                        bar.update(run.done - bar.n)
        return run

    @contextmanager
    def _holding(self) -> Iterator[None]:
        """Make several changes, and update the screen once at the end."""
        with self._lock:
            if not self._held:
                self._exploration.problem = None
            self._held += 1
            try:
                yield
            finally:
                self._held -= 1
                if not self._held:
                    self._refresh()

    def _status(self) -> dict[str, Any]:
        # The receipt travels with the state, since a message of its own could overtake it.
        own = {"tick": self._tick, "acknowledged": self._acknowledged, "opened": self.opened}
        return self._exploration.status() | own

    def _refresh(self, *, redraw: bool = True) -> None:
        try:
            drawn = self._exploration.screen() if redraw else {}
        except Exception as error:
            drawn, self._exploration.problem = {}, error
        with self._overview.hold_sync():
            for name, payload in (drawn | {"_status": self._status()}).items():
                setattr(self._overview, name, payload)

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        with self._lock:
            if "commands" in message:
                with self._holding():
                    self._acknowledged = message["receipt"]
                    for name, value in message["commands"]:
                        try:
                            COMMANDS[name](self, value)
                        except Exception as error:
                            self._exploration.problem = error
            # Steps are numbered, so that two views which ask for the same one get it once.
            elif message["step"] > self._tick:
                self._tick = message["step"]
                self._refresh(redraw=self._exploration.step(_STEP))

    def close(self) -> None:
        """Close this widget and those inside it, so that the model can be freed."""
        for child in getattr(self, "children", ()):
            child.close()
        super().close()

    def __repr__(self) -> str:
        with self._lock:
            return static_output.plain_text(self._exploration)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """Add forms that need no kernel and no script, since most hosts save no widget state."""
        with self._lock:
            bundle = {
                "text/plain": repr(self),
                "text/html": static_output.fragment(self._exploration),
            }
        view = {"version_major": 2, "version_minor": 0, "model_id": self._model_id}
        return bundle | ({"application/vnd.jupyter.widget-view+json": view} if self.comm else {})
