"""Asking the model in batches, and remembering every answer."""

import time
from typing import Any

import numpy as np

from ..errors import ModelError, NotFiniteError, RequestError, is_out_of_memory
from ..limits import Limit
from ..modalities import Modality
from ..models import TIE, Model, UnsuitableInputError, WritingModel
from ..models.reply import ONE_AT_A_TIME
from ..readable import shorten
from ..samples import Codes, Floats, Indices
from ..sampling.keys import Keys, Ledger, firsts, keys
from .pace import Pace

# What code raises when it is given a kind of input that it does not expect.
_MISREAD = (TypeError, AttributeError, LookupError, ValueError, AssertionError)
_CHECK_INPUT = "Check that this is what it reads."
_GO_ON = "An Explainer keeps the samples so far, and goes on from there when asked again."


class Answers:
    """The model's outputs for one instance. No input is sent twice."""

    def __init__(self, model: Model, modality: Modality, pace: Pace) -> None:
        self._model, self._modality, self._pace = model, modality, pace
        self._rows = Ledger()
        self._stored: Floats = np.empty((0, 0))
        self._decisions: dict[int, int] = {}
        self._texts: dict[int, str] = {}
        self.noisy = False
        self.checked = False
        self.wasted = 0
        """Inputs that the model worked on and gave no usable answer for."""

    def __len__(self) -> int:
        return len(self._rows)

    def output(self, rows: Indices, target: int) -> Floats:
        """One class's output in these rows."""
        return self._model.output(self._stored[: len(self)], target)[rows]

    def stored(self, rows: Indices | list[int]) -> Floats:
        return self._stored[rows]

    def outputs(self, rows: Indices) -> Floats:
        """Every class's output in these rows."""
        return self._model.outputs(self._stored[rows])

    def row(self, codes: Codes) -> int | None:
        """Where the answer for one input is kept, if it has been given."""
        row = self.rows(codes[None]).item()
        return None if row < 0 else row

    def check_noise_beside(self, instance: Codes, others: Codes) -> None:
        """`check_noise`, in one batch with some other inputs, all different."""
        outputs = self._outputs(np.concatenate([instance, instance, others]))
        self._compare(np.repeat(instance, 2, axis=0), outputs[:2])
        self._keep(keys(others), others, outputs[2:])

    def check_noise(self, instance: Codes) -> None:
        """Send the instance twice, before anything else, to see whether the answers differ."""
        twice = np.repeat(instance, 2, axis=0)
        both = None if self._pace.most == 1 else self._in_memory(twice)
        if both is None:
            both = np.concatenate([self._outputs(instance), self._outputs(instance)])
        self._compare(twice, both)

    def _compare(self, twice: Codes, both: Floats) -> None:
        self._require_finite(twice, both)
        instance, (first, second) = twice[:1], both
        self.noisy = not np.allclose(first, second, rtol=1e-4, atol=1e-5 * np.abs(first).max())
        self.checked = True
        self._keep(keys(instance), instance, first[None])

    def reserve(self, rows: int) -> None:
        """Refuse this many rows, or make room for them, once the model's width is known."""
        if len(self):
            Limit.ANSWERS.check(rows * self._stored.shape[1])
            self._pace.allow_for(self._stored[0].nbytes)
            self._make_room(rows)

    def _make_room(self, rows: int) -> None:
        if rows > len(self._stored):
            # Rows take no memory until they are written.
            larger = np.empty((rows, self._stored.shape[1]), self._stored.dtype)
            larger[: len(self)] = self._stored[: len(self)]
            self._stored = larger

    def ask(self, codes: Codes, seconds: float) -> Indices:
        """Answer as many of the first codes as one batch allows, and return their rows."""
        size = self._model.meter.batch(self._pace.size(seconds), self._pace.most)
        names = keys(codes[: size if size > 64 else 4 * size])
        rows = self._rows.find(names)
        if (known := rows >= 0)[0]:
            # What is known already is handed over first, in case the model then fails.
            return rows if known.all() else rows[: known.argmin()]
        new = np.flatnonzero(firsts(names) & ~known)
        rows, new = rows[: new[size] if len(new) > size else None], new[:size]
        start = len(self)
        self._send(names[new], codes.take(new, axis=0))
        rows[new] = np.arange(start, len(self))
        if len(repeats := np.flatnonzero(rows < 0)):
            rows[repeats] = self._rows.find(names[repeats])
        return rows

    def unknown(self, codes: Codes) -> Codes:
        """The distinct ones of these inputs that have no answer yet."""
        names = keys(codes)
        return codes.compress(firsts(names) & (self._rows.find(names) < 0), axis=0)

    def rows(self, codes: Codes) -> Indices:
        """Where the answers for these inputs are kept, or -1."""
        return self._rows.find(keys(codes))

    def receive(self, codes: Codes, reply: Any, *, twice: bool) -> None:
        """Keep the reply to inputs that were sent elsewhere. `twice` makes it the noise check."""
        self._model.meter.count(len(codes))
        outputs = self._model.record(reply, len(codes))
        if twice:
            self._compare(codes, outputs)
        else:
            self._keep(keys(codes), codes, outputs)

    def ask_all(self, codes: Codes) -> Floats:
        """The output rows for all of these codes."""
        rows: list[int] = []
        while len(rows) < len(codes):
            rows += self.ask(codes[len(rows) :], 0.5).tolist()
        return self._stored[rows]

    def decide(self, codes: Codes) -> tuple[Floats, Indices]:
        """Every class's output for each of these codes, and the class that the model predicts."""
        outputs = self._model.outputs(self.ask_all(codes))
        return outputs, self._model.decide(outputs, lambda rows: self._judged(codes[rows]))

    def judged(self, codes: Codes) -> bool:
        """Whether the model was asked for its own decision on the first of these."""
        return keys(codes[:1]).item() in self._decisions

    def _judged(self, codes: Codes) -> Indices | None:
        names, modality = keys(codes).tolist(), self._modality
        new = list(
            {name: i for i, name in enumerate(names) if name not in self._decisions}.values()
        )
        for start in range(0, len(new), self._pace.most):
            rows = new[start : start + self._pace.most]
            self._model.meter.count(len(rows))
            try:
                own = self._model.judge(modality.batch(codes[rows]), modality.layout, len(rows))
            except Exception as error:
                self.wasted += len(rows)
                raise ModelError(self._failure(error, codes[rows]), _GO_ON) from error
            winners = [TIE] * len(rows) if own is None else own.tolist()
            self._decisions.update(zip((names[row] for row in rows), winners, strict=True))
            if own is None:
                return None
        return np.array([self._decisions[name] for name in names], dtype=np.intp)

    def written(self, codes: Codes) -> str | None:
        """What the model writes for one input, if that is known without a call."""
        model, row = self._writer, self.row(codes)
        if model.reading.keeps_replies and row is not None:
            return model.reading.written(self._stored[[row]])[0]
        # The first row is the instance.
        if model.answer and model.given is None and row == 0:
            return model.answer.text
        return self._texts.get(keys(codes[None]).item())

    def write(self, codes: Codes) -> str:
        """What the model writes for one input."""
        model, modality = self._writer, self._modality
        if model.reading.keeps_replies:
            self.ask_all(codes[None])
        if (text := self.written(codes)) is None:
            model.meter.count(1)
            try:
                [text] = model.write(modality.batch(codes[None]), modality.layout)
            except (UnsuitableInputError, RequestError):
                raise
            except Exception as error:
                raise ModelError(self._failure(error, codes[None]), _GO_ON) from error
            self._texts[keys(codes[None]).item()] = text
        return text

    def repeat(self, rows: list[int]) -> None:
        """Have the model reply again to the inputs in these rows."""
        self._model.meter.count(len(rows))
        try:
            self._writer.reading.repeat(self.stored(rows))
        except RequestError as error:
            self.wasted += error.requests
            raise

    @property
    def _writer(self) -> WritingModel:
        if not isinstance(self._model, WritingModel):
            raise ValueError(
                "This model is not known to write, so it has no text to give.\nUse what_if for its "
                "output, or wrap a function from a prompt to a text as LanguageModel(function)."
            )
        return self._model

    def _send(self, names: Keys, codes: Codes) -> None:
        """Halving a batch either gets it into memory, or finds the input that is to blame."""
        half = len(codes) // 2
        try:
            outputs = self._in_memory(codes)
        except ModelError as error:
            if not half or isinstance(error, RequestError):
                raise
            self._send(names[:half], codes[:half])
            self._send(names[half:], codes[half:])
            raise ModelError(
                f"{error.problem}\nIt then answered each part of it. Try a lower batch_size.",
                _GO_ON,
            ) from error.__cause__
        if outputs is not None:
            self._keep(names, codes, outputs)
        else:
            self._send(names[:half], codes[:half])
            self._send(names[half:], codes[half:])

    def _in_memory(self, codes: Codes) -> Floats | None:
        """None if the batch is too large. The error is gone by then, with all that it held."""
        try:
            return self._outputs(codes)
        except RequestError:
            raise
        except ModelError as error:
            if len(codes) == 1 or not is_out_of_memory(error.__cause__):
                raise
        # That batch was never run, and another machine would not have had to try it.
        self.wasted -= len(codes)
        self._pace.most = min(self._pace.most, len(codes) // 2)
        return None

    def _outputs(self, codes: Codes) -> Floats:
        self._model.meter.count(len(codes))
        started = time.perf_counter()
        batch = self._modality.batch(codes)
        try:
            reply = self._model.call(batch, self._modality.layout)
        except UnsuitableInputError:
            raise
        except RequestError as error:
            self.wasted += error.requests
            raise
        except Exception as error:
            self.wasted += len(codes)
            if self._model.answered:
                raise ModelError(self._failure(error, codes), _GO_ON) from error
            raise ModelError(f"{self._failure(error, codes)}\n{self._fix(error, codes)}") from error
        outputs = self._model.record(reply, len(codes), lambda i: self._modality.grounds(codes[i]))
        self._pace.record(len(codes), time.perf_counter() - started)
        return outputs

    def _failure(self, error: Exception, codes: Codes) -> str:
        alike = (codes == codes[0]).all()
        what = self._modality.quote(codes[0]) if alike else f"a batch of {len(codes):,} inputs"
        return f"The model failed on {what}: {type(error).__name__}: {shorten(str(error), 600)}"

    def _fix(self, error: Exception, codes: Codes) -> str:
        """What to try, for a model that has never answered."""
        given = f"It was given {self._modality.batch_form(codes)}."
        if not isinstance(error, _MISREAD):
            return given
        return f"{given} {ONE_AT_A_TIME if self._takes_one(codes[0]) else _CHECK_INPUT}"

    def _takes_one(self, codes: Codes) -> bool:
        """Whether the model answers when it is given the bare instance."""
        if not self._model.opaque:
            return False
        self.wasted += 1
        try:
            self._model.call(self._modality.instance(codes), self._modality.layout)
        except Exception:
            return False
        return True

    def _require_finite(self, codes: Codes, outputs: Floats) -> None:
        if not np.isfinite(outputs).all():
            self.wasted += int(np.count_nonzero(~np.isfinite(outputs).all(axis=1)))
            bad = int(np.argmin(np.isfinite(outputs).all(axis=1)))
            raise NotFiniteError(
                f"The model returned {'NaN' if np.isnan(outputs[bad]).any() else 'infinity'} for "
                f"{self._modality.quote(codes[bad])}.\nIt must give finite numbers for any input.",
                _GO_ON,
            )

    def _keep(self, names: Keys, codes: Codes, outputs: Floats) -> None:
        if not np.isfinite(outputs).all():
            finite = np.flatnonzero(np.isfinite(outputs).all(axis=1))
            self._keep(names[finite], codes[finite], outputs[finite])
            self._require_finite(codes, outputs)
        start, stop = len(self._rows), len(self._rows) + len(names)
        if not start:
            self._stored = np.empty((0, outputs.shape[1]), outputs.dtype)
        if stop > len(self._stored):
            self._make_room(stop + start // 2)
        self._stored[start:stop] = outputs
        self._rows.add(names)
