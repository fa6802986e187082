"""The public way to say that a function finds things."""

from collections.abc import Callable
from typing import Any

from .finder import Finder


class Detector:
    """A function that finds things in its inputs, such as names in a text or objects in a photo.

    Each thing that it finds in the instance is one output. On a changed input, that output is the
    score of the best match with the same label and place, or zero.

    Parameters
    ----------
    f
        Takes a batch of inputs, and returns a list of records for each. A record is a dict with a
        ``"label"``, a ``"score"`` from 0 to 1, and one of these:

        - ``"box"``: a dict of ``xmin``, ``ymin``, ``xmax`` and ``ymax``, or those four in order.
        - ``"mask"``: a (height, width) array or a grey picture, which is zero outside the thing.
        - ``"word"``: the words, best with their ``"start"`` and ``"end"`` in that input.

        In an instance with several texts or pictures, ``"part"`` says which one it lies in.

    Examples
    --------
    >>> from ipylime import explain
    >>> def cities(texts):
    ...     return [
    ...         [{"label": "city", "score": 0.5 + 0.4 * ("fly" in text), "word": "Nice"}]
    ...         if "Nice" in text else []
    ...         for text in texts
    ...     ]
    >>> result = explain(Detector(cities), "We fly to Nice")
    >>> result.target, result.prediction, [word for word, _ in result.as_list()][:2]
    ('city', 0.9, ['Nice', 'fly'])
    """

    def __init__(self, f: Callable[[Any], Any]) -> None:
        if not callable(f) or isinstance(f, type):
            raise TypeError(
                f"Detector needs a function, not {'the class ' * isinstance(f, type)}"
                f"{getattr(f, '__name__', f'a {type(f).__name__}')}.\n"
                "Pass one that takes a batch of inputs, and returns a list of records for each."
            )
        self._f = f

    def __call__(self, batch: Any) -> Any:
        return self._f(batch)

    def __repr__(self) -> str:
        return f"Detector({getattr(self._f, '__name__', type(self._f).__name__)})"


def adapt(model: Any) -> Finder | None:
    if not isinstance(model, Detector):
        return None
    return Finder(lambda batch, _: model(batch), opaque=True)
