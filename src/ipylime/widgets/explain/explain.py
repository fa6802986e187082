"""The Explain widget: its arguments, public traits and results."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from ...core.settings import ClassNames, NumFeatures, NumSamples, Thresholds
from ...explainer import Explainer
from ...explanation import Explanation
from ..base import Channel, Setting, bundle, synced
from . import payloads
from .screen import STAGING, ExplainScreen

_SHOWN_ONLY = ("row", "min_weight", "hidden", "values", "keep", "ranges", *STAGING)


class Explain(Channel[ExplainScreen]):
    """An interactive explanation of one prediction. Display it in a notebook.

    The parameters are those of `Explainer`, and eight that change only what is shown. `x` may also
    be a whole table, whose rows are then picked on screen. A dict of models is shown side by side.

    Parameters
    ----------
    row
        The position of the row that is picked from a whole table. As a trait, it is None while
        anything else is on screen.
    min_weight
        Weights smaller in size than this are not drawn.
    hidden
        The names of the features that are hidden.
    values
        The edited cells of a table row, as ``{column: value}``.
    keep
        The names of the features that no suggestion may change.
    ranges
        The values that suggestions may give to a table's columns, as for
        `Explainer.counterfactuals`.
    guess
        Whether the weights are covered, until the class has picked the features that matter.
    large
        Whether to draw at a size for the back of a room.

    Notes
    -----
    `x`, `row`, `target`, `num_features`, `num_samples`, `kernel_width`, `family`, `method`,
    `features`, `min_weight`, `hidden`, `values`, `keep`, `ranges`, `guess` and `large` are traits:
    they follow the screen, and the screen follows them. Until a class is chosen, `target` follows
    the model's prediction.

    Examples
    --------
    >>> widget = Explain(lambda texts: [0.9 if "good" in t else 0.2 for t in texts], "a good film")
    >>> widget.hidden = ["good"]
    >>> widget.current
    'a  film'
    """

    _esm = bundle("widget")

    x = Setting()
    row = Setting()
    target = Setting()
    num_features = Setting()
    num_samples = Setting()
    kernel_width = Setting()
    family = Setting()
    method = Setting()
    features = Setting()
    min_weight = Setting()
    hidden = Setting()
    values = Setting()
    keep = Setting()
    ranges = Setting()
    guess = Setting()
    large = Setting()

    _instance = synced()
    _classes = synced()
    _result = synced()
    _answer = synced()
    _reply = synced()
    _edits = synced()
    _rivals = synced()
    _suggestions = synced()
    _curves = synced()
    _families = synced()
    _workings = synced()
    _workings_bundle = synced()
    _ties = synced()
    _settings = synced()

    def __init__(
        self,
        model: Any,
        x: Any,
        data: Any = None,
        *,
        target: Hashable | None = None,
        class_names: ClassNames = None,
        threshold: Thresholds = None,
        answer: str | None = None,
        num_features: NumFeatures = 10,
        num_samples: NumSamples = "auto",
        kernel_width: float = 0.25,
        family: str = "linear",
        method: str = "lime",
        features: Any = None,
        fill: Any = None,
        modality: Any = None,
        feature_names: Sequence[str] | None = None,
        sample_rate: float | None = None,
        axes: Any = None,
        batch_size: int | None = None,
        seed: int = 0,
        row: int | None = None,
        min_weight: float = 0.0,
        hidden: Iterable[str] = (),
        values: Mapping[Any, Any] | None = None,
        keep: Iterable[str] = (),
        ranges: Mapping[Any, Any] | None = None,
        guess: bool = False,
        large: bool = False,
    ) -> None:
        given = {k: v for k, v in locals().items() if k not in ("self", "__class__", "x")}
        shown = {name: given.pop(name) for name in _SHOWN_ONLY}
        screen = ExplainScreen(x, given, shown)
        super().__init__(screen, screen.session.lock)
        for job in screen.subject.work.jobs:
            if budget := job.engine.model.meter.budget:
                budget.watch(self, Explain._recount)

    def _recount(self) -> None:
        """Keep the count true while a cell or another widget spends the same budget."""
        lock: Any = self._lock
        # Whoever holds the lock may be waiting for this thread's, and will publish anyway.
        if lock.acquire(blocking=False):
            try:
                if screen := self._open:
                    self._status = self._status | {"budgets": payloads.budgets(screen.subject.work)}
            finally:
                lock.release()

    @property
    def explainer(self) -> Explainer:
        """The engine, with the present instance's samples and the present settings."""
        return self._screen.subject.explainer

    @property
    def explanation(self) -> Explanation | Any:
        """The result for the present settings, or a dict of them. Reading it finishes the work."""
        with self._changing() as screen:
            screen.resume()
            return screen.session.explain()

    @property
    def current(self) -> Any:
        """The instance as now edited. A hidden column takes one of its stand-ins."""
        with self._lock:
            return self._screen.session.current
