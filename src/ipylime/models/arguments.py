"""The parts of an instance as the arguments of a PyTorch module's `forward`."""

import inspect
import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..layout import Holds, Layout
from ..readable import position, shorten
from .arrays import as_array
from .first_layers import in_graph, watching
from .intake import Intake, exported, intake, reader_of
from .media import Note
from .predictor import UnsuitableInputError
from .sharing import Share, column_names, like_x, matched, shares
from .tensors import as_input, placed
from .twin import twin

# What code raises when it is given a dict in place of a tensor, or the other way round.
_MISREAD = (TypeError, AttributeError, LookupError)
# An input that meets no layer alone may be joined to others by its channels, or serve as an index.
_GUESSES: list[dict[Holds, Intake]] = [
    {"pixels": Intake(channels=1)},
    dict.fromkeys(("pixels", "voxels", "waves"), Intake(channels=1, dimensions=3)),
    dict.fromkeys(("rows", "waves"), Intake(indices=True)),
]


@dataclass(frozen=True)
class Call:
    args: Sequence[Any]
    kwargs: dict[str, Any]
    count: int | None = None
    """How many instances it holds, if that is known."""


@dataclass(frozen=True)
class _Signature:
    names: list[str]
    optional: list[str]
    positional: int = 0
    """How many of the first can be given by position."""
    rest: str | None = None
    """`*` or `**`, if any other parts are taken by position or by name."""

    @property
    def needed(self) -> list[str]:
        return [name for name in self.names if name not in self.optional]


@dataclass
class _Way:
    """One way to hand over the parts."""

    pick: Callable[[list[Share]], dict[Hashable, Share]]
    """The share of each of the module's inputs."""
    pack: Callable[[dict[Hashable, Any]], tuple[Sequence[Any], dict[str, Any]]]
    takes: dict[Hashable, Intake] = field(default_factory=dict)
    guess: dict[Holds, Intake] = field(default_factory=dict)
    """What stands in for each kind of input whose first layer was not seen."""


class Arguments:
    """Settles how the parts go in by trying the instance itself, and watching where each leads."""

    def __init__(self, module: Any, batch: Any, layout: Layout, note: Note) -> None:
        self._module, self._note = module, note
        self._reader = reader_of(twin(module))
        self._like = intake(module).like
        self._way = self._settle(batch[:1], layout)
        sizes = [takes.batch for takes in self._way.takes.values()] or [Intake().batch]
        self.batch = max(least for least, _ in sizes), min(most for _, most in sizes)
        """The fewest and the most instances in one call."""

    def __call__(self, batch: Any, layout: Layout) -> Call:
        tensors = self._tensors(self._way, shares(batch, layout), self._note)
        return Call(*self._way.pack(tensors), len(batch))

    def _settle(self, batch: Any, layout: Layout) -> _Way:
        if hasattr(self._reader, "range_constraints"):
            return self._exported()
        signature, names = _signature(self._reader), [slot.name for slot in layout.slots]
        needed = signature.needed
        # Two copies, since layers that squeeze or normalise a batch may refuse one.
        parts, failure = shares(batch * 2, layout), None
        if len(needed) == 1 and position(needed[0], names) is None and signature.rest != "*":
            whole = self._whole(batch, layout, needed[0])
            if (failure := self._follow(whole, parts)) is None:
                return whole
        try:
            apart = self._apart(signature, parts)
        except UnsuitableInputError as refusal:
            if failure is None:
                raise
            if not isinstance(failure, _MISREAD):
                raise failure from None
            reason = shorten(str(failure).partition("\n")[0], 120)
            problem, _, advice = str(refusal).partition("\n")
            raise UnsuitableInputError(
                f"{problem} Given them all in one {type(like_x(batch, layout, names)).__name__}, "
                f"it failed: {type(failure).__name__}: {reason}\n{advice}"
            ) from failure
        # If this fails too, the call itself will say how.
        self._follow(apart, parts)
        return apart

    def _whole(self, batch: Any, layout: Layout, argument: str) -> _Way:
        way = _Way(
            lambda parts: {part.name: part for part in parts},
            lambda tensors: ([like_x(batch, layout, list(tensors.values()))], {}),
        )
        self._read_graph(way, {slot.name: (argument, slot.path[0]) for slot in layout.slots})
        return way

    def _apart(self, signature: _Signature, parts: list[Share]) -> _Way:
        names, count = list(signature.names), signature.positional
        # Hugging Face models take any keyword, and ignore most.
        if signature.rest and not hasattr(self._reader, "config"):
            given = [part.name for part in parts]
            others = [str(name) for name in given if position(name, names) is None]
            lacking = [name for name in signature.needed if position(name, given) is None]
            names += others[len(lacking) :]
            count = len(names) if signature.rest == "*" else count

        def pick(parts: list[Share]) -> dict[Hashable, Share]:
            found = matched(parts, names, self._note, signature.optional)
            return {name: share for name, share in zip(names, found, strict=True) if share}

        def pack(tensors: dict[Any, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
            # Hooks and wrappers see only what is given by position, so all that can be is.
            given = next((n for n, name in enumerate(names) if name not in tensors), len(names))
            ordered = names[: min(given, count)]
            rest = {name: one for name, one in tensors.items() if name not in ordered}
            return [tensors[name] for name in ordered], rest

        way = _Way(pick, pack)
        self._read_graph(way, {name: (str(name), None) for name in pick(parts)})
        return way

    def _exported(self) -> _Way:
        """A program declares each input's shape and type, and the containers that they come in."""
        tree, reader = sys.modules["torch"].utils._pytree, self._reader
        nodes = [node for node in reader.graph.nodes if node.op == "placeholder"]
        paths = tree.tree_flatten_with_path(tree.tree_unflatten(nodes, reader._in_spec))[0]
        names = [getattr(path[-1], "key", node.name) for path, node in paths]
        examples = {name: node.meta["val"] for name, node in zip(names, nodes, strict=True)}
        inputs = [name for name in names if hasattr(examples[name], "shape")]

        def pick(parts: list[Share]) -> dict[Hashable, Share]:
            found = matched(parts, inputs, self._note)
            return {name: share for name, share in zip(inputs, found, strict=True) if share}

        def pack(tensors: dict[Any, Any]) -> Any:
            return tree.tree_unflatten(list((examples | tensors).values()), reader._in_spec)

        takes = {name: exported(reader, examples[name], self._like) for name in inputs}
        return _Way(pick, pack, takes)

    def _read_graph(self, way: _Way, places: dict[Hashable, tuple[str, Any]]) -> None:
        if isinstance(self._reader, sys.modules["torch"].jit.ScriptModule):
            found = {name: in_graph(self._reader, *place) for name, place in places.items()}
            way.takes = {name: takes for name, takes in found.items() if takes}

    def _follow(self, way: _Way, parts: list[Share]) -> Exception | None:
        """Call the module until no new first layer turns up. Returns the last call's failure."""
        torch = sys.modules["torch"]
        while True:
            tensors, failure = self._tensors(way, parts, lambda _: None), None
            args, kwargs = way.pack(tensors)
            found: dict[int, Intake] = {}
            try:
                with torch.no_grad(), watching(list(tensors.values()), found):
                    twin(self._module)(*args, **kwargs)
            except Exception as error:
                failure = error
            names = list(tensors)
            new = {names[n]: takes for n, takes in found.items() if names[n] not in way.takes}
            if not new:
                break
            way.takes |= new
        # The module's own code may turn a volume as it was given into what its layers read.
        turned = {
            name: replace(takes, dimensions=None)
            for name, takes in way.takes.items()
            if takes.dimensions and not takes.channels
        }
        if failure and turned:
            trial = replace(way, takes=way.takes | turned)
            if self._follow(trial, parts) is None:
                way.takes, way.guess = trial.takes, trial.guess
                return None
        unplaced = way.pick(parts).keys() - way.takes.keys()
        for guess in _GUESSES if failure and unplaced and not way.guess else ():
            trial = replace(way, takes=dict(way.takes), guess=guess)
            if self._follow(trial, parts) is None:
                way.takes, way.guess = trial.takes, guess
                return None
        return failure

    def _tensors(self, way: _Way, parts: list[Share], note: Note) -> dict[Hashable, Any]:
        tensors = {}
        for name, share in way.pick(parts).items():
            with share.bound_for(name):
                takes = way.takes.get(name) or way.guess.get(share.layout.holds)
                tensors[name] = self._tensor(share, takes, note)
        return tensors

    def _tensor(self, share: Share, found: Intake | None, note: Note) -> Any:
        if share.absent:
            return None
        # Whole numbers of no known kind are as often positions or lengths as amounts.
        takes = found or Intake(indices=share.layout.holds == "anything")
        takes = replace(takes, like=self._like) if takes.like is None else takes
        # On its usual way, a frame's whole numbers become floats.
        batch = (
            as_array(share.batch) if takes.indices and column_names(share.batch) else share.batch
        )
        tensor = as_input(batch, share.layout, self._module, takes, note)
        if str(getattr(share.batch, "dtype", "")) == "bool" and not (
            found and found.like is not None
        ):
            tensor = tensor.bool()
        if takes.features == 1 and getattr(tensor, "ndim", None) == 1:
            tensor = tensor[:, None]
        return placed(tensor, takes.like, takes.dtype)


def _signature(module: Any) -> _Signature:
    """Arguments whose default is neither None nor missing are settings, and take no part."""
    if isinstance(module, sys.modules["torch"].jit.ScriptModule):
        own = module.forward.schema.arguments[1:]
        names = [one.name for one in own if one.default_value is None]
        return _Signature(names, [one.name for one in own if one.has_default_value()])
    names, optional, rest, positional, open_ = [], [], None, 0, True
    for one in inspect.signature(module.forward).parameters.values():
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            rest = rest or ("*" if one.kind == one.VAR_POSITIONAL else "**")
        elif one.default is one.empty or one.default is None:
            names.append(one.name)
            optional += [one.name] * (one.default is None)
            positional += open_ and one.kind != one.KEYWORD_ONLY
        else:
            open_ = False
    return _Signature(names, optional, positional, rest)
