"""The frozen result."""

import os
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from .export import files, summary
from .export.report import Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Explanation(Report):
    """Why a model made one prediction. It is plain data, and holds no model.

    Attributes
    ----------
    features
        A unique name for each feature: the word, the column, "region 12".
    labels
        The features for reading: "age > 48".
    weights
        One for each feature, and zero where it was not selected. A positive weight means that
        keeping the feature raises the output, on average over the neighbourhood. The weights,
        intervals and intercept are the linear fit's, whatever the family.
    intervals
        The low and high end of each weight's 95% interval, shaped (features, 2).
    intercept
        The linear fit's output with every feature hidden.
    target
        The class or output that is explained.
    prediction, local_prediction
        The model's output at the instance, and the surrogate's.
    fidelity
        Weighted R². Unless the result is exact, it is measured on samples the fit did not see.
    exact
        Whether every mask was tried, so that the weights have no sampling error.
    num_calls
        The rows that were sent to the model for this explanation.
    family
        The kind of surrogate: "linear", "pairs", "tree" or "rules". For "auto", the one chosen.
    method
        "lime" or "shapley". Shapley values are all in `weights`, whatever `num_features` is, and
        ``intercept + weights.sum()`` is the prediction.
    notes
        Cautions, in plain sentences.
    segments
        For an image, each pixel's index into `features`. Otherwise None.
    answer
        For a model that writes, the text that `target` is a piece of. Otherwise None.
    """

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Explanation):
            return NotImplemented
        names = [one.name for one in fields(self) if one.compare]
        pairs = [(getattr(self, name), getattr(other, name)) for name in names]
        return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)

    def as_list(self) -> list[tuple[str, float]]:
        """The explanation as (label, number) pairs.

        For "linear" and "pairs" the numbers are weights, with the largest in size first. For "tree"
        and "rules" they are each leaf's or rule's output, led by the one that covers the instance.
        """
        return summary.listed(self)

    def to_frame(self) -> Any:
        """A pandas DataFrame in the order of `as_list`, with intervals, precision or coverage."""
        import pandas

        return pandas.DataFrame(summary.columns(self))

    def plot(self, *, ax: Any = None) -> "Figure":
        """The explanation as a matplotlib figure, with the text, image or signal it is about.

        Given `ax`, the chart alone is drawn on those axes, and their figure is returned.
        """
        from .export.figure import draw, draw_on

        return draw(self) if ax is None else draw_on(self, ax)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .json, .html, .png or .svg file.

        `load` reads the JSON back. The HTML is one interactive page that needs no kernel or
        network. A file holds the instance and summaries of the reference data, never its rows.
        """
        files.save(self, path, files.FORMATS)

    def __repr__(self) -> str:
        return summary.plain_text(self)

    def _repr_html_(self) -> str:
        from .export.page import fragment

        return fragment(self)
