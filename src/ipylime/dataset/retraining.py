"""Fitting a new model without the marked features, and comparing it fairly with the old."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..modalities.dataset import Cleaner
from ..readable import listing
from .cleaned import Cleaned
from .dataset_run import DatasetRun, shuffled
from .marks import Marks, feature_noun
from .records import truth_of
from .scoring import Examples, score, unanswerable

FitFunction: TypeAlias = Callable[[Any, Any, Marks], Any]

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
    def __init__(self, run: DatasetRun, train: Any, test: Any, fit: FitFunction | None) -> None:
        if not (fit is None or callable(fit)):
            raise TypeError(
                f"fit is a {type(fit).__name__}, and not a function.\n"
                "Pass one that takes (X, y, marks) and returns a fitted model."
            )
        self._run, self._fit = run, fit
        instances, labels = run.instances, run.labels
        self._explored = None if labels is None else Examples(instances, labels)
        self._train = None if train is None else Examples.of("train", train, instances)
        self._test = None if test is None else Examples.of("test", test, instances)
        self._controls: dict[int, dict[str, float]] = {}
        """By the size of the split set, which depends on what the model fails on."""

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
        if not instances.dataset.removable(marks.ignored):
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
        seen = set(train.instances.dataset.fingerprints())
        if (
            repeats := sum(one in seen for one in test.instances.dataset.fingerprints())
        ) > 0.02 * len(test.y):
            notes.append(f"Training holds {repeats:,} of the scored instances, so scores run high.")
        sizes = f"Trained on {len(train.y):,} instances and scored on {len(test.y):,} others."
        return Retrained(model, marks, scores, (f"{sizes} {fair}", *notes))

    def cleaned(self, ignored: Sequence[str]) -> Any:
        dataset = (self._train or self._run).instances.dataset
        X, cleaners = dataset.take(range(len(dataset))), self._cleaners(ignored)
        return cleaners[0](X) if cleaners else X

    def _cleaners(self, ignored: Sequence[str]) -> list[Cleaner]:
        assert self._run.sample
        return self._run.instances.dataset.cleaners(self._run.sample.modality, ignored)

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
        """Without gaps, or explored instances that the model fails on, however far the run is."""
        run, dataset = self._run, examples.instances.dataset
        assert run.sample
        rows = [i for i, y in enumerate(examples.y) if truth_of(run.sample.model, y) is not None]
        rows = [row for row in rows if not dataset.is_gap(row)]
        untried = [row for row in rows if row not in run.records and examples is self._explored]
        bad = set(unanswerable(run, untried))
        return examples.part([row for row in rows if row not in bad])

    def _fitted(self, train: Examples, marks: Marks) -> tuple[Any, list[str]]:
        """The new model, and any notes on how it was fitted."""
        dataset, cleaners = train.instances.dataset, self._cleaners(marks.ignored)
        X, noun = dataset.take(range(len(dataset))), feature_noun(self._run)
        if not cleaners:
            return self._learn(X, train.y, marks), []
        absent = dataset.absent(marks.ignored)
        notes = [f"No training {dataset.noun} has {listing(absent)} as a {noun}."] * bool(absent)
        # A clone may pick columns by name or place, so it keeps them, emptied of information. Some
        # estimators refuse a constant column, and some fit functions need every column.
        first, *others = cleaners if self._fit else cleaners[::-1]
        try:
            return self._behind(first, X, train.y, marks), notes
        except Exception as error:
            if not (others and marks.ignored):
                raise
            try:
                model = self._behind(others[0], X, train.y, marks)
            except Exception:
                raise error from None
        note = f"fit failed without the marked {noun}s, so it was given them with one value each."
        return model, [*notes, note] if self._fit else notes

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

    def _behind(self, clean: Cleaner, X: Any, y: list[Any], marks: Marks) -> Any:
        """A new model that takes the same raw inputs as the old, and cleans them itself."""
        from sklearn.base import BaseEstimator
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import FunctionTransformer

        run, model = self._run, self._learn(clean(X), y, marks)
        assert run.sample
        if not isinstance(model, BaseEstimator):
            names = run.instances.options.get("class_names")
            return Cleaned(clean, model, run.sample.modality.layout, names)
        # Fitted, the step makes the pipeline report the columns that it reads, as the old one does.
        step = FunctionTransformer(clean).fit(self._cleaners(())[0](X))
        return Pipeline([("clean", step), ("model", model)])


def _estimator(model: Any) -> Any:
    """The estimator itself, where the model is one of its methods."""
    return getattr(model, "__self__", model)
