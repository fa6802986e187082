"""One result, as users and the widget read it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import readable
from ..core.engine import Engine
from ..modalities.table import Table
from ..modalities.table.cells import same, wording
from ..models.kinds import VALUE, Kind
from ..samples import Codes
from .moves import decode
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
        The class that the model now gives. For a range, the output that it applies to.
    prediction
        The model's output for `label` on `instance`.
    """

    instance: Any
    changes: dict[str, Any]
    label: Hashable
    prediction: float
    _hidden: list[str] = field(default_factory=list)
    """For the widget's `hidden` trait."""
    _values: dict[Hashable, Any] = field(default_factory=dict)
    """For the widget's `values` trait, under the keys of `Table.fields`."""
    _edits: tuple[Edit, ...] = ()
    _name: str = ""
    """`label` as it is shown."""
    _kind: Kind = VALUE
    _tied: bool = False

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
        if self._hidden:
            steps = f"hide {readable.listing(self._hidden, _SPELT_OUT)}"
        else:
            moves = [f"{edit.name} from {edit.before} to {edit.after}" for edit in self._edits]
            rest = f" and {len(moves) - _SPELT_OUT} more" * (len(moves) > _SPELT_OUT)
            steps = f"change {', '.join(moves[:_SPELT_OUT])}{rest}"
        figure = f" {self._kind.show(self.prediction)}" * self._kind.graded
        return f"{steps} → {self._name}{figure}" + ", a tie" * self._tied


def describe(engine: Engine, codes: Codes, verdict: Verdict) -> Counterfactual:
    modality, model = engine.modality, engine.model
    changes: dict[str, Any] = {}
    values: dict[Hashable, Any] = {}
    edits = []
    for feature, code in decode(codes):
        name = modality.features[feature]
        if isinstance(modality, Table):
            changes[name], cells, before, after = _moved(modality, feature, code)
            values |= cells
        else:
            changes[name], before, after = None, "", ""
        edits.append(Edit(feature, name, before, after))
    return Counterfactual(
        modality.instance(codes),
        changes,
        model.targets[verdict.target],
        verdict.output,
        [] if isinstance(modality, Table) else list(changes),
        values,
        tuple(edits),
        model.names[verdict.target],
        model.kind,
        verdict.tied,
    )


def _moved(table: Table, feature: int, row: int) -> tuple[Any, dict[Hashable, Any], str, str]:
    """A feature's new value, the same as edits, and the wording of the old and the new."""
    group, keys = table.groups[feature], table.keys
    pairs = {i: (table.frame.value(0, i), table.frame.value(row, i)) for i in group.members}
    moved = {index: pair for index, pair in pairs.items() if not same(*pair)}
    cells = {keys[index]: new for index, (_, new) in moved.items()}
    if group.categories:
        after = table.shown(group, row)
        category = after if any(new for _, new in pairs.values()) else None
        if group.name in keys:
            return cells, cells, table.shown(group), after
        return (
            cells if category is None else after,
            {group.name: category},
            table.shown(group),
            after,
        )
    olds, news = zip(*(_told_apart(*pair) for pair in moved.values()), strict=True)
    if len(pairs) > 1:
        names = [table.columns[index].name for index in moved]
        olds, news = (tuple(map("{} {}".format, names, texts)) for texts in (olds, news))
    alone = len(pairs) == 1 and table.columns[group.members[0]].name == group.name
    return next(iter(cells.values())) if alone else cells, cells, ", ".join(olds), ", ".join(news)


def _told_apart(old: Any, new: Any) -> tuple[str, str]:
    digits = next((d for d in range(4, 17) if wording(old, d) != wording(new, d)), 4)
    return wording(old, digits), wording(new, digits)
