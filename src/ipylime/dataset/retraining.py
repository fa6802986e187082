"""Fitting a new model without the marked features, and comparing it fairly with the old."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from ..modalities.table import SparseTable, Table
from ..modalities.table.compressed import WithoutEntries
from ..readable import listing
from .cleaning import Cleaned, WithoutColumns, WithoutWords
from .dataset_run import DatasetRun, shuffled
from .marks import Marks
from .records import truth_of
from .scoring import Examples, score

FitFunction: TypeAlias = Callable[[Any, Any, Marks], Any]
Clean: TypeAlias = Callable[[Any], Any]

_HELD_OUT = 0.25
_FEWEST = 8
_NO_MARKS = Marks((), {}, {})
_OWN_BASELINE = "“Before” is your model; its score holds if it never saw the scored ones."
_FRESH_BASELINE = (
    "“Before” is a fresh fit to the same instances with no marks, since your own model may have "
    "seen the scored ones."
)
_NO_BASELINE = "There is no fair “before”, because a fit with no marks failed: {!r:.200}"


@dataclass(frozen=True)
class Retrained:
    model: Any
    marks: Marks
    scores: dict[str, dict[str, float]]
    notes: tuple[str, ...]


class Trainer:
    def __init__(
        self, run: DatasetRun, X: Any, train: Any, test: Any, fit: FitFunction | None
    ) -> None:
        if not (fit is None or callable(fit)):
            raise TypeError(
                f"fit is a {type(fit).__name__}, and not a function.\n"
                "Pass one that takes (X, y, marks) and returns a fitted model."
            )
        self._run, self._fit = run, fit
        instances, labels = run.instances, run.labels
        self._explored = None if labels is None else Examples(instances, X, labels)
        self._train = None if train is None else Examples.of("train", train, instances)
        self._test = None if test is None else Examples.of("test", test, instances)
        self._raw = self._train or Examples(instances, X, [None] * len(instances))
        self._controls: dict[int, dict[str, float]] = {}
        """By the size of the split set, which shrinks as bad instances come to light."""

    def obstacle(self, marks: Marks) -> str | None:
        """Why these marks cannot be acted on, and what to do about it."""
        instances = self._run.instances
        if not (self._train or self._explored):
            return "Retraining needs labels.\nPass y, or train=(X_train, y_train)."
        if not (marks.ignored or marks.expected):
            return "Nothing is marked yet.\nMark a feature as one that should not matter."
        if self._fit:
            return None
        own = "Pass fit=, a function from (X, y, marks) to a new model."
        if instances.modality not in ("text", "table"):
            return f"Only words and columns can be taken out of the data.\n{own}"
        if not hasattr(_estimator(instances.model), "get_params"):
            return f"This model is not a scikit-learn estimator, so it cannot be cloned.\n{own}"
        if not marks.ignored:
            return f"A clone cannot learn from what you expect, only from what is removed.\n{own}"
        return None

    def retrain(self, marks: Marks) -> Retrained:
        if obstacle := self.obstacle(marks):
            raise ValueError(obstacle)
        run = self._run
        train, test, split = self._divided()
        model, notes = self._fitted(train, marks)
        own, after = score(run.instances.model, test), score(model, test)
        scores, fair = {"before": own, "after": after}, _OWN_BASELINE
        if split:
            # The user's model may have been trained on these very instances, and would then look
            # better than any honest rival.
            size = len(train.y) + len(test.y)
            try:
                control = self._controls.get(size)
                control = control or score(self._fitted(train, _NO_MARKS)[0], test)
            except Exception as error:
                scores, fair = {"after": after, "yours": own}, _NO_BASELINE.format(error)
            else:
                self._controls[size], fair = control, _FRESH_BASELINE
                scores = {"before": control, "after": after, "yours": own}
        seen = set(train.fingerprints())
        if (repeats := sum(one in seen for one in test.fingerprints())) > 0.02 * len(test.y):
            notes.append(f"Training holds {repeats:,} of the scored instances, so scores run high.")
        sizes = f"Trained on {len(train.y):,} instances and scored on {len(test.y):,} others."
        return Retrained(model, marks, scores, (f"{sizes} {fair}", *notes))

    def cleaned(self, ignored: tuple[str, ...]) -> Any:
        X, clean = self._raw.take(range(len(self._raw.y))), self._cleaner(ignored)
        return clean(X) if clean else X

    def _cleaner(
        self, ignored: tuple[str, ...]
    ) -> WithoutColumns | WithoutEntries | WithoutWords | None:
        instances, sample = self._run.instances, self._run.sample
        if sample and isinstance(sample.modality, SparseTable):
            return sample.modality.without(ignored)
        if sample and isinstance(sample.modality, Table):
            return WithoutColumns.of(sample.modality, ignored)
        if instances.modality == "text":
            return WithoutWords(frozenset(ignored), instances.options.get("features"))
        return None

    def _divided(self) -> tuple[Examples, Examples, bool]:
        """What to train on, what to score on, and whether those were split from one set."""
        given = self._train or self._explored
        assert given
        train, test = self._labelled(given), self._test or (self._train and self._explored)
        if test:
            return train, self._labelled(test), False
        if len(train.y) < _FEWEST:
            raise ValueError(
                f"{len(train.y)} labelled instances are too few to train and to score on.\n"
                "Pass train=(X_train, y_train)."
            )
        order = shuffled(len(train.y), train.y, self._run.instances.options.get("seed", 0))
        cut = round(_HELD_OUT * len(order))
        return train.part(sorted(order[cut:])), train.part(sorted(order[:cut])), True

    def _labelled(self, examples: Examples) -> Examples:
        """Without the instances that have no label, or that the model is known to fail on."""
        run = self._run
        assert run.sample
        model, bad = run.sample.model, run.errors if examples is self._explored else {}
        rows = [i for i, y in enumerate(examples.y) if truth_of(model, y) is not None]
        if examples.instances.modality == "text":
            rows = [row for row in rows if isinstance(examples.instances.instance(row), str)]
        return examples.part([row for row in rows if row not in bad])

    def _fitted(self, train: Examples, marks: Marks) -> tuple[Any, list[str]]:
        """The new model, and any notes on how it was fitted."""
        X, dropped = train.take(range(len(train.y))), self._cleaner(marks.ignored)
        if dropped is None:
            return self._learn(X, train.y, marks), []
        if isinstance(dropped, WithoutWords):
            absent = dropped.absent(X)
            notes = [f"No training text has {listing(absent)} as a word."] if absent else []
            return self._behind(dropped, X, train.y, marks), notes
        if isinstance(dropped, WithoutEntries):
            return self._behind(dropped, X, train.y, marks), []
        held = replace(dropped, drop=False)
        # A clone may pick columns by name or place, so it keeps them, emptied of information. Some
        # estimators refuse a constant column, and some fit functions need every column.
        first, second = (dropped, held) if self._fit else (held, dropped)
        try:
            return self._behind(first, X, train.y, marks), []
        except Exception as error:
            if not marks.ignored:
                raise
            try:
                model = self._behind(second, X, train.y, marks)
            except Exception:
                raise error from None
        note = "fit failed without the marked columns, so it was given them with one value each."
        return model, [note] if self._fit else []

    def _learn(self, X: Any, y: list[Any], marks: Marks) -> Any:
        if self._fit is None:
            from sklearn.base import clone

            return clone(_estimator(self._run.instances.model)).fit(X, np.array(y))
        if (model := self._fit(X, np.array(y), marks)) is None:
            raise TypeError("fit returned None.\nReturn the fitted model from it.")
        if _estimator(model) is _estimator(self._run.instances.model):
            raise ValueError(
                "fit returned the model that is being explored, so there is nothing to compare.\n"
                "Fit a new one, such as sklearn.base.clone(model)."
            )
        return model

    def _behind(self, clean: Clean, X: Any, y: list[Any], marks: Marks) -> Any:
        """A new model that takes the same raw inputs as the old, and cleans them itself."""
        from sklearn.base import BaseEstimator
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import FunctionTransformer

        run, model = self._run, self._learn(clean(X), y, marks)
        assert run.sample
        if not isinstance(model, BaseEstimator):
            names = run.instances.options.get("class_names")
            return Cleaned(clean, model, run.sample.modality.layout, names)
        step = FunctionTransformer(clean)
        if isinstance(clean, WithoutColumns):
            # The pipeline then reports the columns that it reads, as the old model does.
            step.fit(WithoutColumns(clean.keys, {}, drop=True)(X))
        return Pipeline([("clean", step), ("model", model)])


def _estimator(model: Any) -> Any:
    """The estimator itself, where the model is one of its methods."""
    return getattr(model, "__self__", model)
