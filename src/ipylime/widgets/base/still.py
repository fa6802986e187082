"""The output that a notebook keeps of a widget, since most hosts save no widget state."""

import time
import uuid
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from .screen import Screen

# With no kernel, JupyterLab puts "model not found" in the widget's place, as bare text. A widget
# that failed to load is reported in elements, which stay in sight.
_HIDE_EMPTY_VIEW = (
    "<style>.jp-OutputArea-child:has(>*>.ipylime-still)~"
    ".jp-OutputArea-child:has(>.lm-Panel):not(:has(>.lm-Panel>*)){display:none}</style>"
)
# While work goes on, a still is redrawn after this many seconds, or this many times its cost.
_EVERY, _SHARE = 1.0, 30
# JupyterLab folds away a cell's outputs past the fiftieth. So once a cell has shown this many
# widgets, each further output holds the stills of as many.
_CROWD = 10


def in_kernel() -> bool:
    return hasattr(get_ipython(), "kernel")


class Still:
    """Script-free forms of a screen, kept current wherever they have been shown.

    They are not in the widget's own output, because updating that would draw the widget afresh. A
    live view hides them by their name, in js/shared/mount.tsx.
    """

    def __init__(self, screen: Screen, lock: AbstractContextManager[Any]) -> None:
        self._screen: Screen | None = screen
        self._lock, self._own = lock, _Stack()
        self.name = self._own.name
        self._places = {self._own: 0}
        """The stacks that hold this screen's card, and where."""
        self._inner: Still | None = None
        self._standing: object = None
        self._drawn: object = None
        self._due_at = 0.0

    def follow(self, standing: object) -> None:
        """`standing` changes whenever the screen's forms may have."""
        self._standing = standing

    @property
    def outdated(self) -> bool:
        return self._drawn != self._standing and any(stack.shown for stack in self._places)

    def hurry(self) -> None:
        """Let the next `catch_up` draw, even while work goes on."""
        self._due_at = 0.0

    def catch_up(self) -> None:
        """This is idle work, and never a click's."""
        screen = self._screen
        if screen and self.outdated and (time.perf_counter() >= self._due_at or not screen.busy):
            self._draw()

    def _draw(self) -> None:
        with self._lock:
            if self._screen is None:
                return
            # An error would only recur, so it counts as a drawing.
            started, self._drawn = time.perf_counter(), self._standing
            try:
                forms = self._screen.static()
                for stack, place in self._places.items():
                    stack.put(place, forms)
            except KeyboardInterrupt:
                self._drawn = None
                raise
            self._due_at = started + max(_EVERY, _SHARE * (time.perf_counter() - started))

    def enclose(self, inner: "Still | None") -> None:
        """Go on with the card of another widget, which is shown beneath this one."""
        self._inner = inner
        if inner is None:
            self._own.put(1, {})
        else:
            inner._places = inner._places | {self._own: 1}
            if self._own.shown:
                inner._draw()

    def show(self) -> None:
        """Add an output to the running cell."""
        for still in filter(None, (self, self._inner)):
            still._draw()
        self._own.show()

    def close(self) -> None:
        """Let go of the screen. What has been drawn stays."""
        self._screen = self._inner = None


class _Stack:
    """One widget's card above that of the widget it encloses, and the outputs that show them."""

    def __init__(self) -> None:
        self.name = f"ipylime-{uuid.uuid4().hex}"
        self._cards: dict[int, dict[str, str]] = {}
        self._outputs: list[_Output] = []

    @property
    def shown(self) -> bool:
        return bool(self._outputs)

    def put(self, place: int, forms: dict[str, str]) -> None:
        """Replace the card at this place, by MIME type. No forms take it away."""
        if forms != self._cards.get(place, {}):
            cards = self._cards | {place: forms}
            for output in self._outputs:
                self._draw_on(output, cards)
            self._cards = cards

    def show(self) -> None:
        self._outputs.append(_Output.next())
        self._draw_on(self._outputs[-1], self._cards)

    def _draw_on(self, output: "_Output", cards: dict[int, dict[str, str]]) -> None:
        output.draw(self.name, [forms for _, forms in sorted(cards.items()) if forms])


class _Output:
    """One output, which is updated through its display id."""

    _latest: ClassVar[tuple[object, int, "_Output | None"]] = None, 0, None

    def __init__(self) -> None:
        self._id = uuid.uuid4().hex
        self._stills: dict[str, list[dict[str, str]]] = {}

    @classmethod
    def next(cls) -> "_Output":
        request, (last, count, output) = getattr(get_ipython(), "parent_header", None), cls._latest
        count = count if request and request is last else 0
        if not output or count < _CROWD or count % _CROWD == 0:
            output = cls()
        cls._latest = request, count + 1, output
        return output

    def draw(self, name: str, cards: list[dict[str, str]]) -> None:
        update, self._stills = bool(self._stills), self._stills | {name: cards}
        names, every = " ".join(self._stills), [one for of in self._stills.values() for one in of]
        html = "<br>".join(forms["text/html"] for forms in every)
        bundle = {
            "text/html": f'<div class="ipylime-still {names}">{_HIDE_EMPTY_VIEW}{html}</div>',
            "text/plain": "\n\n".join(forms["text/plain"] for forms in every),
        }
        display(bundle, raw=True, display_id=self._id, update=update)  # type: ignore[no-untyped-call]
