"""One result, as users and the widget read it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import readable
from ..core.engine import Engine
from ..models import WritingModel
from ..models.kinds import Kind
from ..samples import Codes
from .moves import Change
from .trials import Verdict

_SPELT_OUT = 8


class Edit(NamedTuple):
    """One changed feature, for a sentence. `before` and `after` are empty if it is hidden."""

    feature: int
    name: str
    before: str
    after: str


@dataclass(frozen=True, eq=False, repr=False)
class Counterfactual:
    """A change to the instance, and what the real model made of it.

    Attributes
    ----------
    instance
        The changed instance, of the same type as `x`.
    changes
        Each changed feature's new value, or None where it is hidden. A one-hot group has its new
        category, and any other group of columns has ``{column: value}``.
    label
        The class that the model now gives. For a range, the output that it applies to. For a
        model that writes, the new answer.
    prediction
        The model's output for `label` on `instance`, or for the target if it writes.
    unusual
        What makes a changed row unlike those of `data`, in words. It is empty if nothing does.
    """

    instance: Any
    changes: dict[str, Any]
    label: Hashable
    prediction: float
    _sentence: str = ""
    unusual: str = ""

    def __eq__(self, other: object) -> bool:
        # An array or a frame has no plain equality, and the changes fix the instance anyway.
        if not isinstance(other, Counterfactual):
            return NotImplemented
        return all(
            vars(self)[key] == vars(other)[key] for key in ("changes", "label", "prediction")
        )

    def __hash__(self) -> int:
        return hash((frozenset(self.changes), self.label))

    def __repr__(self) -> str:
        return f"<Counterfactual: {self}>"

    def __str__(self) -> str:
        return self._sentence + f" ({self.unusual})" * bool(self.unusual)


@dataclass(frozen=True)
class Suggestion:
    """A counterfactual, with what the widget needs to word it and to try it."""

    counterfactual: Counterfactual
    hidden: list[str]
    values: dict[Hashable, Any]
    edits: tuple[Edit, ...]
    name: str
    """The label as it is shown."""
    tied: bool


def describe(engine: Engine, codes: Codes, change: Change, verdict: Verdict) -> Suggestion:
    modality, model = engine.modality, engine.model
    changes, values, hidden, edits = {}, {}, [], []
    for feature, code in change:
        name, new = modality.features[feature], modality.replacement(feature, code)
        changes[name] = new.value
        values.update(new.values)
        hidden += [] if new.values else [name]
        edits.append(Edit(feature, name, new.before, new.after))
    name, label = model.names[verdict.target], model.targets[verdict.target]
    words = sentence(edits, hidden, name, model.kind, verdict.output) + ", a tie" * verdict.tied
    if model.kind.lost and verdict.output <= (model.level(verdict.target) or 0):
        figure = f" ({model.kind.show(verdict.output)})" * (verdict.output > 0)
        words = f"{_steps(edits, hidden)} → {name} is {model.kind.lost}{figure}"
    if isinstance(model, WritingModel):
        label = engine.what_ifs.write(codes)
        name = f"“{readable.shorten(' '.join(label.split()), 120)}”"
        words = f"{_steps(edits, hidden)} → {name}"
    found = Counterfactual(
        modality.instance(codes), changes, label, verdict.output, words, modality.oddity(change)
    )
    return Suggestion(found, hidden, values, tuple(edits), name, verdict.tied)


def sentence(edits: Sequence[Edit], hidden: list[str], name: str, kind: Kind, output: float) -> str:
    return f"{_steps(edits, hidden)} → {name}" + f" {kind.show(output)}" * kind.graded


def _steps(edits: Sequence[Edit], hidden: list[str]) -> str:
    steps = [f"hide {readable.listing(hidden, _SPELT_OUT)}"] if hidden else []
    if moves := [f"{e.name} from {e.before} to {e.after}" for e in edits if e.name not in hidden]:
        rest = f" and {len(moves) - _SPELT_OUT} more" * (len(moves) > _SPELT_OUT)
        steps.append(f"change {', '.join(moves[:_SPELT_OUT])}{rest}")
    return " and ".join(steps)
