"""Write real widgets' payloads as TypeScript, so that tsc notices if the two sides drift."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from dataset import explore_payloads
from driving import command, settle
from known import Switches, tangled
from skimage import data as photos
from writing.reporter import NOTES, Reporter

from ipylime import Detector, Explain, LanguageModel, Playground
from ipylime.modalities import MODALITIES
from ipylime.surrogates import FAMILIES
from ipylime.widgets.explain.screen import ExplainScreen
from ipylime.widgets.playground.screen import PlaygroundScreen

ROWS = pd.DataFrame(
    {
        "age": np.arange(20, 60),
        "job": ["a", "b", None, "c"] * 10,
        "owner": [True, False] * 20,
        "since": pd.date_range("2020-01-01", periods=40),
        "waited": pd.to_timedelta(np.arange(40), "h"),
        "remark": [f"{index} words " * 20 for index in range(40)],
    }
)
RANGES = {"age": (30, None), "job": ["b"], "since": "up"}


def reader(texts):
    return [{"yes": 0.2 + 0.6 * ("a" in t), "no": 0.8 - 0.6 * ("a" in t)} for t in texts]


def failed():
    widget = Explain(lambda texts: [1 / ("z" not in text) for text in texts], "a b")
    widget.x = "z"
    return widget


def widgets():
    yield "text", Explain(reader, "a b c", hidden=["a"])
    yield "image", Explain(lambda images: images.std(axis=(1, 2, 3)), photos.cat()[::20, ::20])
    yield "table", Explain(lambda rows: rows.age / 2, ROWS, values={"age": 50}, ranges=RANGES)
    yield "signal", Explain(lambda x: x.std(axis=1), np.sin(np.arange(99)), sample_rate=8000)
    series = ROWS[["age", "owner", "since"]]
    yield "cells", Explain(lambda xs: [x.age.std() for x in xs], series, features=("cells", 2))
    clip, axes = photos.cat()[::40, ::40].T, ("time", "width", "height")
    yield "volume", Explain(lambda x: x.std(axis=(1, 2, 3)), clip, axes=axes, num_samples=30)
    yield "shapley", Explain(reader, "a b c", method="shapley")
    parted = {"a": "b c", "d": ["e", "f"], "g": "h"}
    yield "parts", Explain(lambda xs: [len(x["d"]) / 2 for x in xs], parted, features={"g": None})
    yield "compared", Explain({"one": reader, "other": reader}, "a b c", threshold={"one": 0.3})
    yield "written", Explain(Reporter(), NOTES, features="sentences", hidden="Nobody knows why.")
    yield "paid", Explain(LanguageModel(str.upper), "a b")
    found = Detector(lambda batch: [[{"label": "A", "score": 1, "word": "a"}]] * len(batch))
    yield "found", Explain(found, "a b")
    yield "failed", failed()
    for family in FAMILIES:
        yield family, Explain(tangled(5), None, modality=Switches(5), family=family)


def explain_samples():
    yield "commands", dict.fromkeys(ExplainScreen.commands, 0), "Record<keyof types.Commands, 0>"
    traits, filled = {*Explain.class_own_traits(sync=True), "_status"}, set()
    unseen = set(MODALITIES)
    for name, widget in widgets():
        command(widget, "workings", True)
        command(widget, "guess", True)
        state = settle(widget).get_state(traits)
        filled |= {trait for trait in traits if state[trait]}
        unseen.discard(state["_instance"]["view"]["kind"])
        yield name, state, "types.Payloads"
    assert not unseen, unseen
    # tsc has nothing to check in a payload that is always empty.
    assert filled == traits, traits - filled


def playground_samples():
    yield "commands", dict.fromkeys(PlaygroundScreen.commands, 0), "Record<keyof types.Commands, 0>"
    yield "wave", Playground().get_state({"_backdrop", "_result", "_status"}), "types.Payloads"


SAMPLES = {
    "explain": explain_samples,
    "explore": explore_payloads.samples,
    "playground": playground_samples,
}


def write(folder):
    folder.mkdir(exist_ok=True)
    for place, samples in SAMPLES.items():
        for name, value, kind in samples():
            (folder / f"{samples.__name__}_{name}.ts").write_text(
                f'import type * as types from "../{place}/payloads";\n'
                f"export default {json.dumps(value, allow_nan=False)} satisfies {kind};\n"
            )


if __name__ == "__main__":
    write(Path(sys.argv[1]))
