"""What opens the pickles of 0.1.0, whose classes have since moved or changed their fields."""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeAlias, Union

import msgspec

from . import errors
from .counterfactuals.counterfactual import Counterfactual, sentence
from .dataset.cleaned import Cleaned
from .explanation import Explanation
from .export.report import Display
from .layout import Layout
from .modalities import MODALITIES, view_types
from .modalities.table.dataset import WithoutColumns
from .modalities.text.dataset import WithoutWords
from .models.kinds import KINDS

_State: TypeAlias = dict[str, Any]

_MOVED: dict[str, list[type]] = {
    "ipylime.answers": [errors.ModelError],
    "ipylime.dataset.cleaning": [Cleaned, WithoutColumns, WithoutWords],
    "ipylime.panel": [errors.UnmatchedError],
}


def _explanation(state: _State) -> _State:
    if not isinstance(old := state["_display"], dict):
        return state
    schema = Display[Union[*view_types()]]  # type: ignore[misc,valid-type]
    # By way of JSON, since msgspec refuses NumPy's floats and strings.
    return state | {"_display": msgspec.convert(json.loads(json.dumps(old)), schema)}


def _counterfactual(state: _State) -> _State:
    if "_edits" not in state:
        return state
    parts = state["_edits"], state["_hidden"], state["_name"], KINDS[state["_kind"]]
    public = {name: value for name, value in state.items() if not name.startswith("_")}
    return public | {"_sentence": sentence(*parts, state["prediction"])}


def _layout(state: _State) -> _State:
    return vars(MODALITIES[state["modality"]].layout) if "modality" in state else state


def _upgrade(kind: Any, upgraded: Callable[[_State], _State]) -> None:
    restore = getattr(kind, "__setstate__", lambda self, state: self.__dict__.update(state))
    kind.__setstate__ = lambda self, state: restore(self, upgraded(state))


def install() -> None:
    for name, classes in _MOVED.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update({kind.__name__: kind for kind in classes})
    _upgrade(Explanation, _explanation)
    _upgrade(Counterfactual, _counterfactual)
    _upgrade(Layout, _layout)
