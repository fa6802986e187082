"""Each lesson runs with its solutions, and shows what its text says that it shows."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

LESSONS = sorted((Path(__file__).parents[1] / "notebooks/lessons").glob("*.ipynb"))
PRELUDE = """
import sys
import numpy as np
from pytest import approx
from ipylime import explain

def weights(explanation):
    return dict(zip(explanation.features, explanation.weights))
"""

# These run in the lesson's kernel, after its cells and then the code in its solutions.
CLAIMS = {
    "01-why-local": """
assert playground.weights[0] < 0
scores = playground._result["scores"]
assert scores["local"][0] == approx(0.9, abs=0.05) and scores["local"][1] < 0
assert scores["global"] == approx([0.2, 0.67], abs=0.015)
playground.kernel_width = 2
assert abs(playground.weights[0]) < playground.weights[1] / 3

def jumpiness(count):
    playground.kernel_width, playground.num_samples, angles = 0.05, count, []
    for playground.seed in range(5):
        angles.append(np.arctan2(*playground.weights))
    return np.ptp(angles)

assert jumpiness(20) > 0.2 and jumpiness(2000) < 0.03
playground.kernel_width, playground.num_samples = 0.25, 200
for playground.x in [(1.1, 0), (-1.1, 0)]:
    assert playground.weights[0] > 0
playground.surface, playground.x = "quadrants", (0, 0)
assert playground.fidelity < 0.5 and np.abs(playground.weights).max() < 0.2
for beaks.x, longer in [((44, 19.5), 0), ((52, 17), 1)]:
    assert np.argmax(beaks._result["weights"]) == longer
""",
    "02-text": """
hidings = [], ["not"], ["bad"], ["not", "bad"]
answers = [negation.explainer.what_if(hide=words) for words in hidings]
assert answers == approx([0.72, 0.23, 0.5, 0.5], abs=0.005)
linear = negation.explainer.explain(family="linear")
assert (weights(linear)["bad"], linear.fidelity) == approx((0.09, 0.76), abs=0.005)
assert dict(negation.explanation.as_list()) == approx({"not & bad": 0.49, "bad": -0.27}, abs=0.005)
assert negation.explanation.fidelity == approx(1)
plain = explain(word_list, "This is not bad.", target="positive")
assert (plain.prediction, plain.fidelity, weights(plain)["not"]) == approx((0.23, 1, 0), abs=0.005)
for found in both.explanation.values():
    assert found.prediction == approx(0.66, abs=0.005) and found.as_list()[0][0] == "great"
""",
    "03-images": """
assert (model.score(*album(usual * 50)), model.score(*album(swapped * 50))) == (1, 0)
found = mistake.explanation
assert found.target == "wolf" and found.prediction > 0.99
colour = np.array([dog[found.segments == i].mean(axis=0) for i in range(len(found.features))])
snow, animal, names = colour[:, 0] > 220, colour[:, 2] < 120, np.array(found.features)
assert snow[np.argsort(-np.abs(found.weights))[:6]].all() and found.weights[animal].sum() < 0
assert mistake.explainer.what_if(hide=names[animal].tolist()) > 0.9
assert mistake.explainer.what_if(hide=names[snow].tolist()) < 0.5
found = mended.explanation
assert found.target == "dog" and found.weights[animal].sum() > 0.8 * np.abs(found.weights).sum()
assert np.abs(whitened.explanation.weights).max() < 0.01
""",
    "04-tables": """
found = loan.explanation
assert found.target == "rejected" and found.prediction == approx(0.82, abs=0.005)
assert found.as_list()[0] == ("income ≤ 35", approx(0.28, abs=0.015))
assert weights(found)["amount"] > weights(found)["age"] > 0 > weights(found)["arrears"]
assert loan.explainer.what_if(values={"income": 36}) == approx(0.80, abs=0.01)
assert loan.explainer.counterfactuals()[0].changes == {"income": 50}
assert advice[0].changes == {"amount": 10} and advice[0].prediction < 0.52
both = recourse[0].changes
assert set(both) == {"income", "amount"} and 34 < both["income"] <= 45 and 15 <= both["amount"] < 22
assert older == approx(0.6, abs=0.03), older
assert weights(found)["arrears"] == approx(-0.25, abs=0.01)
assert loans.arrears.mean() == approx(0.25, abs=0.01)
found = apart.explanation
assert (weights(found)["arrears"], found.intercept) == approx((-0.07, 0.48), abs=0.005)
assert importance.index[-1] == "home" and importance["home"] < importance.iloc[0] / 10
assert by_age[True] > 0.05 and by_age[False] < -0.05
assert abs(results.to_frame().age.mean()) < importance["age"] / 3
""",
    "05-when-not-to-trust": """
awful = [weights(film.explainer.explain(kernel_width=width))["awful"] for width in (0.05, 1)]
assert awful == approx([-0.02, -0.10], abs=0.01)
assert len(set(map(tuple, leaders(30)))) > 1
assert leaders(1000) == [["charming", "loved", "but"]] * 3
before = np.ptp(film.explanation.intervals, axis=1).max()
film.num_samples = 50
assert np.ptp(film.explanation.intervals, axis=1).max() > 3 * before
found = order.explanation
assert found.exact and found.fidelity < 0.5 and weights(found)["tea"] < 0
assert tree.fidelity == approx(1) and order.explainer.explain(family="pairs").fidelity == approx(1)
assert weights(twins.explanation["A"])["inches"] == weights(twins.explanation["B"])["cm"] == 0
assert two_faced(people).equals(models["A"](people))
assert misled.explanation.as_list()[0][0].startswith("age") and misled.explanation.fidelity < 0.5
assert misled.explainer.what_if(values={"age": 20}) == approx(misled.explanation.prediction)
assert [label for label, _ in grouped.explanation.as_list()] == ["height"]
""",
    "06-find-a-leak": """
assert model.score(*held_out) == 1 and model.score(*next_year) < 0.6
assert {one.name for one in forum.summary()[:2]} == {"web", "mailbot"}
assert half_mended.score(*next_year) == approx(0.55, abs=0.02)
assert (mended.score(*next_year), mended.score(*held_out)) == approx((0.91, 0.92), abs=0.01)
leading = {one.name for one in again.summary()[:8]}
assert {"simmer", "prune"} <= leading <= {*TOPICS["cooking"], *TOPICS["garden"]}
""",
    "07-shapley": """
hidings = [], ["superb"], ["superb", "brilliant"]
assert [review.explainer.what_if(hide=some) for some in hidings] == approx([0.7, 0.7, 0.3])
for review.method, proximity in [("shapley", shapley), ("lime", lime)]:
    found = review.explanation
    assert [found.intercept, *found.weights] == approx(list(fit(proximity)), abs=1e-6)
assert list(fit(shapley)) == approx([0.5, 0.2, 0.2, 0, -0.2], abs=1e-6)
assert [*fit(lime)[["superb", "long"]], fit(lime).sum()] == approx([0.1, -0.21, 0.72], abs=0.005)
review.kernel_width = 0.05
assert [narrow["superb"], weights(review.explanation)["superb"]] == approx([0, 0], abs=0.001)
assert quote.explanation.as_list()[0] == ("crashed = False", approx(-600, abs=5))
assert apart.explanation.prediction > premium(drivers).median()
assert list(apart.explanation.weights) == [approx(-30), approx(180, abs=5)]
assert weights(young.explanation)["age"] == approx(0, abs=5)
""",
    "08-sources": """
assert tower.explanation.answer == "1999, made of wrought iron"
passages = retrieve(question, library)["passages"]
assert passages[0] == library[1] and library[2] in passages
assert year.weights == approx([int(one == library[1]) for one in passages], abs=1e-9)
assert material.weights == approx([int(one == library[3]) for one in passages], abs=1e-9)
assert year.num_calls == material.num_calls == tower.explanation.num_calls
assert tower.explainer.generate(hide=["passages: 0"]) == "1889, made of wrought iron"
found = copied.explanation
assert all("1999" in copied.explainer.generate(hide=[name]) for name in found.features)
assert found.weights[0] == approx(found.weights[1]) and found.weights[0] > 0.1
assert [set(one.changes) for one in copied.explainer.counterfactuals()] == [{*found.features[:2]}]
found = city.explanation
assert found.answer == opera == "Paris" and library[2] in case["passages"]
assert not found.weights.any() and "does not rest on the input" in found.notes[0]
""",
}


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def lesson(request):
    return request.param.stem, nbformat.read(request.param, as_version=4)


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_all_are_there():
    assert [path.stem for path in LESSONS] == list(CLAIMS)


def test_a_lesson_has_its_parts_and_no_outputs(lesson):
    _, notebook = lesson
    text = prose(notebook)
    assert "**Aim:**" in text
    assert text.count("**Exercise") == text.count("<summary>Solution") >= 3
    assert set(re.findall(r"\]\((.*?)\.ipynb\)", text)) <= set(CLAIMS)
    for cell in notebook.cells:
        assert not cell.get("outputs")
        if cell.cell_type == "code" and re.search("transformers|fetch_|https?:", cell.source):
            assert cell.metadata.tags == ["optional"]


def test_a_lesson_runs_and_its_claims_hold(lesson):
    name, notebook = lesson
    solutions = re.findall(r"```python\n(.*?)```", prose(notebook), re.DOTALL)
    inert = "assert 'huggingface_hub' not in sys.modules"
    notebook.cells += map(nbformat.v4.new_code_cell, [*solutions, PRELUDE, CLAIMS[name], inert])
    NotebookClient(notebook, timeout=120, store_widget_state=False).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs)
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
