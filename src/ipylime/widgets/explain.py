"""The Explain widget: its public traits, and how they reach the engine and the screen."""

import threading
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from ..core.panel import Panel
from ..core.settings import ClassNames, NumFeatures, NumSamples, Question, Thresholds
from ..errors import UnmatchedError
from ..explainer import Explainer
from ..explanation import Explanation
from . import messages, static_output
from .asides import Wish
from .screen import Screen
from .state import QUESTION, SETTINGS, STAGING, State, checked
from .subject import Subject, build

# Seconds of sampling before the first display, and before a new instance is shown.
_FIRST, _NEW = 1.0, 0.12
_SHOWN_ONLY = ("min_weight", "hidden", "values", "keep", *STAGING)


class _Setting(traitlets.Any):
    """A trait that the widget checks and applies at once, even while notifications are held.

    traitlets' own validators would skip None, and would check held changes in the wrong state.
    """

    def __set__(self, widget: Any, value: Any) -> None:
        widget._assign(self.name, value)

    def set(self, widget: Any, value: Any) -> None:
        # When a hold ends, traitlets sets each changed trait once more.
        if value is not self.get(widget):
            self.__set__(widget, value)

    def store(self, widget: Any, value: Any) -> None:
        if getattr(value, "ndim", 0):
            # traitlets would compare it with the old value, cell by cell, even if it is sparse.
            old, widget._trait_values[self.name] = self.get(widget), value
            widget._notify_trait(self.name, old, value)
        else:
            super().set(widget, value)


class Explain(AnyWidget):
    """An interactive explanation of one prediction. Display it in a notebook.

    The parameters are those of `Explainer`, and six that change only what is shown. `x` may also
    be a whole table, whose rows are then picked on screen. A dict of models is shown side by side.

    Parameters
    ----------
    min_weight
        Weights smaller in size than this are not drawn.
    hidden
        The names of the features that are hidden.
    values
        The edited cells of a table row, as ``{column: value}``.
    keep
        The names of the features that no suggestion may change.
    guess
        Whether the weights are covered, until the class has picked the features that matter.
    large
        Whether to draw at a size for the back of a room.

    Notes
    -----
    `x`, `target`, `num_features`, `num_samples`, `kernel_width`, `family`, `features`,
    `min_weight`, `hidden`, `values`, `keep`, `guess` and `large` are traits: they follow the
    screen, and the screen follows them. Until a class is chosen, `target` follows the model's
    prediction.

    Examples
    --------
    >>> widget = Explain(lambda texts: [0.9 if "good" in t else 0.2 for t in texts], "a good film")
    >>> widget.hidden = ["good"]
    >>> widget.current
    'a  film'
    """

    # Given a path, anywidget would keep every widget, and so the user's model, alive for good.
    _esm = files(__package__).joinpath("static/widget.js").read_text("utf-8")

    x = _Setting()
    target = _Setting()
    num_features = _Setting()
    num_samples = _Setting()
    kernel_width = _Setting()
    family = _Setting()
    features = _Setting()
    min_weight = _Setting()
    hidden = _Setting()
    values = _Setting()
    keep = _Setting()
    guess = _Setting()
    large = _Setting()

    _instance = traitlets.Any().tag(sync=True)
    _classes = traitlets.Any().tag(sync=True)
    _result = traitlets.Any().tag(sync=True)
    _answer = traitlets.Any().tag(sync=True)
    _edits = traitlets.Any().tag(sync=True)
    _rivals = traitlets.Any().tag(sync=True)
    _asides = traitlets.Any().tag(sync=True)
    _workings = traitlets.Any().tag(sync=True)
    _settings = traitlets.Any().tag(sync=True)
    _status = traitlets.Any().tag(sync=True)

    _open: Subject | None = None
    _receive = staticmethod(messages.receive)

    def __init__(
        self,
        model: Any,
        x: Any,
        data: Any = None,
        *,
        target: Hashable | None = None,
        class_names: ClassNames = None,
        threshold: Thresholds = None,
        num_features: NumFeatures = 10,
        num_samples: NumSamples = "auto",
        kernel_width: float = 0.25,
        family: str = "linear",
        features: Any = None,
        fill: Any = None,
        modality: Any = None,
        feature_names: Sequence[str] | None = None,
        sample_rate: float | None = None,
        batch_size: int | None = None,
        seed: int = 0,
        min_weight: float = 0.0,
        hidden: Iterable[str] = (),
        values: Mapping[Any, Any] | None = None,
        keep: Iterable[str] = (),
        guess: bool = False,
        large: bool = False,
    ) -> None:
        given = dict(locals())
        self._arguments = {
            name: value
            for name, value in given.items()
            if name not in ("self", "__class__", "x", *_SHOWN_ONLY)
        }
        self._lock = threading.RLock()
        self._screen: Screen = Screen()
        self._held, self._commanded = 1, False
        self._tick, self._acknowledged = 0, ""
        self._pinned = target
        self._goal: tuple[float | None, float | None] | None = None
        self._open: Subject | None = build(x, self._arguments, None, 0)
        self._subject.explainer._lock = self._lock
        self._store(x=x, features=features)
        for name in (*SETTINGS, *STAGING):
            setattr(self, name, given[name])
        self._baseline: State = self._state()
        self._screen.sample(self._subject, self._question, _FIRST)
        self._held = 0
        self._refresh()
        for failure in filter(None, (job.failure for job in self._subject.jobs)):
            if not self._screen.shown or isinstance(failure, UnmatchedError):
                raise failure
        super().__init__()
        self.on_msg(self._receive)

    def close(self) -> None:
        """Take the widget off the screen, and let go of the model and its samples."""
        # Python also closes a widget whose constructor failed, when it collects it.
        if getattr(self, "comm", None) is not None:
            with self._lock:
                self._open, self._screen, self._arguments = None, Screen(), {}
                del self._baseline
                super().close()

    @property
    def explainer(self) -> Explainer:
        """The engine, with the present instance's samples and the present settings."""
        return self._subject.explainer

    @property
    def explanation(self) -> Explanation | Any:
        """The result for the present settings, or a dict of them. Reading it finishes the work."""
        with self._holding():
            self._screen.resume(self._subject)
            return self.explainer.explain(**vars(self._question))

    @property
    def current(self) -> Any:
        """The instance as now edited. A hidden column takes one of its stand-ins."""
        with self._lock:
            modality = self._panel.modality
            codes, shares = modality.stand_ins(modality.mask(self.hidden))
            edited = modality.edited(self.values)[0] if self.values else modality
            return edited.instance(codes[shares.argmax()])

    @property
    def _subject(self) -> Subject:
        if self._open is None:
            raise RuntimeError(
                "This widget is closed, and no longer holds the model.\n"
                "Read .explanation before close(), or make a new Explain."
            )
        return self._open

    @property
    def _panel(self) -> Panel:
        return self._subject.panel

    @property
    def _question(self) -> Question:
        return Question(self._pinned, self.num_features, self.kernel_width, self.family)

    def _assign(self, name: str, value: Any) -> None:
        """Refuse a bad value before anything has changed, or apply a good one in its usual form."""
        with self._holding():
            if name in ("x", "features"):
                self._explain_anew(name, value)
            elif name == "target":
                resolved = self._panel.resolve(replace(self._question, target=value))
                self._pinned = None if value is None else resolved
                self._store(target=resolved)
            else:
                value = checked(self._panel, name, value)
                if name == "num_samples":
                    self._panel.plan(value)
                    self._screen.resume(self._subject)
                self._store(**{name: value})

    def _explain_anew(self, name: str, value: Any) -> None:
        # Anything else may have been changed in place since it was last assigned.
        immutable = isinstance(value, str | int | None)
        if immutable and type(value) is type(getattr(self, name)) and value == getattr(self, name):
            return
        subject = self._build(**{"x": self.x, "features": self.features, name: value})
        # Reset undoes what was done on screen, and goes back to what Python last asked for.
        if name == "x" and not self._commanded:
            self._baseline = self._baseline.about(subject)
        self._restore(self._state().about(subject))

    def _build(self, x: Any, features: Any, row: int | None = None) -> Subject:
        now = vars(self._question) | {"features": features, "num_samples": self.num_samples}
        subject = self._subject
        built = build(x, self._arguments | now, subject.rows, subject.row if row is None else row)
        built.explainer._lock = self._lock
        return built

    def _state(self) -> State:
        return State(self._subject, self._pinned, {name: getattr(self, name) for name in SETTINGS})

    def _restore(self, state: State) -> None:
        subject = state.subject
        self._open, self._pinned = subject, state.pinned
        subject.panel.plan(state.settings["num_samples"])
        self._screen.resume(subject)
        self._store(x=subject.x, features=subject.features, **state.settings)

    def _pick(self, row: int) -> None:
        self._restore(self._state().about(self._build(self._subject.rows, self.features, row)))
        self._baseline = self._baseline.about(self._subject)

    def _store(self, **traits: Any) -> None:
        """Set traits that are known to be good. Observers are told once all of them are set."""
        with self.hold_trait_notifications():
            for name, value in traits.items():
                if getattr(self, name) is not value:
                    getattr(type(self), name).store(self, value)

    @contextmanager
    def _holding(self) -> Iterator[None]:
        """Make several changes, and update the screen once at the end."""
        with self._lock:
            if not self._held:
                self._screen.problem = None
            self._held += 1
            try:
                yield
            finally:
                self._held -= 1
                if not self._held and self._open:
                    self._refresh()

    def _refresh(self, *, redraw: bool = True) -> None:
        screen, subject, question = self._screen, self._subject, self._question
        subject.explainer._question = question
        for job in subject.jobs:
            if not (job.engine.started or job.failure or screen.stopped):
                job.sample(question, _NEW / len(subject.jobs))
        if redraw:
            for _ in screen.draw(subject, question, self.hidden, self.values):
                self._publish(screen.payloads)
        if not screen.shown:
            return
        focus, status = screen.focus, screen.status(subject, question)
        if screen.shown is subject and focus.result:
            edits = self.hidden, self.values, self.keep
            free = not (screen.stopped or focus.failure)
            wish = Wish(focus.engine, focus.result, self.num_features, *edits, self._goal, free)
            screen.asides.update(wish)
        plain = ("num_samples", "min_weight", *QUESTION, *STAGING)
        settings = {name: getattr(self, name) for name in plain} | {
            "keep": [subject.panel.modality.features.index(name) for name in self.keep],
            "changed": not self._state().matches(self._baseline),
        }
        # The receipt travels with the state, since a message of its own could overtake it.
        status |= {"tick": self._tick, "acknowledged": self._acknowledged}
        rest = {"_asides": screen.asides.payload(), "_settings": settings, "_status": status}
        self._publish(screen.payloads | rest)
        if screen.shown is subject:
            self._store(target=subject.panel.targets[screen.payloads["_result"]["target"]])

    def _publish(self, payloads: dict[str, Any]) -> None:
        with self.hold_sync():
            for name, payload in payloads.items():
                setattr(self, name, payload)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Add forms that need no kernel and no script, since most hosts save no widget state."""
        bundle = super()._repr_mimebundle_(**kwargs)
        with self._lock:
            if bundle and self._screen.shown:
                jobs = self._screen.shown.jobs
                bundle[0].update(static_output.forms(jobs, self._question, covered=self.guess))
        return bundle
