"""Write Explore's real payloads as TypeScript, so that tsc notices if the two sides drift."""

import numpy as np
from dataset.explore_cases import lender, loans, negating, watermarked

from ipylime import Explore
from ipylime.widgets.explore.exploration import Exploration
from ipylime.widgets.explore.explore import Overview


def command(widget, name, value=None):
    widget._overview._receive({"receipt": ["test", 1], "commands": [[name, value, 0]]})
    return widget._overview


def listed(widget, **changes):
    return [row["index"] for row in command(widget, "browse", changes)._instances["rows"]]


def widgets():
    text = Explore(negating, ["not good", "not bad", "good \ud83d", ""], ["no", "no", "yes", "no"])
    text.expected = {"not": "no"}
    command(text, "browse", {"feature": "not", "search": "o"})
    rows, labels = loans(12)
    table = Explore(lender(rows, labels), rows, labels, num_samples=30)
    table.ignored = ["desk"]
    table.retrain()
    images = Explore(lambda b: b.std(axis=(1, 2, 3)), watermarked(2)[0], [1.0, np.nan], features=4)
    images.ignored = [images.summary()[0].name]
    waves = np.sin(np.arange(198)).reshape(2, 99)
    signals = Explore(lambda b: b.std(axis=1), waves, sample_rate=8000, features=4)
    for name, widget in {"text": text, "table": table, "image": images, "signal": signals}.items():
        assert widget.picked
        yield name, widget


def samples():
    yield "commands", dict.fromkeys(Exploration.commands, 0), "Record<keyof types.Commands, 0>"
    for name, widget in widgets():
        own = {"_status", *Overview.class_own_traits(sync=True)}
        yield name, widget._overview.get_state(own), "types.Payloads"
