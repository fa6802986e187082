"""Shapley values, against their definition."""

import pickle

import numpy as np
import pandas as pd
import pytest
from known import shapley_values

import ipylime
from ipylime import Explain, Explainer, Explore, explain, explain_many

RNG = np.random.default_rng(0)
ROWS = RNG.normal(size=(400, 12)).round(1)


def of_row(model, x, data):
    def worth(masks):
        return np.mean([model(np.where(masks, x, row)) for row in data], axis=0)

    return shapley_values(worth, len(x))


def tangled(rows):
    a, b, c, d = np.asarray(rows).T[:4]
    return 2 * a + b * c + 2.0 * ((a > 0) & (c > 0) & (d < 0.5)) + np.sin(np.asarray(rows).sum(1))


def chance(rows):
    return 1 / (1 + np.exp(-tangled(rows)))


class Counted:
    def __init__(self, model):
        self.model, self.rows = model, 0

    def __call__(self, batch):
        self.rows += len(batch)
        return self.model(batch)


def sentiment(texts):
    words = [set(text.split()) for text in texts]
    return [0.3 + 0.5 * ("good" in w and "not" not in w) + 0.01 * len(w) ** 1.2 for w in words]


def test_a_short_text_has_the_values_of_the_definition():
    words = np.array(["it", "is", "not", "a", "good", "film"])
    found = explain(sentiment, " ".join(words), method="shapley")
    truth = shapley_values(lambda masks: sentiment([" ".join(words[m]) for m in masks]), 6)
    assert (found.exact, found.method, found.num_calls) == (True, "shapley", 65)
    np.testing.assert_allclose(found.weights, truth, atol=1e-12)
    assert found.intercept == pytest.approx(0.3)
    assert not np.ptp(found.intervals, axis=1).any()


@pytest.mark.parametrize("d", [1, 2, 5])
def test_a_short_row_has_the_values_of_the_definition(d):
    def model(rows):
        return tangled(np.tile(rows, 4)) + 10

    data = ROWS[:30, :d].round()
    counted = Counted(model)
    found = explain(counted, data[3], data, method="shapley")
    assert found.exact
    assert found.num_calls == counted.rows
    np.testing.assert_allclose(found.weights, of_row(model, data[3], data), atol=1e-12)
    assert found.intercept == pytest.approx(model(data).mean())


@pytest.mark.parametrize("budget", [2, 3, 4, 5, 9, 30, 201, 1000])
def test_the_values_add_up_within_any_budget(budget):
    model = Counted(chance)
    found = explain(model, ROWS[0], ROWS[1:], method="shapley", num_samples=budget, num_features=3)
    assert found.intercept + found.weights.sum() == pytest.approx(chance(ROWS[:1])[0], abs=1e-10)
    assert found.local_prediction == pytest.approx(found.prediction, abs=1e-10)
    assert budget - 1 <= model.rows == found.num_calls <= budget
    assert len(found.as_list()) == len(found.to_frame()) == 3 < np.count_nonzero(found.weights)
    assert np.isfinite(found.intervals).all()
    assert np.ptp(found.intervals, axis=1).any()


@pytest.mark.parametrize("model", [tangled, chance])
@pytest.mark.parametrize(("references", "budget"), [(1, 300), (20, 800), (2, 6000)])
def test_intervals_cover_the_truth_and_are_not_lax(model, references, budget):
    x, data = ROWS[0], ROWS[1 : 1 + references]
    truth = of_row(model, x, data)
    runs = [
        explain(model, x, data, method="shapley", num_samples=budget, seed=seed)
        for seed in range(8)
    ]
    errors = np.array([run.weights - truth for run in runs])
    margins = np.array([run.intervals[:, 1] - run.weights for run in runs])
    assert np.mean(np.abs(errors) <= margins + 1e-12) > 0.88
    assert margins.mean() < 4 * np.sqrt(np.mean(errors**2))


def test_auto_stops_once_the_values_are_settled():
    def model(rows):
        return rows @ np.geomspace(4, 0.01, 12) + 0.1 * np.sin(rows.sum(axis=1))

    found, truth = (
        explain(model, ROWS[0], ROWS[1:41], method="shapley"),
        of_row(model, ROWS[0], ROWS[1:41]),
    )
    assert found.num_calls < 1000
    assert not found.notes
    np.testing.assert_allclose(found.weights, truth, atol=0.03 * np.abs(truth).max())


def test_the_samples_do_not_depend_on_the_batches():
    first, second = (
        explain(chance, ROWS[0], ROWS, method="shapley", num_samples=900, batch_size=size)
        for size in (7, None)
    )
    assert first == second


def test_hidden_columns_come_together_from_one_row():
    data = pd.DataFrame(
        {"a": range(300), "b": [f"b{i}" for i in range(300)], "c": range(0, 900, 3)}
    )
    sent = []

    def model(rows):
        sent.extend(zip(rows.a, rows.b.str[1:].astype(int), rows.c // 3, strict=True))
        return rows.a * 1.0 + rows.c

    explainer = Explainer(model, data.iloc[[7]], data, method="shapley")
    found = explainer.explain()
    assert all(len(set(row) - {7}) <= 1 for row in sent)
    assert len({a for a, _, _ in sent} - {7}) in (99, 100)
    assert explainer.what_if(hide=["a", "b", "c"]) == pytest.approx(found.intercept)
    assert found.weights[1] == 0


def test_every_instance_and_seed_starts_from_the_same_average():
    found = explain_many(chance, ROWS[:3], ROWS, method="shapley", num_samples=300)
    other = explain(chance, ROWS[1], ROWS, method="shapley", num_samples=400, seed=5)
    assert [one.intercept for one in found] == pytest.approx([other.intercept] * 3)
    assert Explore(
        chance, ROWS[:3], data=ROWS, method="shapley", num_samples=300
    ).explanations == list(found)


def test_a_fill_is_the_one_reference():
    x, middle = ROWS[0, :5], np.sort(ROWS[:, :5], axis=0)[199]
    found = explain(tangled, x, ROWS[:, :5], fill="median", method="shapley")
    np.testing.assert_allclose(found.weights, of_row(tangled, x, [middle]), atol=1e-12)


def test_a_text_column_is_split_beside_whole_rows():
    data = pd.DataFrame({"review": ["not good", "fine", "dull", "good"], "price": [1.0, 2, 3, 6]})

    def model(rows):
        return np.array(sentiment(rows.review)) * rows.price**2

    def worth(masks):
        texts = [" ".join(np.array(["not", "good"])[mask[:2]]) for mask in masks]
        return sentiment(texts) * np.where(masks[:, 2], 1, 12.5)

    found = explain(model, data.iloc[[0]], data, features={"review": "words"}, method="shapley")
    np.testing.assert_allclose(found.weights, shapley_values(worth, 3), atol=1e-12)


@pytest.mark.parametrize(
    ("x", "options"),
    [
        (RNG.random((24, 24, 3)), {"features": ("grid", 16)}),
        (RNG.random(400), {"sample_rate": 100}),
    ],
)
def test_pictures_and_signals_add_up(x, options):
    def model(batch):
        return np.asarray(batch).reshape(len(batch), -1).std(axis=1) * 10

    explainer = Explainer(model, x, method="shapley", num_samples=200, **options)
    found = explainer.explain()
    assert found.intercept == pytest.approx(explainer.what_if(hide=found.features))
    assert found.intercept + found.weights.sum() == pytest.approx(found.prediction)


def test_the_trait_switches_both_ways_and_asks_nothing_twice():
    model, x, data = Counted(chance), ROWS[0], ROWS[:60]
    widget = Explain(model, x, data, num_samples=400, hidden=["column 0"])
    lime = widget.explanation
    widget.method = " Shapley"
    assert widget.method == "shapley"
    assert widget.explanation == explain(chance, x, data, num_samples=400, method="shapley")
    hidden = np.column_stack([data[:, 0], np.tile(x[1:], (60, 1))])
    assert widget._answer["output"] == pytest.approx(chance(hidden).mean())
    rows, widget.method = model.rows, "lime"
    assert widget.explanation == lime
    assert model.rows == rows


def test_models_are_compared_by_the_same_method():
    widget = Explain({"a": tangled, "b": chance}, ROWS[0, :4], ROWS[:9, :4], class_names=["y"])
    widget.method = "shapley"
    for name, model in {"a": tangled, "b": chance}.items():
        truth = of_row(model, ROWS[0, :4], ROWS[:9, :4])
        np.testing.assert_allclose(widget.explanation[name].weights, truth, atol=1e-12)


def test_what_has_no_shapley_values_is_refused():
    with pytest.raises(ValueError, match="'lime', 'shapley'"):
        explain(sentiment, "good", method="banzhaf")
    with pytest.raises(ValueError, match="no family='tree'"):
        explain(sentiment, "good", method="shapley", family="tree")
    assert explain(sentiment, "a good film", method="shapley", family="auto").family == "linear"


def test_a_constant_model_has_no_values():
    found = explain(
        lambda rows: np.full(len(rows), 2.5), ROWS[0], ROWS, method="shapley", num_samples=300
    )
    assert not found.weights.any()
    assert found.intercept == 2.5
    assert "constant" in found.notes[0]


def test_static_forms_sum_the_rest_and_survive_a_file(tmp_path):
    found = explain(
        lambda rows: rows @ [8.0, 4, 2, 1],
        [1, 1, 1, 1],
        np.repeat([[0], [0], [0], [1]], 4, 1),
        method="shapley",
        num_features=2,
    )
    assert [line.split(None, 1) for line in repr(found).splitlines()[2:]] == [
        ["3.75", "Average of 4 rows"],
        ["+6.00", found.labels[0]],
        ["+3.00", found.labels[1]],
        ["+2.25", "2 other columns"],
        ["15.00", "This prediction"],
    ]
    assert "Shapley values · exact" in repr(found)
    assert "2 other columns" in found._repr_html_()
    found.save(tmp_path / "a.json")
    assert '"ipylime_format": 2' in (tmp_path / "a.json").read_text()
    assert ipylime.load(tmp_path / "a.json") == found == pickle.loads(pickle.dumps(found))
