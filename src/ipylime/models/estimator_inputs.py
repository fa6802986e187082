"""What an estimator's first step reads: named columns, dicts or texts."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

import numpy as np

from ..layout import Layout
from ..readable import listing
from .arrays import as_array, flat
from .columns import real_names
from .media import Note, lone_part
from .predictor import UnsuitableInputError
from .sharing import Share, as_frame, column_names, matched, shares

# These hand their input on as it is, to the estimators that are found so.
_WRAPPERS: dict[str, Callable[[Any], Any]] = {
    "best_estimator_": lambda one: one,
    "steps": lambda steps: next((step for _, step in steps if hasattr(step, "fit")), None),
    "transformer_list": lambda steps: steps[0][1],
    "calibrated_classifiers_": lambda ones: ones[0].estimator,
    "named_estimators_": lambda ones: next(iter(ones.values())),
    "estimator_": lambda one: one,
}
_VECTORISERS = "CountVectorizer", "TfidfVectorizer", "HashingVectorizer"


def first_step(estimator: Any) -> Any:
    """The estimator that sees the input, inside any searches, pipelines and ensembles."""
    name = next((name for name in _WRAPPERS if hasattr(estimator, name)), None)
    if name is None or not type(estimator).__module__.startswith(("sklearn.", "imblearn.")):
        return estimator
    inner = _WRAPPERS[name](getattr(estimator, name))
    return estimator if inner is None else first_step(inner)


def as_fitted(batch: Any, layout: Layout, estimator: Any, note: Note) -> Any:
    """Parts, a row or a text in the form that the estimator was fitted on."""
    if layout.holds not in ("several", "rows", "strings"):
        return batch
    first = first_step(estimator)
    # A user's own subclass may read anything, and so may a vectoriser with a function of theirs.
    own = type(first).__module__.startswith(("sklearn.", "xgboost.", "lightgbm."))
    kind = type(first).__name__ if own else None
    if kind == "DictVectorizer" or (kind == "FeatureHasher" and first.input_type == "dict"):
        return _records(batch) if column_names(batch) else batch
    if kind in _VECTORISERS and not (callable(first.analyzer) or first.preprocessor):
        return _texts(batch, layout)
    picks = kind == "ColumnTransformer"
    if layout.holds == "several":
        parts = shares(batch, layout)
    elif layout.holds == "strings" and picks:
        parts = [Share(batch, layout, "the text")]
    else:
        return batch
    names = getattr(estimator, "feature_names_in_", getattr(first, "feature_names_in_", None))
    if names is not None and real_names(names):
        return as_frame(as_columns(parts, list(names), note, _dropped(first) if picks else ()))
    if picks:
        columns = as_columns(parts, range(first.n_features_in_), note)
        return np.array(list(columns.values()), dtype=object).T
    # Whatever else counts its features wants them in a row, and `flat` says so.
    counts = kind not in (None, "FunctionTransformer") and hasattr(first, "n_features_in_")
    return flat(batch, layout) if counts else batch


def as_columns(
    parts: Sequence[Share], names: Sequence[Hashable], note: Note, unused: Collection[Hashable] = ()
) -> dict[Hashable, Any]:
    """The values in each of the columns that a model was fitted on."""
    columns = {}
    for name, share in zip(names, matched(parts, names, note, unused, "column"), strict=True):
        if share is None:
            continue
        values = share.batch
        if hasattr(values, "iloc") and values.ndim == 1:
            # This keeps its categories and its time zone.
            columns[name] = values.array
        elif share.layout.holds == "rows":
            cells = as_array(values).reshape(len(values), -1)
            if cells.shape[1] > 1:
                raise UnsuitableInputError(
                    f"The part {share.name!r} is a row of {cells.shape[1]:,} values, and the "
                    f"model's column {name!r} holds one.\nGive the row the model's own column "
                    f"names, which are {listing(names)}."
                )
            columns[name] = cells[:, 0]
        else:
            columns[name] = list(values)
    return columns


def _dropped(transformer: Any) -> list[Hashable]:
    """The columns that a ColumnTransformer was fitted on, and does not ask for again."""
    places = transformer._transformer_to_input_indices
    steps = (name for name, step, _ in transformer.transformers_ if step != "drop")
    read = {place for name in steps for place in places[name]}
    return [name for place, name in enumerate(transformer.feature_names_in_) if place not in read]


def _records(frame: Any) -> Any:
    if hasattr(frame, "iloc"):
        return frame.to_dict("records")
    return frame.to_pylist() if hasattr(frame, "column_names") else frame.to_dicts()


def without_gaps(batch: Any, given: Any) -> list[Any] | None:
    """The dicts that were made of the `given` rows, less their empty cells, if they have any."""
    if not (column_names(given) and isinstance(batch, list) and isinstance(batch[0], dict)):
        return None
    kept = [{k: one for k, one in row.items() if one is not None and one == one} for row in batch]
    return None if list(map(len, kept)) == list(map(len, batch)) else kept


def _texts(batch: Any, layout: Layout) -> Any:
    if layout.holds == "several":
        return lone_part(batch, layout, "strings")[0]
    # Reading a frame as a list of texts would give the names of its columns.
    if len(names := column_names(batch)) > 1:
        raise UnsuitableInputError(
            f"This model reads one text, and the row has the columns {listing(names)}.\n"
            "Pass the text alone, without data."
        )
    return as_array(batch[names[0]]).tolist() if names else batch
