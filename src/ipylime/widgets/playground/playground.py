"""The Playground widget: the public face of its screen."""

from typing import Any

from ..base import Channel, Setting, bundle, synced
from .screen import PlaygroundScreen


class _Control(Setting):
    """Once the widget is closed it only stores a value, since a linked slider may still move."""

    def __set__(self, face: Any, value: Any) -> None:
        (super().__set__ if face.comm else self.mirror)(face, value)


class Playground(Channel[PlaygroundScreen]):
    """LIME on a model of two features, where all of it can be seen. Display it in a notebook.

    Parameters
    ----------
    model
        A model of two numeric columns, or a dict of them by name. By default, a menu of built-in
        ones; the name of one starts with it.
    data
        Rows of the two columns. They give the axes their names and ranges, and the model is sent
        the same kind of table. Without it the model gets an array, within ±1.5 and ±1.

    Notes
    -----
    `x`, `surface`, `target`, `kernel_width`, `num_samples`, `seed` and `show_global` are traits:
    they follow the screen, and the screen follows them. `weights` and `fidelity` are read-only
    traits. A weight is the local line's slope, for each unit of its column.

    Examples
    --------
    >>> playground = Playground(lambda rows: 3 * rows[:, 0] - rows[:, 1])
    >>> playground.x = (1.0, 0.5)
    >>> [round(weight, 6) for weight in playground.weights]
    [3.0, -1.0]
    """

    _esm = bundle("playground")

    x = _Control()
    surface = _Control()
    target = _Control()
    kernel_width = _Control()
    num_samples = _Control()
    seed = _Control()
    show_global = _Control()
    weights = Setting(read_only=True)
    fidelity = Setting(read_only=True)

    _backdrop = synced()
    _result = synced()

    def __init__(self, model: Any = None, data: Any = None) -> None:
        super().__init__(PlaygroundScreen(model, data))
