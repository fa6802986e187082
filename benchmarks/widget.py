"""The widget in a real JupyterLab, and the import."""

import subprocess
import sys
import time

import numpy as np

from tests.jupyter_lab import open_notebook

from .overhead import two_hundred_words

ROUNDS = 3
SETUP = """
import time, anywidget, traitlets, numpy as np
from ipylime import Explain, explain

class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "card";
        button.onclick = () => model.send({});
        model.on("change:count", () => { button.dataset.value = model.get("count") });
    }}'''
    count = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))

def free(texts, letters="etaoinshrd"):
    scores = np.array([[t.count(letter) / 30 for letter in letters] for t in texts])
    return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)

def wide(texts):
    return free(texts, "etaoinshrdlcumwfgypbvkjxqz")

def slow(texts):
    time.sleep(0.002 * len(texts))
    return free(texts)
"""

# Each move is timed in the page, from its event until the watched element changes.
TIMED = """async (card, [control, watched, values]) => {
    const times = [];
    for (const value of values) {
        const element = control ? card.querySelector(control) : card;
        const changed = new Promise((resolve) => {
            const observer = new MutationObserver(() => {
                if (["waiting", "running"].includes(card.dataset.state)) return;
                observer.disconnect();
                resolve(performance.now());
            });
            observer.observe(card, { attributeFilter: [watched] });
        });
        const started = performance.now();
        if (value === null) element.click();
        else {
            element.value = value;
            element.dispatchEvent(new Event(element.type === "range" ? "input" : "change"));
        }
        times.push((await changed) - started);
        await new Promise((resolve) => setTimeout(resolve, 60));
    }
    return times;
}"""

UNLIKELY = "Class to the new chart, first time, not among the ten likeliest"
MOVES = {
    "Click to the model's output": ("[data-feature]", [None] * 30),
    "Features to the new chart": ("[aria-label=Features]", list(range(11, 41))),
    "Class to the new chart, seen before": ("[aria-label=Class]", [1, 2, 0] * 10),
    "Class to the new chart, first time": ("[aria-label=Class]", list(range(1, 10))),
    UNLIKELY: ("[aria-label=Class]", list(range(17, 26))),
    "Locality to the new chart": ("[aria-label=Locality]", [w / 100 for w in range(26, 56)]),
}


def import_seconds(modules):
    code = f"import time; t = time.perf_counter(); import {modules}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def run(folder):
    yield "Measure", "ipylime", "Baseline", "Ratio"
    with open_notebook() as notebook:
        notebook.run(f"{SETUP}\ntext = {two_hundred_words(folder)!r}")
        bare = notebook.show("bare")
        for name, (control, values) in MOVES.items():
            trips, owns = [], []
            for _ in range(ROUNDS):
                model = "wide" if name == UNLIKELY else "free"
                card = notebook.show(f"w = Explain({model}, text, target=0); w.explanation; w")
                card.locator("[data-search=found], [data-search=missed]").wait_for()
                while notebook.value("w._status['idle']"):
                    notebook.page.wait_for_timeout(50)
                owns += card.evaluate(TIMED, [control, "data-state", values])
                notebook.run("w.close()")
                bare.scroll_into_view_if_needed()
                trips += bare.evaluate(TIMED, [None, "data-value", [None] * 30])
            own, trip = np.median(owns), np.median(trips)
            yield name, f"{own:.1f} ms", f"bare round trip {trip:.1f} ms", f"{own / trip:.1f}×"
        started = time.perf_counter()
        notebook.run("explain(slow, text, num_samples=5000);")
        script = time.perf_counter() - started
        card = notebook.show("Explain(slow, text, num_samples=5000)")
        card.and_(notebook.page.locator("[data-state=done]")).wait_for()
        shown = time.perf_counter() - started - script
        rates = f"{5000 / shown:.0f} calls/s", f"explain() {5000 / script:.0f} calls/s"
        yield "Sampling a 2 ms model", *rates, f"{script / shown:.0%}"
    times = [(import_seconds("ipylime"), import_seconds("anywidget, numpy")) for _ in range(9)]
    own, base = 1000 * np.median(times, axis=0)
    yield "Import", f"{own:.0f} ms", f"anywidget and numpy {base:.0f} ms", f"{own / base:.2f}×"
