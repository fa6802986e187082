"""What the Explain widget shows, and what each of its commands does."""

import re
from typing import Any, NamedTuple, get_args

import numpy as np

from ...core.session import QUESTION, Choices, Session
from ...core.settings import positive
from ...errors import UnmatchedError
from ...export.files import FORMATS
from ...modalities.view import Marked
from ...readable import unknown
from ..base import Payload, Screen, command
from . import payloads, static_output
from .on_screen import on_screen, so_far
from .subject import Subject

# Seconds of work before the first display, and in each step.
_FIRST, _STEP = 1.0, 0.08
_CHOSEN = ("num_samples", "hidden", "values", "keep", "ranges")
STAGING = ("guess", "large")
"""How the widget is put before a class. Reset leaves these alone."""


class _Baseline(NamedTuple):
    """What Reset goes back to."""

    subject: Subject
    choices: Choices
    min_weight: float


class ExplainScreen(Screen):
    controls = ("num_features", "num_samples", "kernel_width", "min_weight", "family", *STAGING)
    positional = ("hidden", "keep", "range", "cell", "suggestion", "sample", "piece")

    def __init__(self, x: Any, arguments: dict[str, Any], shown: dict[str, Any]) -> None:
        """`arguments` are those of a session, and `shown` the settings that only a widget has."""
        super().__init__()
        self.subject = Subject.first(x, arguments, shown.pop("row"))
        self._display: dict[str, Any] = {}
        self._teaching = self._guessed = False
        self._marked: Marked = "both"
        for name, value in shown.items():
            self.assign(name, value)
        self._baseline = _Baseline(self.subject, self.session.choices, self._display["min_weight"])
        work = self.subject.work
        work.advance(_FIRST)
        work.fit(stopped=False)
        for failure in self.failures:
            if not work.focus or isinstance(failure, UnmatchedError):
                raise failure
        self.answer()

    @property
    def session(self) -> Session:
        return self.subject.session

    def settings(self) -> dict[str, Any]:
        choices, target = self.session.choices, payloads.target(self.subject)
        return {
            "x": self.subject.x,
            "row": self.subject.picked,
            "features": self.session.arguments["features"],
            **vars(choices.question),
            **({} if target is None else {"target": self.session.panel.targets[target]}),
            **{name: getattr(choices, name) for name in _CHOSEN},
            **self._display,
        }

    def assign(self, name: str, value: Any) -> None:
        if name in ("x", "features"):
            # Anything else may have been changed in place since it was last assigned.
            now, immutable = self.settings()[name], isinstance(value, str | int | None)
            if immutable and type(value) is type(now) and value == now:
                return
            if name == "x":
                self._turn_to(self.subject.next(value), lasting=True)
            else:
                self._turn_to(self.subject.next(self.subject.x, features=value))
        elif name == "row":
            if value != self.subject.picked:
                self.row(value)
        elif name == "min_weight":
            self._display[name] = 0.0 if value == 0 else positive(name, value)
        elif name in STAGING:
            if not isinstance(value, bool | np.bool_):
                raise ValueError(f"{name}={value!r} is neither on nor off.\nUse True or False.")
            self._display[name] = bool(value)
            self._guessed |= name == "guess" and bool(value)
        else:
            self._change(**{name: value})

    def _change(self, **changes: Any) -> None:
        interrupted = self.stopped and self.subject.work.sampling
        self.session.change(**changes)
        # Stop holds for the sampling that it cut short, and not for what a change asks for.
        afresh = not changes.keys().isdisjoint(("num_samples", "method"))
        self.stopped = interrupted and not afresh
        if afresh:
            self.subject.work.retry(search=False)

    def _turn_to(self, subject: Subject, *, lasting: bool = False) -> None:
        """Show another instance. Reset undoes that, unless it is `lasting`."""
        subject.work.chosen = self.subject.work.chosen
        subject.work.retry(search=False)
        if lasting:
            choices = self._baseline.choices.about(subject.session.modality)
            self._baseline = self._baseline._replace(subject=subject, choices=choices)
        if type(subject.session.modality) is not type(self.session.modality):
            self._marked = "both"
        self.revision += subject is not self.subject
        self.subject, self.stopped = subject, False

    @command
    def text(self, text: str, part: int | None = None) -> None:
        self._turn_to(self.subject.next(self.session.modality.retyped(text, part)))

    @command
    def adopt(self) -> None:
        """Explain the instance with its edited values."""
        self._turn_to(self.subject.next(self.session.instance([], self.session.choices.values)))

    @command
    def row(self, row: int) -> None:
        self._turn_to(self.subject.at(row), lasting=True)

    @command
    def features(self, choice: Any, part: int | None = None) -> None:
        self.assign("features", self.session.modality.resplit(choice, part))

    @command
    def within(self, order: dict[str, Any]) -> None:
        """A command for one part of the instance."""
        [name], value = self.commands & {order["name"]}, order["value"]
        getattr(self, name)(*(() if value is None else [value]), part=order["part"])

    @command
    def method(self, method: str) -> None:
        self._change(method=method, family="linear")

    @command
    def reset(self) -> None:
        subject, choices, least = self._baseline
        subject.session.restore(choices)
        self._display["min_weight"] = least
        self._turn_to(subject)

    @command
    def target(self, index: int) -> None:
        self._change(target=self.session.panel.targets[index])

    @command
    def piece(self, span: list[int]) -> None:
        """Explain these characters of what the model wrote."""
        self._change(target=tuple(span))

    @command
    def hidden(self, indices: list[int]) -> None:
        self._change(hidden=[self.session.modality.features[index] for index in indices])

    @command
    def cell(self, edit: dict[str, Any]) -> None:
        choices, modality = self.session.choices, self.session.modality
        values, feature = modality.moved(choices.values, edit["field"], edit["position"])
        self._change(values=values, hidden=[name for name in choices.hidden if name != feature])

    @command
    def keep(self, indices: list[int]) -> None:
        self.subject.work.lock([self.session.modality.features[index] for index in indices])

    @command
    def range(self, edit: dict[str, Any]) -> None:
        ranges, modality = self.session.choices.ranges, self.session.modality
        self.subject.work.narrow(modality.limited(ranges, edit["field"], edit["choice"]))

    @command
    def goal(self, bound: float) -> None:
        self._change(goal=bound)

    @command
    def suggestion(self, which: list[int]) -> None:
        """Try one, given its search's serial number and its place."""
        self.subject.work.try_out(*which)

    @command
    def focus(self, place: int) -> None:
        self.subject.work.chosen = self.subject.work.jobs[place].name

    @command
    def marked(self, which: Marked) -> None:
        if which not in get_args(Marked):
            raise unknown("choice of regions", which, get_args(Marked))
        self._marked = which

    @command
    def workings(self, opened: bool) -> None:
        self._teaching = opened

    @command
    def sample(self, point: int) -> None:
        if workings := payloads.workings(self.subject):
            hidden, values = workings.edits(point)
            self._change(hidden=hidden, values=values)

    @command
    def listen(self, part: int = 0) -> None:
        whole = self.session.modality
        hidden = () if self._display["guess"] else self.session.choices.hidden
        modality, mask = whole.within(part, whole.mask(hidden))
        self.outbox.append(("heard.wav", modality.playback(mask)))

    @command
    def export(self, suffix: str) -> None:
        if not (job := self.subject.work.focus):
            raise ValueError("There is no explanation to export yet.")
        caveat = "This was saved before the sampling had finished."
        # JSON is for `load`, so it holds one model's result and nothing of the screen.
        plain = suffix == "json"
        ties = self.subject.work.ties() if suffix == "html" else []
        found = so_far(job, caveat) if plain else on_screen(self.subject, self._shown, caveat, ties)
        assert found
        alone = job.name is not None and (plain or len(self.subject.work.jobs) == 1)
        model = re.sub(r"\W+", "-", f" {job.name}").rstrip("-") if alone else ""
        self.outbox.append((f"explanation{model}.{suffix}", FORMATS[f".{suffix}"](found)))

    @property
    def _shown(self) -> dict[str, Any]:
        return self._display | {"marked": self._marked}

    def stop(self) -> None:
        self.stopped = self.pending
        if not self.stopped:
            self.subject.work.halt()

    def resume(self) -> None:
        self.subject.work.retry(search=False)
        self.stopped = False

    @command
    def search(self) -> None:
        """Look for suggestions, whatever that costs."""
        self.resume()
        self.subject.work.retry(search=True)

    @command
    def curves(self) -> None:
        """Draw the curves under the sliders, whatever that costs."""
        self.resume()
        self.subject.work.draw_curves()

    def answer(self) -> None:
        self.subject.work.answer(stopped=self.stopped)

    def work(self) -> None:
        if self.pending and not self.stopped:
            self.subject.work.advance(_STEP)
        else:
            self.subject.work.step_idly(stopped=self.stopped)

    @property
    def pending(self) -> bool:
        return self.subject.work.pending

    @property
    def idle(self) -> bool:
        return bool(self.subject.work.idle(stopped=self.stopped))

    @property
    def failures(self) -> list[BaseException]:
        return [error for job in self.subject.work.jobs for error in job.failures.values()]

    def progress(self) -> Payload:
        subject, choices, least = self._baseline
        same = subject is self.subject and self.session.choices.matches(choices)
        changed = not same or self._display["min_weight"] != least
        return payloads.progress(self.subject.work, stopped=self.stopped) | {"changed": changed}

    def payloads(self) -> dict[str, Any]:
        subject, choices = self.subject, self.session.choices
        subject.work.fit(stopped=self.stopped)
        settings = {name: getattr(choices.question, name) for name in QUESTION if name != "target"}
        return payloads.of(
            subject, self.revision, stopped=self.stopped, teaching=self._teaching
        ) | {
            # They take a fit of their own, which only a guess has a use for.
            "_ties": subject.work.ties() if self._guessed else [],
            "_settings": {
                **settings,
                **self._shown,
                "num_samples": choices.num_samples,
                "goal": choices.goal,
                "keep": [self.session.modality.features.index(name) for name in choices.keep],
            },
        }

    def static(self) -> dict[str, str]:
        return static_output.forms(self.subject, self._shown)
