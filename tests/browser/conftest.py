from pathlib import Path

import pytest
from jupyter_lab import open_notebook
from playwright.sync_api import expect

SETUP = """
import time
import numpy as np, pandas as pd
from skimage import data
from ipylime import Explain

WORDS = {"good": 2.0, "charming": 1.0, "dull": -1.5, "long": -0.5, "😀": 3.0}
REVIEW = "A good and charming film, if dull in parts and rather too long for me at the end."

def two_sided(score):
    chance = 1 / (1 + np.exp(-np.asarray(score, dtype=float)))
    return pd.DataFrame({"no": 1 - chance, "yes": chance})

def reader(texts):
    return two_sided([sum(w for word, w in WORDS.items() if word in text) for text in texts])

PHOTO = data.cat()[::3, ::3]

def viewer(images):
    eye, chin = images[:, 30:50, 40:70], images[:, 60:]
    return two_sided(eye.std(axis=(1, 2, 3)) / 10 - chin.mean(axis=(1, 2, 3)) / 40)

rng = np.random.default_rng(0)
LOANS = pd.DataFrame({
    "age": rng.integers(18, 80, 200),
    "income": np.where(rng.random(200) < 0.1, np.nan, rng.normal(50, 10, 200).round(1)),
    "home": pd.Categorical(rng.choice(["owned", "rented", "other"], 200)),
    "arrears": rng.random(200) < 0.4,
    "applied": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, 200), "D"),
})

def lender(rows):
    return two_sided(
        rows.age / 30 + rows.income.fillna(0) / 40 + (rows.home == "owned") - 2 * rows.arrears
        - (rows.applied.dt.year - 2018) / 2
    )

TONE = np.sin(np.arange(4000) / 3) * np.linspace(0, 1, 4000)

def listener(sounds):
    return two_sided(20 * (sounds[:, 2000:3000] ** 2).mean(axis=1) - 2)

class Parts:
    features = ("wheels", "doors", "<b>roof</b>")
    def apply(self, masks):
        return masks * np.array([1.0, -2.0, 0.5])

def mechanic(parts):
    return two_sided(parts.sum(axis=1))
"""

expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """These tests share one JupyterLab, and so one worker."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def _lab():
    with open_notebook() as notebook:
        notebook.errors = []
        notebook.page.on("pageerror", lambda error: notebook.errors.append(error))
        notebook.run(SETUP)
        yield notebook


@pytest.fixture
def notebook(_lab):
    yield _lab
    _lab.command("notebook:clear-all-cell-outputs")
    errors, _lab.errors[:] = list(_lab.errors), []
    assert not errors
