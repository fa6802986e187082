"""The column names that a model was fitted on."""

from collections.abc import Hashable, Iterable


class _Underscored(str):
    """LightGBM stores "hours worked" as "hours_worked", so this name equals both."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and str(self) == other.replace(" ", "_")

    __hash__ = str.__hash__


def real_names(names: Iterable[object] | None) -> list[Hashable] | None:
    """None for the names that boosters invent when they are fitted on an array."""
    texts = [] if names is None else [str(name) for name in names]
    if all(text in (f"{index}", f"Column_{index}") for index, text in enumerate(texts)):
        return None
    return [_Underscored(text) if "_" in text and " " not in text else text for text in texts]
