"""Asking the model in batches, and remembering every answer."""

import time

import numpy as np

from .modalities import Modality
from .models import Model, UnsuitableInputError
from .models.reply import ONE_AT_A_TIME
from .readable import shorten
from .samples import Codes, Floats, Indices
from .sampling.keys import keys

_MOST_ROWS = 1024
_MOST_BYTES = 2**24


class Pace:
    """Finds the batch size that takes a given time and fits in memory."""

    def __init__(self, input_bytes: int, fixed: int | None) -> None:
        self._fixed = fixed is not None
        self.most = fixed or max(1, min(_MOST_ROWS, _MOST_BYTES // input_bytes))
        self._largest = 0
        self._quickest = np.inf
        self.seconds_per_row = 0.0

    def size(self, seconds: float) -> int:
        if self._fixed:
            return self.most
        # A model that is slow even on a few rows would waste most of a short batch on its start-up.
        rows = max(seconds, 3 * self._quickest) / max(self.seconds_per_row, 1e-9)
        return int(max(1, min(rows, 16 * self._largest, self.most)))

    def record(self, rows: int, seconds: float) -> None:
        self._quickest = min(self._quickest, seconds)
        # A small batch, such as a what-if, says little about large ones unless it was quicker.
        if 4 * rows >= self._largest or seconds > 0.2 or seconds / rows < self.seconds_per_row:
            self.seconds_per_row = seconds / rows
        self._largest = max(self._largest, rows)


class Answers:
    """The model's outputs for one instance. No input is sent twice."""

    def __init__(self, model: Model, modality: Modality, pace: Pace) -> None:
        self._model, self._modality, self._pace = model, modality, pace
        self._rows: dict[int, int] = {}
        self._stored: Floats = np.empty((0, 0))
        self.noisy = False
        self.checked = False

    def __len__(self) -> int:
        return len(self._rows)

    def output(self, rows: Indices, target: int) -> Floats:
        """One class's output in these rows."""
        return self._model.output(self._stored[: len(self)], target)[rows]

    def check_noise(self, instance: Codes) -> None:
        """Send the instance twice, before anything else, to see whether the answers differ."""
        twice = np.repeat(instance, 2, axis=0)
        batches = [twice] if self._pace.most > 1 else [instance, instance]
        first, second = np.concatenate([self._outputs(codes) for codes in batches])
        self._keep(keys(instance).tolist(), instance, first[None])
        self.noisy = not np.allclose(first, second, rtol=1e-4, atol=1e-5 * np.abs(first).max())
        self.checked = True

    def ask(self, codes: Codes, seconds: float) -> Indices:
        """Answer as many of the first codes as one batch allows, and return their rows."""
        size = self._pace.size(seconds)
        wanted = keys(codes[: size if size > 64 else 4 * size]).tolist()
        rows = self._rows
        new = dict(zip(wanted, range(len(wanted)), strict=True))
        for key in new.keys() & rows.keys():
            del new[key]
        if new and wanted[0] in rows:
            # What is known already is handed over first, in case the model then fails.
            wanted, new = wanted[: wanted.index(next(iter(new)))], {}
        elif len(new) > size:
            wanted = wanted[: wanted.index(list(new)[size])]
            new = dict(list(new.items())[:size])
        if new:
            self._send(list(new), codes.take(np.fromiter(new.values(), np.intp, len(new)), axis=0))
        return np.fromiter(map(rows.__getitem__, wanted), dtype=np.intp, count=len(wanted))

    def ask_all(self, codes: Codes) -> Floats:
        """The output rows for all of these codes."""
        rows: list[int] = []
        while len(rows) < len(codes):
            rows += self.ask(codes[len(rows) :], 0.5).tolist()
        return self._stored[rows]

    def _send(self, names: list[int], codes: Codes) -> None:
        try:
            self._keep(names, codes, self._outputs(codes))
        except ModelError as error:
            if len(codes) == 1:
                raise
            # Halving either gets the batch into memory, or finds the input that is to blame.
            half, cause = len(codes) // 2, f"{error.__cause__!r}".lower()
            crowded = any(sign in cause for sign in ("memory", "resourceexhausted"))
            if crowded:
                self._pace.most = min(self._pace.most, half)
            self._send(names[:half], codes[:half])
            self._send(names[half:], codes[half:])
            if not crowded:
                raise

    def _outputs(self, codes: Codes) -> Floats:
        started = time.perf_counter()
        batch = self._modality.batch(codes)
        try:
            reply = self._model.call(batch, self._modality.layout)
        except UnsuitableInputError:
            raise
        except Exception as error:
            raise ModelError(self._failure(error, codes)) from error
        outputs = self._model.record(reply, len(codes))
        self._pace.record(len(codes), time.perf_counter() - started)
        return outputs

    def _failure(self, error: Exception, codes: Codes) -> str:
        what, advice = self._modality.quote(codes[0]), _GO_ON
        if not self._model.answered:
            fix = ONE_AT_A_TIME if self._model.opaque else "Check that this is what it reads."
            advice = f"It was given {self._modality.batch_form(codes)}. {fix}"
        elif len(codes) > 1:
            what = f"a batch of {len(codes):,} inputs, though it then answered each part of it"
            advice = f"Try a lower batch_size. {_GO_ON}"
        cause = f"{type(error).__name__}: {shorten(str(error), 600)}"
        return f"The model failed on {what}: {cause}\n{advice}"

    def _keep(self, names: list[int], codes: Codes, outputs: Floats) -> None:
        if not np.isfinite(outputs).all():
            finite = np.flatnonzero(np.isfinite(outputs).all(axis=1))
            self._keep([names[row] for row in finite], codes[finite], outputs[finite])
            bad = int(np.argmin(np.isfinite(outputs).all(axis=1)))
            raise ValueError(
                f"The model returned {'NaN' if np.isnan(outputs[bad]).any() else 'infinity'} for "
                f"{self._modality.quote(codes[bad])}.\n"
                f"It must give finite numbers for every input. {_GO_ON}"
            )
        start, stop = len(self._rows), len(self._rows) + len(names)
        if not start:
            self._stored = np.empty((0, outputs.shape[1]), outputs.dtype)
        if stop > len(self._stored):
            room = np.empty((stop - start + start // 2, outputs.shape[1]), self._stored.dtype)
            self._stored = np.concatenate([self._stored, room])
        self._stored[start:stop] = outputs
        self._rows.update(zip(names, range(start, stop), strict=True))


_GO_ON = "An Explainer keeps the samples so far, and goes on from there when asked again."


class ModelError(RuntimeError):
    """The user's model raised the exception that caused this one."""
