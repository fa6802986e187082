"""The Explain widget: its public traits, and how they reach the engine and the screen."""

import threading
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from ..engine import Engine
from ..explainer import Explainer
from ..explanation import Explanation
from ..readable import find
from ..settings import NumFeatures, NumSamples, Question, positive, sample_budget
from .commands import COMMANDS, POSITIONAL
from .job import Job
from .subject import Subject, build

# Seconds of sampling before the first display, before a new instance is shown, and in each step.
_FIRST, _NEW, _STEP = 1.0, 0.12, 0.08
_QUESTION = ("num_features", "kernel_width", "family")
_SETTINGS = (*_QUESTION, "num_samples", "min_weight", "hidden", "values")
_UNFINISHED = "This result is unfinished. Read .explanation before display to finish it."


class _Checked(traitlets.Any):
    """A trait of any type. Unlike its base, it sends None to the validator too."""

    allow_none = False


@dataclass(frozen=True)
class _State:
    """All that Reset puts back."""

    subject: Subject
    pinned: Hashable | None
    settings: dict[str, Any]

    def about(self, subject: Subject) -> "_State":
        """The same settings for another subject, which has no edits yet."""
        return _State(subject, self.pinned, self.settings | {"hidden": [], "values": {}})


class Explain(AnyWidget):
    """An interactive explanation of one prediction. Display it in a notebook.

    The parameters are those of `Explainer`, and three that change only what is shown. `x` may also
    be a whole table, whose rows are then picked on screen.

    Parameters
    ----------
    min_weight
        Weights smaller in size than this are not drawn.
    hidden
        The names of the features that are hidden.
    values
        The edited cells of a table row, as ``{column: value}``.

    Notes
    -----
    `x`, `target`, `num_features`, `num_samples`, `kernel_width`, `family`, `features`,
    `min_weight`, `hidden` and `values` are traits: they follow the screen, and the screen
    follows them. Until a class is chosen, `target` follows the model's prediction.

    Examples
    --------
    >>> widget = Explain(lambda texts: [0.9 if "good" in t else 0.2 for t in texts], "a good film")
    >>> widget.hidden = ["good"]
    >>> widget.current
    'a  film'
    """

    # Given a path, anywidget would keep every widget, and so the user's model, alive for good.
    _esm = files(__package__).joinpath("static/widget.js").read_text("utf-8")

    x = _Checked()
    target = _Checked()
    num_features = _Checked()
    num_samples = _Checked()
    kernel_width = _Checked()
    family = _Checked()
    features = _Checked()
    min_weight = _Checked()
    hidden = _Checked()
    values = _Checked()

    _instance = traitlets.Any().tag(sync=True)
    _classes = traitlets.Any().tag(sync=True)
    _result = traitlets.Any().tag(sync=True)
    _answer = traitlets.Any().tag(sync=True)
    _edits = traitlets.Any().tag(sync=True)
    _survey = traitlets.Any().tag(sync=True)
    _settings = traitlets.Any().tag(sync=True)
    _status = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        model: Any,
        x: Any,
        data: Any = None,
        *,
        target: Hashable | None = None,
        class_names: Sequence[Hashable] | None = None,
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
    ) -> None:
        given = dict(locals())
        self._arguments = {
            name: value
            for name, value in given.items()
            if name not in ("self", "__class__", "x", "min_weight", "hidden", "values")
        }
        self._lock = threading.RLock()
        self._job: Job = Job()
        self._held, self._quiet, self._commanded = 1, False, False
        self._tick, self._acknowledged = 0, ""
        self._pinned = target
        self._subject = self._candidate = build(x, self._arguments, None, 0)
        self._subject.explainer._lock = self._lock
        self._set_quietly(x=x, features=features, num_samples=sample_budget(num_samples))
        for name in (*_QUESTION, "min_weight", "hidden", "values"):
            setattr(self, name, given[name])
        self._baseline: _State = self._state()
        self._job.sample(self._subject, self._question, _FIRST)
        self._held = 0
        self._refresh()
        if self._job.failure and not self._job.shown:
            raise self._job.failure
        super().__init__()
        self.on_msg(self._receive)

    @property
    def explainer(self) -> Explainer:
        """The engine, with the samples for the present instance."""
        return self._subject.explainer

    @property
    def explanation(self) -> Explanation:
        """The result for the present settings. Reading it finishes the sampling."""
        with self._holding():
            self._job.resume()
            return self.explainer.explain(**vars(self._question))

    @property
    def current(self) -> Any:
        """The instance as now edited. A hidden column takes one of its stand-ins."""
        with self._lock:
            modality = self._engine.modality
            codes, shares = modality.stand_ins(modality.mask(self.hidden))
            edited = modality.edited(self.values)[0] if self.values else modality
            return edited.instance(codes[shares.argmax()])

    @property
    def _engine(self) -> Engine:
        return self._subject.engine

    @property
    def _question(self) -> Question:
        return Question(self._pinned, self.num_features, self.kernel_width, self.family)

    @traitlets.validate("x", "features", "target", *_SETTINGS)
    def _check(self, proposal: Any) -> Any:
        """Refuse a bad value before anything has changed, and put a good one in its usual form."""
        name, value = proposal["trait"].name, proposal["value"]
        if self._quiet:
            return value
        with self._lock:
            if name in ("x", "features"):
                self._candidate = self._build(
                    **{"x": self.x, "features": self.features, name: value}
                )
            elif name == "target":
                value = self._pin(value)
            elif name == "num_samples":
                value = sample_budget(value)
                if value != self._engine.num_samples:
                    self._engine.plan(value)
                    self._job.resume()
            else:
                value = _checked(self._engine, name, value)
        return value

    def _pin(self, target: Any) -> Hashable:
        index = self._engine.target(replace(self._question, target=target))
        resolved = self._engine.model.targets[index]
        self._pinned = None if target is None else resolved
        return resolved

    def _build(self, x: Any, features: Any, row: int | None = None) -> Subject:
        now = vars(self._question) | {"features": features, "num_samples": self.num_samples}
        subject = self._subject
        built = build(x, self._arguments | now, subject.rows, subject.row if row is None else row)
        built.explainer._lock = self._lock
        return built

    @traitlets.observe("x", "features", "target", *_SETTINGS)
    def _changed(self, change: Any) -> None:
        if self._quiet:
            return
        with self._holding():
            if change["name"] in ("x", "features"):
                self._restore(self._state().about(self._candidate))
            # Reset undoes what was done on screen, and goes back to what Python last asked for.
            if change["name"] == "x" and not self._commanded:
                self._baseline = self._baseline.about(self._subject)

    def _state(self) -> _State:
        settings = {name: getattr(self, name) for name in _SETTINGS}
        return _State(self._subject, self._pinned, settings)

    def _restore(self, state: _State) -> None:
        subject = state.subject
        self._subject, self._candidate, self._pinned = subject, subject, state.pinned
        if subject.engine.num_samples != state.settings["num_samples"]:
            subject.engine.plan(state.settings["num_samples"])
        self._job.resume()
        self._set_quietly(x=subject.x, features=subject.features, **state.settings)

    def _pick(self, row: int) -> None:
        self._restore(self._state().about(self._build(self._subject.rows, self.features, row)))
        self._baseline = self._baseline.about(self._subject)

    def _set_quietly(self, **traits: Any) -> None:
        """Set traits that are known to be good. Only the user's own observers are told."""
        quiet, self._quiet = self._quiet, True
        try:
            for name, value in traits.items():
                if getattr(self, name) is not value:
                    setattr(self, name, value)
        finally:
            self._quiet = quiet

    @contextmanager
    def _holding(self) -> Iterator[None]:
        """Make several changes, and update the screen once at the end."""
        with self._lock:
            if not self._held:
                self._job.problem = None
            self._held += 1
            try:
                yield
            finally:
                self._held -= 1
                if not self._held:
                    self._refresh()

    def _refresh(self, *, redraw: bool = True) -> None:
        job, subject, question = self._job, self._subject, self._question
        if not subject.engine.started:
            job.stopped = False
            job.sample(subject, question, _NEW)
        if redraw:
            job.draw(subject, question, self.hidden, self.values)
        if job.result and job.shown is subject:
            self._set_quietly(target=job.result.explanation.target)
        settings = {name: getattr(self, name) for name in ("num_samples", "min_weight", *_QUESTION)}
        baseline, now = self._baseline, self._state()
        changed = now.subject is not baseline.subject or now.pinned != baseline.pinned
        changed = changed or repr(now.settings) != repr(baseline.settings)
        count = self.features if isinstance(self.features, int) else None
        with self.hold_sync():
            for name, payload in job.payloads.items():
                setattr(self, name, payload)
            self._settings = settings | {"features": count, "changed": changed}
            # The receipt travels with the state, since a message of its own could overtake it.
            self._status = job.status(subject, question) | {
                "tick": self._tick,
                "acknowledged": self._acknowledged,
            }

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        with self._lock:
            if "commands" in message:
                self._obey(message)
            elif "survey" in message:
                self._survey = self._job.survey(message["survey"])
            # Colab drops updates sent from threads, so the front end asks for each step. Steps are
            # numbered, so that two views which ask for the same one get it once.
            elif message["step"] > self._tick:
                self._tick = message["step"]
                self._refresh(redraw=self._job.sample(self._subject, self._question, _STEP))

    def _obey(self, message: dict[str, Any]) -> None:
        job, before = self._job, self._state()
        with self._holding():
            self._acknowledged, self._commanded = message["receipt"], True
            for name, value, revision in message["commands"]:
                stale = revision != job.revision or job.shown is not self._subject
                try:
                    if not (stale and name in POSITIONAL):
                        COMMANDS[name](self, value)
                except Exception as error:
                    job.problem = error
            self._commanded = False
        if job.failure and job.shown is not self._subject and job.shown is before.subject:
            failure = job.failure
            with self._holding():
                self._restore(before)
                job.problem = failure

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Add forms that need no kernel and no script, since most hosts save no widget state."""
        bundle = super()._repr_mimebundle_(**kwargs)
        with self._lock:
            if bundle and self._job.result:
                shown = self._job.result.explanation
                if self._status["state"] != "done":
                    shown = replace(shown, notes=(_UNFINISHED, *shown.notes))
                bundle[0].update({"text/html": shown._repr_html_(), "text/plain": repr(shown)})
        return bundle


def _checked(engine: Engine, name: str, value: Any) -> Any:
    modality = engine.modality
    if name == "hidden":
        names = [value] if isinstance(value, str) else [] if value is None else value
        found = (modality.features[find(modality.noun, one, modality.features)] for one in names)
        return list(dict.fromkeys(found))
    if name == "values":
        if value := dict(() if value is None else value):
            modality.edited(value)
        return value
    if name == "min_weight":
        return 0.0 if value == 0 else positive(name, value)
    return getattr(replace(engine.question, **{name: value}), name)
