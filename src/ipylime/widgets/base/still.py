"""The output that a notebook keeps of a widget, since most hosts save no widget state."""

import uuid
from typing import ClassVar

from IPython.core.getipython import get_ipython
from IPython.display import display

# With no kernel, JupyterLab puts "model not found" in the widget's place, as bare text. A widget
# that failed to load is reported in elements, which stay in sight.
_HIDE_EMPTY_VIEW = (
    "<style>.jp-OutputArea-child:has(>*>.ipylime-still)~"
    ".jp-OutputArea-child:has(>.lm-Panel):not(:has(>.lm-Panel>*)){display:none}</style>"
)


# JupyterLab folds away a cell's outputs past the fiftieth. So once a cell has shown this many
# widgets, each further output holds the stills of as many.
_CROWD = 10


def in_kernel() -> bool:
    return hasattr(get_ipython(), "kernel")


class Still:
    """Script-free forms of a widget's cards, kept current wherever they have been shown.

    They are not in the widget's own output, because updating that would draw the widget afresh. A
    live view hides them by their name, in js/shared/mount.tsx.
    """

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
            self._cards = self._cards | {place: forms}
            for output in self._outputs:
                self._draw_on(output)

    def show(self) -> None:
        self._outputs.append(_Output.next())
        self._draw_on(self._outputs[-1])

    def _draw_on(self, output: "_Output") -> None:
        output.draw(self.name, [forms for _, forms in sorted(self._cards.items()) if forms])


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
