"""The Explore widget: its public traits and results, and how they reach the screen."""

import contextvars
import os
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import traitlets
from ipywidgets import VBox

from ...core.settings import NumFeatures, NumSamples, count
from ...dataset.adopting import adopt
from ...dataset.dataset_run import DatasetRun
from ...dataset.explanations import Explanations
from ...dataset.instances import Instances
from ...dataset.marks import Marks, class_name
from ...dataset.retraining import FitFunction, Trainer
from ...dataset.scoring import Examples
from ...dataset.summary import Finding
from ...explanation import Explanation
from ...models.found.model import finding_model
from ..base import Channel, Setting, bundle, synced
from ..explain import Explain
from .exploration import Exploration

_OWN = ("self", "__class__", "model", "X", "y", "data", "train", "test", "fit", "results")


class Overview(Channel[Exploration]):
    """The card at the top of Explore."""

    _esm = bundle("explore")
    _view, _headline, _features = synced(), synced(), synced()
    _instances, _feedback, _plots = synced(), synced(), synced()
    _beneath = synced()
    unboxed = False
    """Whether the host draws this card without the box, so that it must draw the other itself."""

    def follow(self, detail: Explain | None) -> None:
        self._enclose(detail)
        self._beneath = f"anywidget:{detail.model_id}" if detail and self.unboxed else None

    def close(self) -> None:
        # The screen is kept, since a closed Explore still takes marks and gives results.
        super(Channel, self).close()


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
    results
        What `explain_many`, `load` or `explanations` gave for this model and `X`, or the JSON file
        of it. Only the instances that it lacks are explained, and its marks are restored.

    Attributes
    ----------
    ignored : list of str
        The words, columns or concepts that should not matter.
    expected : dict
        The class that each word, column, condition or concept should count for.
    opened : int or None
        The position in `X` of the instance that is shown in full.
    detail : Explain or None
        The widget of that instance.

    Notes
    -----
    The first three are two-way traits: they follow the screen, and the screen follows them.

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

    ignored, expected, opened, detail = Setting(), Setting(), Setting(), Setting(read_only=True)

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
        results: Sequence[Explanation | None] | str | os.PathLike[str] | None = None,
        target: Hashable | None = None,
        class_names: Sequence[Hashable] | None = None,
        threshold: float | None = None,
        num_features: NumFeatures = 10,
        num_samples: NumSamples = "auto",
        kernel_width: float = 0.25,
        method: str = "lime",
        features: Any = None,
        fill: Any = None,
        modality: Any = None,
        feature_names: Sequence[str] | None = None,
        sample_rate: float | None = None,
        axes: Any = None,
        batch_size: int | None = None,
        seed: int = 0,
    ) -> None:
        options = {name: value for name, value in locals().items() if name not in _OWN}
        if isinstance(model, Mapping):
            raise TypeError("Explore takes one model.\nTo compare several, use Explain(models, x).")
        if finding_model(model, class_names, threshold):
            raise ValueError(
                "Explore compares classes across instances, and this model finds other things in "
                "each.\nUse explain_many(model, X, target=label), or Explain for one instance."
            )
        instances = Instances(model, X, data, **options)
        if instances.kind.reads_data and data is None and train is not None:
            Examples.of("train", train, instances)
            instances = Instances(model, X, train[0], **options)
        run = DatasetRun(instances, y, count("seed", seed, 0))
        trainer = Trainer(run, train, test, fit)
        marks = None if results is None else adopt(run, results)
        # marimo refuses a widget that belongs to no cell, as one made by a click would.
        in_this_cell: Callable[..., Any] = contextvars.copy_context().run
        detailed = partial(in_this_cell, Explain)
        self._screen: Exploration = Exploration(run, trainer, detailed, marks)
        self._lock = threading.RLock()
        self._overview = Overview(self._screen, self._lock, face=self)
        super().__init__([self._overview])

    def _changing(self) -> AbstractContextManager[Exploration]:
        return self._overview._changing()

    def _finished(self) -> Exploration:
        with self._changing() as screen:
            screen.finish()
            return screen

    @property
    def explanations(self) -> Explanations:
        """One for each instance, or None where it failed. Reading a result finishes the work."""
        run = self._finished().run
        found = map(run.records.get, range(len(run.instances)))
        results = Explanations(record and record.explanation for record in found)
        results.marks = self.marks
        return results

    @property
    def errors(self) -> dict[int, Exception]:
        """Why each instance that has no explanation lacks one, by position in `X`."""
        return self._finished().errors

    @property
    def picked(self) -> list[int]:
        """The positions in `X` of the representative instances, the most informative first."""
        return list(self._finished().listing.picks()[0])

    def summary(self, target: Hashable | None = None) -> list[Finding]:
        """The features that matter overall, or that count for one class, the heaviest first.

        Each has a `name`, `label`, `target`, `importance`, `weights` by instance, and `mixed`.
        """
        run = self._finished().run
        return run.summary.leading(None if target is None else class_name(run, target), None)

    @property
    def dependent(self) -> list[int]:
        """The instances whose prediction the real model changes without `ignored`."""
        return self._finished().dependence.changed

    @property
    def disagreements(self) -> dict[str, list[int]]:
        """For each of `expected`, the instances where it clearly counts against that class."""
        disagreeing = self._finished().run.summary.disagreeing
        return {name: disagreeing(name, to) for name, to in self._screen.expectations.items()}

    @property
    def marks(self) -> Marks:
        """All the feedback, as `fit` receives it: `ignored`, `expected` and `regions`."""
        with self._changing() as screen:
            return screen.marks

    @property
    def cleaned(self) -> Any:
        """A copy of the training data, or else of `X`, without the ignored words or columns."""
        return self._screen.trainer.cleaned(self._screen.ignored)

    def retrain(self) -> Any:
        """Fit a new model that heeds the marks, score it beside the old one, and return it."""
        with self._changing() as screen:
            return screen.retrain()

    @property
    def retrained(self) -> Any:
        """The latest new model, or None. It takes the same raw inputs as the old one."""
        return self._screen.retrained.model if self._screen.retrained else None

    @property
    def scores(self) -> dict[str, dict[str, float]] | None:
        """The held-out scores from the latest retraining, under "before" and "after"."""
        return self._screen.retrained.scores if self._screen.retrained else None

    @traitlets.observe("detail")
    def _swap_detail(self, change: Any) -> None:
        self.children = [self._overview, *filter(None, [change.new])]
        self._overview.follow(change.new)
        if isinstance(change.old, Explain):
            change.old.close()

    def close(self) -> None:
        """Close this widget and those inside it, so that the model can be freed."""
        for child in getattr(self, "children", ()):
            child.close()
        super().close()

    def __repr__(self) -> str:
        with self._lock:
            return self._screen.static()["text/plain"]

    def _display_(self) -> Overview:
        """For marimo, which draws anywidgets alone."""
        self._overview.unboxed = True
        self._overview.follow(self.detail)
        return self._overview

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        return self._overview._repr_mimebundle_(**kwargs) if self.comm else None
