"""The two ways in which parts are put together: side by side, or inside another instance."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...layout import Ground, Layout, Slot
from ...readable import loose, shorten
from ...samples import Codes
from ..base import Modality, Options
from ..registry import part_kind
from .choices import held, is_gap, options_by_part
from .composite import Composite
from .members import blamed
from .places import at, is_chat, places, rebuilt

_SHOWN = 2000
_UNKNOWN = Layout("value", "anything")


class Parts(Composite):
    """A dict, a tuple or a chat. A batch is a list of instances of the same shape."""

    layout = Layout("instance with parts", "several")

    def __init__(self, x: Any, options: Options) -> None:
        self._paths, self._features = places(x), options.features
        values = {name: at(x, path) for name, path in self._paths.items()}
        parts: dict[str, Modality | str] = {}
        slots, fixed = [], held(options, list(values))
        self._still: list[Ground] = []
        for name, own in options_by_part(values, options).items():
            if name in fixed or is_gap(values[name]):
                layout, sent, grounds = _fixed(values[name], own)
                parts[name] = _shown(sent if isinstance(sent, list) else values[name])
                values[name] = sent
                self._still += [replace(ground, part=name) for ground in grounds]
            else:
                with blamed(name):
                    parts[name] = built = part_kind(values[name], own)(values[name], own)
                layout = built.layout
            slots.append(Slot(name, self._paths[name], layout))
        self.layout = replace(self.layout, slots=tuple(slots), chat=is_chat(x))
        self.join(parts)
        [self._x] = rebuilt(x, {path: [values[name]] for name, path in self._paths.items()}, 1)

    def assemble(self, inputs: Sequence[tuple[Modality, Codes]]) -> list[Any]:
        columns = {
            self._paths[one.name]: maker.instances(codes)
            for one, (maker, codes) in zip(self.members, inputs, strict=True)
        }
        return list(rebuilt(self._x, columns, len(inputs[0][1])))

    def grounds(self, codes: Codes) -> list[Ground]:
        return super().grounds(codes) + self._still

    def retyped(self, text: Any, part: int | None) -> Any:
        name = list(self._paths)[part or 0]
        new = self.member(name).modality.retyped(text, None)
        return next(iter(rebuilt(self._x, {self._paths[name]: [new]}, 1)))

    def resplit(self, choice: Any, part: int | None) -> Any:
        name, given = list(self._paths)[part or 0], self._features
        if not isinstance(given, Mapping):
            given = {} if given is None else {one.name: given for one in self.members}
        others = {key: one for key, one in given.items() if loose(key) != loose(name)}
        return others | {name: self.member(name).modality.resplit(choice, None)}


class Hosted(Composite):
    """An instance whose own modality leaves some of its values to others."""

    def __init__(self, host: Modality) -> None:
        self._host, self.layout, self.reads_data = host, host.layout, host.reads_data
        parts: dict[str, Modality | str] = {}
        for name, (value, own) in host.guests.items():
            with blamed(name):
                parts[name] = "" if is_gap(value) else part_kind(value, own)(value, own)
        self.join(parts | {"": host})

    @property
    def header(self) -> Any:
        return self._host.header

    def assemble(self, inputs: Sequence[tuple[Modality, Codes]]) -> Any:
        *guests, (host, codes) = inputs
        names = (one.name for one in self.members)
        batches = (maker.instances(own) for maker, own in guests)
        return host.batch_around(codes, dict(zip(names, batches, strict=False)))

    def instance(self, codes: Codes) -> Any:
        *guests, host = self.members
        values = {one.name: one.modality.instance(one.codes(codes)) for one in guests}
        return host.modality.instance_around(host.codes(codes), values)

    def retyped(self, text: Any, part: int | None) -> Any:
        host, name = self.members[-1], list(self._host.guests)[part or 0]
        return host.modality.instance_around(host.blank, {name: text})


def _shown(value: Any) -> str:
    if is_gap(value):
        return ""
    texts = value if isinstance(value, list | tuple) else [value]
    if all(isinstance(one, str | int | float) for one in texts):
        # A text stays whole, since a model may find something anywhere in it.
        text = value if isinstance(value, str) else shorten("\n\n".join(map(str, texts)), _SHOWN)
        return text.encode(errors="replace").decode()
    return f"({type(value).__name__})"


def _fixed(value: Any, options: Options) -> tuple[Layout, Any, list[Ground]]:
    """A part that is not explained can be anything. It reaches the model as it would if it were."""
    grounds = [Ground(None, value, np.arange(len(value)))] if isinstance(value, str) else []
    try:
        kind = part_kind(value, options)
        if kind.layout.holds == "lists" and hasattr(value, "shape"):
            return kind.layout, list(value), []
        if is_gap(value) or not (kind.layout.has_channels or kind.reads_data):
            return kind.layout, value, grounds
        built = kind(value, options)
    except (TypeError, ValueError):
        return _UNKNOWN, value, grounds
    return built.layout, built.whole(), built.grounds(built.stand_ins(built.mask(()))[0][0])
