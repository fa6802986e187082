"""The explanations of a data set, and the reading of saved files."""

import os
import warnings
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

import numpy as np

from ..core.settings import count
from ..explanation import Explanation
from ..export import files, record
from ..export.report import display
from ..readable import escaped, listing, number, shorten
from ..samples import Floats
from .marks import Marks
from .matching import checked
from .pool import Chosen, Pool, census
from .situating import alternatives

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Explanations(list[Any]):
    """One `Explanation` for each instance of a data set, or None where it failed. It is a list.

    Features are matched across instances by column, or by word in any letter case. Regions and
    windows are matched by place if all instances are cut alike, and otherwise by their look.

    Each method takes a `target`, to read every instance for one class. Of two classes, those
    explained for the other have their weights negated. Of more, they are left out.

    Attributes
    ----------
    marks
        The feedback that was given in `Explore`, or None. It is saved with the results.

    Examples
    --------
    >>> from ipylime import explain_many
    >>> def model(texts):
    ...     return [0.2 + 0.7 * ("good" in text) - 0.1 * ("dull" in text) for text in texts]
    >>> explain_many(model, ["good film", "dull film"]).importance().round(3).to_dict()
    {'good': 0.35, 'dull': 0.05, 'film': 0.0}
    """

    marks: Marks | None = None

    @overload
    def __getitem__(self, index: SupportsIndex) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        found = super().__getitem__(index)
        return type(self)(found) if isinstance(index, slice) else found

    def __add__(self, other: list[Any]) -> Self:
        return type(self)(super().__add__(other))

    def to_frame(self, *, target: Hashable | None = None) -> Any:
        """The weights as a pandas DataFrame: a row for each position, a column for each feature.

        A feature that an instance lacks, or that was not selected, has zero. An instance that
        failed has NaN. Without a `target`, rows of different classes bring a warning.
        """
        import pandas

        pool = Pool(self)
        return pandas.DataFrame(_matrix(pool, _chosen(pool, target)), None, pool.names, copy=False)

    def importance(self, *, by: Any = None, target: Hashable | None = None) -> Any:
        """Each feature's mean absolute weight, as a pandas Series with the largest first.

        With `by`, which is as for `plot`, it is a DataFrame with a column for each group.
        """
        import pandas

        pool = Pool(self)
        # The size of a weight is the same for both of two classes.
        rows = pool.rows(None) if target is None and pool.common else _chosen(pool, target)

        def means(members: Chosen) -> Any:
            totals = pandas.Series(pool.sheet(members).totals, pool.names, float, "importance")
            return totals.fillna(0) / len(members)

        overall = means(rows).sort_values(ascending=False, kind="stable")
        if by is None:
            return overall
        groups = {label: means(members) for label, members in pool.groups(by, rows).items()}
        return pandas.DataFrame(groups).loc[overall.index]

    def plot(
        self,
        kind: str = "bar",
        *,
        ax: Any = None,
        by: Any = None,
        feature: Hashable | None = None,
        target: Hashable | None = None,
        num_features: int | None = 10,
    ) -> "Figure":
        """Draw the weights with matplotlib, and return the figure.

        Without a `target`, two classes are both read for the second, and more are drawn apart. The
        figure says which it did.

        Parameters
        ----------
        kind
            "bar" for mean absolute weights, "beeswarm" for a dot for each instance, or "dependence"
            for one column's weights against its values.
        ax
            The axes to draw on. By default, a new figure is made.
        by
            Groups to compare: a column's name, or one label for each instance. Amounts with more
            than six distinct values are cut at their quartiles.
        feature
            The column of a dependence plot. By default, the most important.
        num_features
            How many of the most important features to draw, or None for all.
        """
        from .figures import draw

        most = None if num_features is None else count("num_features", num_features, 1, " or None")
        options = {"ax": ax, "by": by, "feature": feature, "target": target}
        figure: Figure = draw(Pool(self), kind, num_features=most, **options)
        return figure

    def to_shap(self, *, target: Hashable | None = None) -> Any:
        """A `shap.Explanation`, for shap's own plots. Its base values are the intercepts.

        Those plots cannot take NaN, so an instance without weights is left out, with a warning.
        """
        import shap

        pool = Pool(self)
        rows, members = _chosen(pool, target), pool.members
        if absent := [row for row in range(len(self)) if row not in rows]:
            message = f"Instances {listing(absent)} have no weights, so they are left out."
            warnings.warn(message, stacklevel=2)
        cells = [[members[row].cells.get(name, 0) for name in pool.names] for row in rows]
        numeric = all(isinstance(cell, float | int | None) for row in cells for cell in row)
        data = np.array(cells, float if numeric else object)
        data[np.equal(data, np.array(None))] = np.nan
        return shap.Explanation(
            _matrix(pool, rows)[list(rows)],
            np.array([_intercept(members[row].explanation, name) for row, name in rows.items()]),
            data if any(members[row].cells for row in rows) else None,
            feature_names=pool.names,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one .json file, which `load` reads back, or one .html report that works offline."""
        files.save(self, path, {".json": _json, ".html": _html})

    def _described(self) -> tuple[str, list[tuple[str, float]]]:
        pool = Pool(self)
        sheet, done = pool.sheet(pool.explained), len(pool.explained)
        title = f"{done:,} explanation{'s' * (done > 1)} ({census(pool.explained)})"
        title += f", and {len(self) - done:,} missing" * (done < len(self))
        return title, [(name, sheet.totals[name] / done) for name in sheet.leading(10)]

    def _repr_html_(self) -> str | None:
        if not _poolable(self):
            return None
        title, leaders = self._described()
        rows = "".join(
            f"<tr><td>{escaped(shorten(name))}</td><td>{number(mean)}</td></tr>"
            for name, mean in leaders
        )
        head = "<tr><th></th><th>mean absolute weight, for the class explained</th></tr>"
        return f'<p><b>{escaped(title)}</b></p><table style="margin-left:0">{head}{rows}</table>'

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """A notebook would otherwise store the text of every explanation."""
        printer.text(self._described()[0] if _poolable(self) else repr(self))


def _poolable(items: Iterable[Any]) -> bool:
    kinds = {isinstance(one, Explanation) and one.method for one in items if one is not None}
    return len(kinds) == 1 and all(kinds)


def _chosen(pool: Pool, target: Hashable | None) -> Chosen:
    rows = pool.rows(target)
    if len(set(rows.values())) > 1:
        example = pool.classes[pool.common or next(iter(rows.values()))]
        warnings.warn(
            f"These instances were explained for different classes ({census(rows)}), and each "
            f"weight is for its own instance's class.\nPass target={example!r} for one class.",
            stacklevel=3,
        )
    return rows


def _matrix(pool: Pool, rows: Chosen) -> Floats:
    places = {name: place for place, name in enumerate(pool.names)}
    matrix = np.zeros((pool.size, len(places)))
    matrix[[row for row in range(pool.size) if row not in rows]] = np.nan
    for row, name in rows.items():
        weights = pool.members[row].weights[name]
        matrix[row, [places[feature] for feature in weights]] = list(weights.values())
    return matrix


def _intercept(explanation: Explanation, name: str) -> float:
    if name == display(explanation).name:
        return explanation.intercept
    return next(other.intercept for other in alternatives(explanation) if other.name == name)


def _json(results: Explanations) -> bytes:
    checked(results)
    marks = results.marks
    return record.encode_many(results, None if marks is None else vars(marks))


def _html(results: Explanations) -> bytes:
    from .report_page import document

    return document(Pool(results), results.marks).encode()


def load(path: str | os.PathLike[str]) -> Any:
    """Read a JSON file that `save` wrote: an `Explanation`, or the `Explanations` of a data set."""
    found = record.read(path)
    if isinstance(found, dict):
        return Explanation(**found)
    items, marks = found
    results = Explanations(item and Explanation(**item) for item in items)
    results.marks = marks and Marks(**marks)
    return results
