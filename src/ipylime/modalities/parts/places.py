"""Where the parts of a dict, a tuple or a chat lie, and new instances of the same shape."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import reduce
from itertools import repeat
from operator import getitem
from typing import Any, TypeAlias

from ...readable import unique

Path: TypeAlias = tuple[Hashable, ...]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def is_chat(x: Any) -> bool:
    return (
        isinstance(x, list)
        and bool(x)
        and all(isinstance(one, Mapping) and "role" in one and "content" in one for one in x)
    )


def places(x: Any) -> dict[str, Path]:
    """
    >>> places(("a", "b"))
    {'first': (0,), 'second': (1,)}
    >>> list(places([{"role": role, "content": "a"} for role in ("user", "assistant", "user")]))
    ['user', 'assistant', 'user 2']
    """
    if is_chat(x):
        return dict(_numbered(_messages(x)))
    if isinstance(x, Mapping):
        return {name: (key,) for name, key in zip(unique(map(str, x)), x, strict=True)}
    if not isinstance(x, tuple | list):
        raise TypeError(
            f"A {type(x).__name__} has no parts.\nPass a dict, a tuple, or a list of messages."
        )
    names = getattr(x, "_fields", _ORDINALS)
    return {names[i] if i < len(names) else f"part {i + 1}": (i,) for i in range(len(x))}


def _messages(chat: list[Any]) -> Iterator[tuple[str, Path]]:
    for index, message in enumerate(chat):
        role, content = str(message["role"]), message["content"]
        if not (isinstance(content, list) and all(isinstance(one, Mapping) for one in content)):
            yield role, (index, "content")
            continue
        # A block holds its content under its type. Any other block, such as a link, stays as it is.
        for place, block in enumerate(content):
            if (kind := block.get("type")) in block and not isinstance(block[kind], Mapping):
                worded = isinstance(block[kind], str)
                yield role if worded else f"{role} {kind}", (index, "content", place, kind)


def _numbered(named: Iterable[tuple[str, Path]]) -> Iterator[tuple[str, Path]]:
    seen: Counter[str] = Counter()
    for name, path in named:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} {seen[name]}", path


def at(x: Any, path: Path) -> Any:
    return reduce(getitem, path, x)


def rebuilt(x: Any, columns: Mapping[Path, Iterable[Any]], count: int) -> Iterable[Any]:
    """Copies of `x`, in which each path takes its values from a column. They share nothing.

    >>> list(rebuilt({"a": "old", "b": [1]}, {("a",): "xy"}, 2))
    [{'a': 'x', 'b': [1]}, {'a': 'y', 'b': [1]}]
    """
    if () in columns:
        return columns[()]
    if not columns:
        return repeat(x, count) if isinstance(x, str) else map(copy.deepcopy, repeat(x, count))
    keys = list(x) if isinstance(x, Mapping) else range(len(x))
    inner = [{path[1:]: one for path, one in columns.items() if path[0] == key} for key in keys]
    rows = zip(*(rebuilt(x[key], own, count) for key, own in zip(keys, inner)))  # noqa: B905
    if isinstance(x, Mapping):
        return map(dict, map(zip, repeat(keys), rows))
    return rows if type(x) is tuple else map(getattr(x, "_make", list), rows)
