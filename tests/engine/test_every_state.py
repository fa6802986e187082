"""Random commands, on a model that is sometimes slow, raises or is interrupted.

After each, whatever the screen claims is checked against the model asked directly.
"""

import random
import time
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from driving import command, settle, step
from known import Switches

from ipylime import Explain, Explainer
from ipylime.modalities import MODALITIES

NAMES = ["no", "yes"]
WORDS = {"good": 2.0, "fine": 1.0, "dull": -1.5, "long": -0.7, "film": 0.0, "plot": 0.1}
_rng = np.random.default_rng(0)
ROWS = pd.DataFrame(
    {
        "age": _rng.integers(18, 80, 40),
        "income": _rng.normal(50, 10, 40).round(1),
        "home": _rng.choice(["owned", "rented"], 40),
    }
)


def sided(scores):
    chances = 1 / (1 + np.exp(-np.asarray(scores, dtype=float)))
    return np.column_stack([1 - chances, chances])


def reader(texts):
    return sided([sum(WORDS[word] for word in set(text.split())) - 0.45 for text in texts])


def amount(rows):
    return (rows.age / 20 + rows.income / 20 + (rows.home == "owned") - 5.53).to_numpy()


def labeller(texts):
    return [NAMES[int(chance > 0.5)] for chance in reader(texts)[:, 1]]


TEXT, PHOTO = "good fine film long plot", _rng.random((12, 12, 3))
CASES = {
    "text": (reader, TEXT, {"class_names": NAMES}),
    "threshold": (reader, TEXT, {"class_names": NAMES, "threshold": 0.8}),
    "labels": (labeller, TEXT, {}),
    "table": (lambda rows: sided(amount(rows)), ROWS, {"class_names": NAMES}),
    "filled": (lambda rows: sided(amount(rows)), ROWS, {"class_names": NAMES, "fill": "median"}),
    "regression": (lambda rows: 100 + 30 * amount(rows), ROWS, {}),
    "image": (
        lambda images: sided(40 * images[:, :6].std(axis=(1, 2, 3)) - 9),
        PHOTO,
        {"class_names": NAMES, "features": ("grid", 4)},
    ),
    "signal": (
        lambda sounds: sided(9 * sounds[:, 20:60].std(axis=1) - 4.1),
        np.sin(np.arange(80.0)),
        {"class_names": NAMES, "sample_rate": 100, "features": 4},
    ),
    "channels": (
        lambda series: sided(9 * series[:, 20:60, 1].std(axis=1) - 4.1),
        np.sin(np.arange(240.0)).reshape(80, 3),
        {"class_names": NAMES, "axes": ("time", "channel"), "features": ("cells", 2)},
    ),
    "volume": (
        lambda scans: sided(40 * scans[:, :3].std(axis=(1, 2, 3)) - 9),
        _rng.random((6, 8, 8)),
        {"class_names": NAMES, "axes": ("depth", "height", "width"), "features": ("grid", 8)},
    ),
    "parts": (
        lambda xs: reader([" ".join([x["title"], x["body"], *x["tags"]]) for x in xs]),
        {"title": "good film", "body": "fine plot", "tags": ["long", "film"]},
        {"class_names": NAMES},
    ),
    "text column": (
        lambda rows: sided(amount(rows) + 2 * reader(rows.note)[:, 1] - 1),
        ROWS.assign(note=["good long film", "dull plot"] * 20),
        {"class_names": NAMES, "features": {"note": "words"}},
    ),
    "custom": (
        lambda masks: sided(masks @ [2, -1, 0.5, 0.2] - 0.9),
        None,
        {"class_names": NAMES, "modality": Switches(4)},
    ),
}


class Moody:
    def __init__(self, model):
        self.model, self.mood = model, "well"

    def __call__(self, batch):
        if self.mood == "slow":
            time.sleep(min(0.006 * len(batch), 0.05))
        elif self.mood == "down":
            raise ConnectionError("503")
        elif self.mood == "hung":
            self.mood = "well"
            raise KeyboardInterrupt
        return self.model(batch)


class User:
    def __init__(self, case, seed):
        self.model, x, self.options = CASES[case]
        self.rows = x
        self.moody, self.random = Moody(self.model), random.Random(seed)
        models = {"moody": self.moody, "steady": self.model} if seed % 3 == 2 else self.moody
        self.widget = Explain(models, x, num_samples=40, **self.options)
        self.log = []

    def send(self, name, value=None):
        self.log.append((name, value))
        self.widget._receipts = {}
        command(self.widget, name, value)
        assert self.widget._status["receipts"] == {"test": 1}

    def some(self):
        count = len(self.widget._instance["features"])
        return self.random.sample(range(count), min(count, self.random.choice([0, 1, 1, 2])))

    def direct(self, instance):
        """Each class's output, straight from the model."""
        if isinstance(instance, pd.Series):
            instance = instance.to_frame().T.infer_objects()
        if not isinstance(instance, pd.DataFrame):
            instance = (
                [instance] if isinstance(instance, str | dict) else np.asarray(instance)[None]
            )
        [answer] = self.model(instance)
        if isinstance(answer, str):
            return {name: float(name == answer) for name in NAMES}
        return dict(zip(NAMES, answer, strict=True)) if np.ndim(answer) else {"output": answer}

    def decided(self, outputs):
        return NAMES[int(outputs["yes"] >= self.options.get("threshold", 0.5))]

    def act(self):
        widget, pick = self.widget, self.random.choice
        acts = [self.wait, self.wait, self.hide, self.hide, self.lock, self.try_one, self.try_one]
        acts += [self.turn_mood, self.turn_mood, self.set_from_python, self.move_setting]
        acts += [lambda: self.send(pick(["stop", "resume", "resume", "search", "reset"]))]
        if widget._classes:
            acts += [lambda: self.send("target", pick(widget._classes)["index"])]
        if widget._rivals:
            acts += [lambda: self.send("focus", pick([0, 1]))]
        if isinstance(widget.x, str):
            acts += [self.type_text]
        if isinstance(widget.x, dict) or "note" in getattr(widget.x, "columns", ()):
            acts += [self.type_in_a_part]
        if widget._instance["rows"]:
            acts += [self.edit, self.edit, self.pick_row, lambda: self.send("adopt")]
            acts += [lambda: self.send("goal", pick([70, 100, 130]))]
        if np.ndim(widget.x) and not widget._instance["rows"]:
            acts += [lambda: self.send("features", pick([4, 9]))]
        pick(acts)()

    def wait(self):
        self.log.append("wait")
        for _ in range(self.random.choice([1, 3, 30])):
            step(self.widget)

    def turn_mood(self):
        self.moody.mood = self.random.choice(["well", "well", "slow", "down", "hung"])
        self.log.append(self.moody.mood)

    def hide(self):
        self.send("hidden", chosen := self.some())
        assert self.widget._edits["hidden"] == sorted(chosen)

    def lock(self):
        self.send("keep", chosen := self.some())
        assert self.widget._settings["keep"] == chosen

    def move_setting(self):
        name, value = self.random.choice(
            [("kernel_width", 0.1), ("num_features", 2), ("num_samples", 60), ("family", "tree")]
        )
        self.send(name, value)
        assert getattr(self.widget, name) == value

    def set_from_python(self):
        names = [self.widget._instance["features"][index] for index in self.some()]
        self.log.append(("python", names))
        with suppress(KeyboardInterrupt):
            self.widget.hidden = names
        assert self.widget.hidden == names

    def type_text(self):
        self.send("text", typed := " ".join(self.random.sample(list(WORDS), 4)))
        assert self.widget.x == "".join(self.widget._instance["view"]["pieces"]) == typed

    def type_in_a_part(self):
        typed = " ".join(self.random.sample(list(WORDS), 2))
        self.send("within", {"part": 0, "name": "text", "value": typed})
        shown = self.widget._instance["view"]["parts"][0]
        assert (
            np.ravel(self.widget.x[shown["name"]])[0] == "".join(shown["view"]["pieces"]) == typed
        )

    def edit(self):
        self.send("cell", {"field": 0, "position": (age := self.random.randrange(20, 78))})
        assert self.widget._edits["cells"][0]["now"] == age == np.ravel(self.widget.current.age)[0]

    def pick_row(self):
        self.send("row", row := self.random.randrange(len(ROWS)))
        assert self.widget._instance["row"] == row
        assert np.ravel(self.widget.current.income)[0] == ROWS.income[row]

    def try_one(self):
        widget, search = self.widget, self.widget._suggestions
        if not search or not search["offered"]:
            return self.wait()
        place = self.random.randrange(len(search["offered"]))
        said, before, hidden = search["offered"][place], widget.current, widget.hidden
        start = self.direct(before) if search["tried"] is None else None
        self.send("suggestion", [search["serial"], place])
        now = self.direct(widget.current)
        assert now[said["name"]] == pytest.approx(said["output"])
        if search["state"] != "missed" and start and "output" in now:
            ends = sorted([start["output"], now["output"]])
            assert ends[0] <= widget._settings["goal"] <= ends[1]
        elif search["state"] != "missed" and start:
            assert self.decided(start) != self.decided(now) == said["name"]
        for name in widget.keep:
            assert (name in widget.hidden) == (name in hidden)
            if widget._instance["rows"] and name in before:
                assert np.ravel(widget.current[name])[0] == np.ravel(before[name])[0]
        return None

    def check(self):
        widget = self.widget
        features, status, result = widget._instance["features"], widget._status, widget._result
        assert {features[index] for index in widget._edits["hidden"]} == set(widget.hidden)
        assert [features[index] for index in widget._settings["keep"]] == widget.keep
        assert (status["state"] == "failed") <= bool(status["error"])
        assert not status["error"] or "503" in status["error"]
        if not result:
            assert status["state"] != "done"
            return
        name, answer = result["name"], widget._answer
        assert name == ("output" if result["kind"] == "value" else widget.target)
        x = widget._screen.session.instance([], {})
        assert result["prediction"] == pytest.approx(self.direct(x)[name])
        if answer["output"] is None or answer["rough"]:
            assert status["state"] != "done"
        elif widget.hidden and widget._instance["rows"] and "fill" not in self.options:
            fresh = Explainer(self.model, x, self.rows, **self.options)
            mean = fresh.what_if(widget.hidden, widget.values, widget.target)
            assert answer["output"] == pytest.approx(mean)
        else:
            now = self.direct(widget.current)
            assert answer["output"] == pytest.approx(now[name])
            if result["kind"] != "value":
                own = self.decided(self.direct(x))
                assert (answer["winner"] or own) == self.decided(now)
                assert answer["winner"] != own


def test_every_modality_has_a_case():
    assert set(MODALITIES) <= set(CASES)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("case", CASES)
def test_the_screen_is_true_after_any_commands(case, seed):
    user = User(case, seed)
    try:
        for _ in range(40):
            user.act()
            user.check()
        user.moody.mood = "well"
        user.send("resume")
        settle(user.widget)
        user.check()
        assert (user.widget._status["state"], user.widget._status["error"]) == ("done", None)
    except AssertionError as error:
        error.add_note(f"After {user.log}")
        raise
