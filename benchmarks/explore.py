"""Explore in a real JupyterLab, and the saved report, with 10,000 rows."""

import pickle
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from ipylime import Explanations, explain_many
from tests.jupyter_lab import open_notebook
from tests.screen import settled

from .many import timed
from .many_rows import boosters

FEW, MANY, ROUNDS = 500, 10_000, 5
# Each move is timed in the page, from its last event to the first frame after the answer.
WATCH = """(card) => {
    window.taken = new Promise((resolve) => {
        const begin = ({ timeStamp }) => {
            const check = () => card.dataset.state === "waiting"
                ? requestAnimationFrame(check)
                : setTimeout(() => resolve(performance.now() - timeStamp));
            requestAnimationFrame(check);
        };
        for (const type of ["pointerup", "input"]) {
            card.addEventListener(type, begin, { once: true, capture: true });
        }
    });
}"""


def _drag(field, turn):
    field.scroll_into_view_if_needed()
    box, mouse = field.bounding_box(), field.page.mouse
    mouse.move(box["x"] + (0.1 + turn / 20) * box["width"], box["y"] + 0.1 * box["height"])
    mouse.down()
    mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.9 * box["height"])
    mouse.up()


MOVES = {
    "Brush the beeswarm": lambda card, turn: _drag(card.locator('.lane [data-lane="age"]'), turn),
    "Plot another column": lambda card, turn: card.locator(".lane button").nth(1 + turn).click(),
    "Search": lambda card, turn: card.get_by_label("Search the").fill(f"age > {30 + turn}"),
}


def _moves(card):
    for move in MOVES.values():
        times = []
        for turn in range(ROUNDS):
            card.evaluate(WATCH)
            move(card, turn)
            times.append(card.page.evaluate("taken") / 1000)
        yield np.median(times)


def _measured(notebook, folder, results):
    """By name, the seconds that each thing takes."""
    saved, report = folder / "all.json", folder / "all.html"
    took = {"Save as JSON": timed(results.save, saved)[1]}
    took["Save the report"] = timed(results.save, report)[1]
    source = f"w = Explore(model, X[:{len(results)}], data=X[:{FEW}], results={str(saved)!r}); w"
    card, took["Explore: load and show"] = timed(lambda: settled(notebook.show(source)))
    took |= zip((f"Explore: {name.lower()}" for name in MOVES), _moves(card), strict=True)
    notebook.run("w.close()")
    page = notebook.page.context.browser.new_page()
    card = page.locator(".card")
    took["Report: open"] = timed(lambda: (page.goto(report.as_uri()), card.wait_for()))[1]
    took |= zip((f"Report: {name.lower()}" for name in MOVES), _moves(card), strict=True)
    page.close()
    sizes = {"JSON file": saved, "Report file": report}
    return {name: f"{1000 * seconds:,.0f} ms" for name, seconds in took.items()} | {
        name: f"{path.stat().st_size / 1e6:.1f} MB" for name, path in sizes.items()
    }


def run(folder):
    yield "Measure", f"{FEW:,} rows", f"{MANY:,} rows"
    _, model, X = next(boosters(folder))
    results = explain_many(model, X[:FEW], num_samples=250)
    with tempfile.TemporaryDirectory() as name, open_notebook() as notebook:
        inputs = Path(name, "inputs.pickle")
        inputs.write_bytes(pickle.dumps((model, pd.concat([X[:FEW]] * (MANY // FEW)))))
        notebook.run(
            "import pickle; from ipylime import Explore\n"
            f"model, X = pickle.load(open({str(inputs)!r}, 'rb'))"
        )
        few, many = (
            _measured(notebook, Path(name), Explanations(results * (count // FEW)))
            for count in (FEW, MANY)
        )
    for measure in few:
        yield measure, few[measure], many[measure]
