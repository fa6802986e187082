"""All that one Explore has worked out and been told, apart from its traits and messages."""

import time
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import asdict

from ...dataset.dataset_run import DatasetRun
from ...dataset.marks import Dependence, Marks, class_name, collect
from ...dataset.retraining import Retrained, Trainer
from ...errors import complaint
from ...export.payloads import sendable
from ..base import Payload
from . import payloads
from .listing import Listing
from .view import View

# This many failures before any success mean that the model or the options are at fault.
_HOPELESS = 20
_REDRAW_EVERY = 0.6


class Exploration:
    def __init__(self, run: DatasetRun, trainer: Trainer) -> None:
        self.run, self.trainer = run, trainer
        self.listing, self.view = Listing(run), View()
        self.ignored: tuple[str, ...] = ()
        self.expected: dict[str, Hashable] = {}
        self.dependence = Dependence(run, ())
        self.retrained: Retrained | None = None
        self.problem: Exception | None = None
        """What went wrong with the latest change."""
        self.stopped = False
        self._checks_stopped = False
        self._redraw_at = 0.0

    def begin(self, seconds: float) -> None:
        """Work for a moment, and at least until the model has answered."""
        run, deadline = self.run, time.perf_counter() + seconds
        while run.pending and (not run.sample or time.perf_counter() < deadline):
            run.advance(0.05)
            if not run.records and len(run.errors) >= min(_HOPELESS, len(run.instances)):
                raise next(iter(run.errors.values()))

    def mark(self, ignored: Iterable[str], expected: Mapping[str, Hashable]) -> None:
        if (ignored := tuple(ignored)) != self.ignored:
            self.dependence, self._checks_stopped = Dependence(self.run, ignored), False
        self.ignored, self.expected = ignored, dict(expected)

    @property
    def marks(self) -> Marks:
        return collect(self.run, self.ignored, self.expected)

    @property
    def expectations(self) -> dict[str, str]:
        """The expected classes under the names that are shown."""
        return {name: class_name(self.run, target) for name, target in self.expected.items()}

    def telling(self) -> int:
        """An instance on which the old and new models are likely to differ."""
        effects = self.dependence.effects
        return max(sorted(effects), key=effects.__getitem__, default=self.listing.picks()[0][0])

    def halt(self, stopped: bool) -> None:
        self.stopped = self._checks_stopped = stopped

    @property
    def state(self) -> str:
        explaining, checking = self.run.pending, self.dependence.unchecked > 0
        if (explaining and not self.stopped) or (checking and not self._checks_stopped):
            return "running"
        return "stopped" if explaining or checking else "done"

    def step(self, seconds: float) -> bool:
        """Do a little of what is left. True if the screen is due to be drawn again."""
        if self.state != "running":
            return False
        if not self.stopped:
            # Someone who has just made a mark is waiting for its count.
            self.run.advance(seconds / 4 if self.dependence.unchecked > 20 else seconds)
            self.dependence.catch_up()
        self.dependence.advance(seconds)
        return self.state != "running" or time.perf_counter() >= self._redraw_at

    def status(self) -> Payload:
        run = self.run
        total = len(run.instances)
        return {
            "state": self.state,
            "explained": len(run.records),
            "failed": len(run.errors),
            "total": total,
            "seconds": round(run.seconds / max(run.done, 1) * (total - run.done), 1),
            "explaining": run.pending and not self.stopped,
            "error": complaint(self.problem) if self.problem else None,
        }

    def screen(self) -> dict[str, Payload]:
        run, view, started = self.run, self.view, time.perf_counter()
        self.dependence.catch_up()
        key, expected, done = view.feature, self.expectations, self.retrained
        selected = run.summary.finding(key, view.scope) if key else None
        marks = Marks(self.ignored, self.expected, {})
        stale = done and (done.marks.ignored, done.marks.expected) != (self.ignored, self.expected)
        feedback = payloads.marks(run, self.ignored, expected, self.dependence) | {
            "obstacle": self.trainer.obstacle(marks),
            "comparison": done and payloads.comparison(done, stale=bool(stale)),
        }
        drawn = {
            "_view": asdict(view),
            "_headline": payloads.headline(run),
            "_features": payloads.features(run, self.listing, view, selected),
            "_instances": self.listing.page(view, selected, self.dependence, expected),
            "_feedback": feedback,
        }
        # Drawing must not crowd out the explaining.
        self._redraw_at = started + max(_REDRAW_EVERY, 12 * (time.perf_counter() - started))
        return {name: sendable(payload) for name, payload in drawn.items()}
