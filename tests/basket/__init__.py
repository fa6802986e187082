"""A modality for a set of goods, written as docs/development.md says to."""

from functools import cached_property

from ipylime.layout import Layout
from ipylime.modalities import Modality, View
from ipylime.modalities.view import css, shade
from ipylime.readable import escaped


class BasketView(View, tag="basket", frozen=True):
    goods: list[str]
    has_panel = True

    def depicts(self, d, segments):
        return len(self.goods) == d

    def noun(self, features):
        return "good"

    def opposite(self, name, label):
        return f"no {name}"

    def html(self, tints):
        styles = map(css, tints.effects, tints.strengths)
        return "".join(map('<kbd style="{}">{}</kbd>'.format, styles, map(escaped, self.goods)))

    def plot(self, panel, tints):
        panel.pie([1] * len(self.goods), colors=list(map(shade, tints.effects)))
        panel.set_title("In the basket")


class Basket(Modality):
    layout = Layout("basket", "anything")
    view_type = BasketView
    options = ()
    noun = "good"
    input_bytes = 1000

    def __init__(self, x, options):
        self.features = tuple(sorted(x))

    def batch(self, codes):
        return [
            {good for good, hidden in zip(self.features, row, strict=True) if not hidden}
            for row in codes
        ]

    @cached_property
    def view(self):
        return BasketView(list(self.features))


def baker(baskets):
    """Whether there will be pancakes, which takes both eggs and flour."""
    chances = [0.1 + 0.7 * ({"eggs", "flour"} <= one) + 0.1 * ("jam" in one) for one in baskets]
    return [{"pancakes": chance, "toast": 1 - chance} for chance in chances]
