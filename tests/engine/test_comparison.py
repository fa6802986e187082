"""Several models on one instance."""

import numpy as np
import pandas as pd
import pytest
from known import Recorded, Switches, tangled
from sklearn.linear_model import LogisticRegression

from ipylime import Explain, Explainer, explain

TEXT = "This is not bad."


def literal(texts):
    return [{"negative": p, "positive": 1 - p} for p in (0.2 + 0.6 * ("bad" in t) for t in texts)]


def subtle(texts):
    chances = (0.1 if ("bad" in t) != ("not" in t) else 0.9 for t in texts)
    return [{"POSITIVE": chance, "NEGATIVE": 1 - chance} for chance in chances]


def unnamed(texts):
    return np.array([list(row.values()) for row in literal(texts)])


def test_each_result_is_that_of_the_model_alone_on_the_same_masks():
    first, second = Recorded(tangled(20, 1)), Recorded(tangled(20, 2))
    found = explain({"a": first, "b": second}, None, modality=Switches(20), num_samples=300)
    assert {row.tobytes() for row in np.vstack(first.batches)} == {
        row.tobytes() for row in np.vstack(second.batches)
    }
    for name, model in (("a", first), ("b", second)):
        alone = explain(model, None, modality=Switches(20), num_samples=300)
        assert found[name].weights == pytest.approx(alone.weights, abs=1e-7)


def test_classes_are_matched_by_name_in_any_case_and_order():
    explainer = Explainer({"literal": literal, "subtle": subtle}, TEXT)
    found = explainer.explain()
    assert [(one.target, one.prediction) for one in found.values()] == [
        ("negative", pytest.approx(0.8)),
        ("NEGATIVE", pytest.approx(0.1)),
    ]
    assert explainer.what_if(["not"], target=1) == pytest.approx({"literal": 0.2, "subtle": 0.1})
    assert explainer.counterfactuals(n=1)["literal"][0].changes == {"bad": None}


@pytest.mark.parametrize("entry", [explain, Explain])
def test_classes_that_do_not_match_show_how_to_name_them(entry):
    with pytest.raises(ValueError, match=r"class_names=\{'plain': \['POSITIVE', 'NEGATIVE'\]\}"):
        entry({"plain": unnamed, "subtle": subtle}, TEXT)


@pytest.mark.parametrize("names", [["negative", "positive"], {"plain": ["Negative", "Positive"]}])
def test_names_reach_the_model_that_has_none_and_swap_no_others(names):
    found = explain(
        {"plain": unnamed, "subtle": subtle}, TEXT, class_names=names, target="positive"
    )
    assert [one.prediction for one in found.values()] == pytest.approx([0.2, 0.9])


def test_models_may_read_different_columns():
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=["a", "b", "c"])
    y = rows.sum(axis=1) > 0
    models = {name: LogisticRegression().fit(rows[list(name)], y) for name in ("ab", "cb")}
    found = explain(models, rows[:1], rows)
    for name, model in models.items():
        assert found[name].features == ("a", "b", "c")
        leaders = np.argsort(-np.abs(found[name].weights))[:2]
        assert {"abc"[index] for index in leaders} == set(name)
        expected = model.predict_proba(rows[list(name)][:1])[0, int(found[name].target)]
        assert found[name].prediction == pytest.approx(expected)


def test_a_failing_model_is_named_and_the_others_finish():
    sound = Recorded(literal)
    models = {"broken": lambda texts: 1 / 0, "sound": sound}
    with pytest.raises(RuntimeError, match=r"In 'broken': .*ZeroDivisionError"):
        explain(models, TEXT)
    assert sound.rows == 17
    bundle = Explain(models, TEXT)._repr_mimebundle_()[0]
    assert "sound · negative: 80%" in bundle["text/plain"]


def test_the_widget_gives_a_dict():
    widget = Explain({"literal": literal, "subtle": subtle}, TEXT)
    widget.target = "Positive"
    assert {name: one.target for name, one in widget.explanation.items()} == {
        "literal": "positive",
        "subtle": "POSITIVE",
    }


@pytest.mark.parametrize("order", [("both", "one"), ("one", "both")])
@pytest.mark.parametrize("target", [None, 0, 1])
def test_a_single_number_is_compared_as_the_second_of_two_classes(order, target):
    models = {"both": unnamed, "one": lambda texts: unnamed(texts)[:, 1]}
    found = explain({name: models[name] for name in order}, TEXT, target=target)
    assert found["one"].target == found["both"].target
    assert found["one"].prediction == pytest.approx(found["both"].prediction)
    assert found["one"].weights == pytest.approx(found["both"].weights)
    assert "taken to count for 'class 1'" in " ".join(found["one"].notes)


def test_a_single_number_is_not_matched_to_one_of_three_classes():
    models = {"three": lambda t: [[0.2, 0.3, 0.5]] * len(t), "one": lambda t: unnamed(t)[:, 1]}
    with pytest.raises(ValueError, match="cannot be matched"):
        explain(models, TEXT)
