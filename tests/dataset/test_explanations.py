import copy
import datetime as dt
import json
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from dataset.explore_cases import negating, watermarked
from matplotlib.figure import Figure

from ipylime import Explanations, explain, explain_many, load

RNG = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "income": RNG.normal(50, 10, 16),
        "age": RNG.integers(20, 70, 16),
        "home": RNG.choice(["owned", "$rented$", "_other"], 16),
    },
    index=range(100, 116),
)


def lender(rows):
    yes = 0.5 + (rows.income - 50) / 100 + 0.1 * (rows.home == "owned")
    return pd.DataFrame({"no": 1 - yes, "yes": yes})


def grader(rows):
    scores = np.exp(np.outer(rows.income - 50, [-0.3, 0, 0.3]) + np.array([0, 1, 0]))
    return pd.DataFrame(scores / scores.sum(axis=1, keepdims=True), columns=["a", "b", "c"])


@pytest.fixture(scope="module")
def mixed():
    results = explain_many(lender, X, fill="median")
    assert {one.target for one in results} == {"no", "yes"}
    return results


@pytest.fixture(scope="module")
def for_yes():
    return explain_many(lender, X, fill="median", target="yes")


@pytest.fixture(scope="module")
def graded():
    return explain_many(grader, X, fill="median")


def weights(results):
    return np.array([one.weights for one in results])


def dots(figure):
    return [np.asarray(one.get_offsets()) for one in figure.axes[0].collections]


def test_it_is_still_a_list(mixed):
    assert isinstance(mixed, list)
    assert mixed == [explain(lender, X[i : i + 1], X, fill="median") for i in range(len(X))]
    for other in (mixed[:3] + mixed[3:], copy.copy(mixed), pickle.loads(pickle.dumps(mixed))):
        assert type(other) is Explanations
        assert other.to_frame(target="no").equals(mixed.to_frame(target="no"))


def test_the_frame_and_the_importance_follow_the_list_as_it_is_now(for_yes):
    results = for_yes[:]
    results[2] = None
    frame = results.to_frame()
    assert list(frame) == list(X)
    assert frame.loc[2].isna().all()
    assert np.array_equal(frame.drop(2), np.delete(weights(for_yes), 2, axis=0))
    expected = frame.abs().mean().sort_values(ascending=False)
    pd.testing.assert_series_equal(results.importance(), expected, check_names=False)
    assert "15 of 16 instances" in results.plot().axes[0].get_title("left")


def test_two_classes_are_turned_to_one_or_else_bring_a_warning(mixed, for_yes):
    with pytest.warns(UserWarning, match="different classes.*\n.*target='yes'"):
        assert np.array_equal(mixed.to_frame(), weights(mixed))
    with warnings.catch_warnings(action="error"):
        assert np.allclose(mixed.to_frame(target="YES"), weights(for_yes))
        assert np.allclose(for_yes.to_frame(target="no"), -weights(for_yes))
        assert np.allclose(mixed.importance(), for_yes.importance())
    figure = mixed.plot("beeswarm")
    assert np.allclose(dots(figure)[0][:, 0], weights(for_yes)[:, 0])
    assert figure.axes[0].get_xlabel() == "weight for “yes”"
    assert "for 'no')" in figure.axes[0].get_title("left")
    with pytest.raises(ValueError, match="no explained class 'maybe'"):
        mixed.importance(target="maybe")


@pytest.mark.parametrize("classes", ["ac", "abc"])
def test_classes_among_more_than_two_are_never_turned(graded, classes):
    results = Explanations(one for one in graded if one.target in classes)
    own = {name: [one for one in results if one.target == name] for name in classes}
    with pytest.warns(UserWarning, match="different classes"):
        results.importance()
    assert np.array_equal(results.to_frame(target="a").dropna(), weights(own["a"]))
    ax = results.plot("bar").axes[0]
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert legend == [f"for {name} ({len(own[name])})" for name in classes]
    means = [np.abs(weights(own[name])[:, 0]).mean() for name in classes]
    assert [bar.get_width() for bar in ax.patches] == pytest.approx(means)
    for name, drawn in zip(classes, dots(results.plot("beeswarm")), strict=True):
        assert np.array_equal(drawn[:, 0], weights(own[name])[:, 0])


def test_groups_by_a_column_or_by_labels(for_yes):
    sizes = pd.DataFrame(np.abs(weights(for_yes)), X.index, X.columns)
    expected = sizes.groupby(X.home.to_numpy()).mean().T
    for by in ("Home", X.home, list(X.home), X.home.astype("category")):
        found = for_yes.importance(by=by)
        pd.testing.assert_frame_equal(found, expected, check_like=True, check_column_type=False)
    quartiles = for_yes.importance(by="income")
    assert quartiles.iloc[0, 0] == pytest.approx(sizes.income[X.income.nsmallest(4).index].mean())
    assert len(quartiles.columns) == 4
    assert list(for_yes.importance(by=[None, "a", np.nan, "a"] * 4)) == ["a", "missing"]
    legend = for_yes.plot(by="home").axes[0].get_legend()
    assert len(legend.get_texts()) == 3
    with pytest.raises(ValueError, match="16 instances"):
        for_yes.plot(by=[1, 2])
    with pytest.raises(ValueError, match="16 groups"):
        for_yes.plot(by=list(map(str, range(16))))


@pytest.mark.parametrize("kind", ["bar", "beeswarm", "dependence"])
def test_a_plot_stays_within_the_axes_that_it_is_given(mixed, kind, tmp_path):
    figure = Figure()
    left, right = figure.subfigures(1, 2)[0].subplots(1, 2)
    assert mixed.plot(kind=kind, ax=right, by="home") is figure
    assert figure.axes == [left, right]
    assert right.has_data()
    assert not left.has_data()
    figure.savefig(tmp_path / "plot.png", dpi=30)


@pytest.mark.parametrize("family", ["linear", "tree"])
def test_one_explanation_is_drawn_on_given_axes(family):
    found, figure = explain(negating, "not a good film", family=family), Figure()
    ax = figure.subplots()
    assert found.plot(ax=ax) is figure
    assert ax.get_title("left").startswith("no: 90%")
    assert (ax.child_axes or [ax])[-1].patches
    if family == "linear":
        assert [bar.get_width() for bar in ax.patches] == [w for _, w in found.as_list()]
    with pytest.raises(TypeError, match="not matplotlib axes"):
        found.plot(ax=figure)


def test_a_dependence_plot_has_the_unrounded_values_even_when_loaded(for_yes, tmp_path):
    for_yes.save(tmp_path / "all.json")
    for results in (for_yes, load(tmp_path / "all.json")):
        [drawn] = dots(results.plot("dependence", feature="INCOME"))
        assert np.array_equal(drawn, np.column_stack([X.income, weights(for_yes)[:, 0]]))
    figure = for_yes.plot("dependence", feature="home")
    names = [tick.get_text() for tick in figure.axes[0].get_xticklabels()]
    assert [names[round(place)] for place in dots(figure)[0][:, 0]] == list(X.home)
    alone = Explanations([explain(lender, X[:1], X, fill="median")])
    assert dots(alone.plot("dependence", feature="income"))[0][0, 0] == round(X.income[100], 2)


def test_every_kind_of_cell_is_saved_and_drawn(tmp_path):
    rows = pd.DataFrame(
        {
            "when": pd.to_datetime(["2020-01-05", None, "2023-06-01"]).tz_localize("Asia/Tokyo"),
            "wait": pd.to_timedelta([1, 30, None], "h"),
            "ratio": [1.5, np.inf, np.nan],
            "owner": [True, False, True],
            "name": ["cut \ud83d", None, "b"],
        },
        dtype=object,
    )
    results = explain_many(
        lambda b: b.isna().sum(axis=1) + b.owner.astype(float), rows, fill="median"
    )
    results.save(tmp_path / "all.json")
    loaded = load(tmp_path / "all.json")
    assert loaded == results
    assert loaded[0]._situation.cells[:2] == (dt.datetime(2020, 1, 5), dt.timedelta(hours=1))
    assert [one._situation for one in loaded] == [one._situation for one in results]
    ticks = {
        name: [
            t.get_text() for t in loaded.plot("dependence", feature=name).axes[0].get_xticklabels()
        ]
        for name in rows
    }
    assert ticks["when"] == ["2021", "2022", "2023", "missing"]
    assert ticks["ratio"] == ["1.5", "missing", "∞"]
    loaded.save(tmp_path / "all.html")


def test_texts_are_matched_by_word_in_any_case():
    with pytest.warns(UserWarning, match="None in place"):
        results = explain_many(negating, ["Good film", "so good", "", "bad"], target="yes")
    frame = results.to_frame()
    assert list(frame) == ["good", "film", "so", "bad"]
    assert np.allclose(frame.good, [0.4, 0.4, np.nan, 0], equal_nan=True)
    assert results.importance()["good"] == pytest.approx(0.8 / 3)
    assert [len(one) for one in dots(results.plot("beeswarm"))] == [2, 1]
    assert "3 explanations" in results._repr_html_()
    with pytest.raises(ValueError, match="'good' has none"):
        results.plot("dependence")


def test_regions_are_matched_by_place_only_if_all_are_cut_alike():
    images, halves = watermarked(2)[0], np.arange(64 * 64).reshape(64, 64) // 2048

    def model(batch):
        return batch.std(axis=(1, 2, 3))

    results = explain_many(model, images, features=halves)
    assert np.array_equal(results.to_frame(), weights(results))
    results[1] = explain(model, images[1], features=halves.T)
    assert all(name.startswith("concept ") for name in results.to_frame())
    assert np.allclose(results.to_frame().sum(axis=1), weights(results).sum(axis=1))


def test_a_damaged_file_is_refused(mixed, tmp_path):
    path = tmp_path / "all.json"
    Explanations([mixed[0], None]).save(path)
    assert load(path) == [mixed[0], None]
    for cells in ([1], [{"date": 5}, 1, 1], [[1], 1, 1]):
        content = json.loads(path.read_text())
        content["explanations"][0]["situation"]["cells"] = cells
        path.write_text(json.dumps(content))
        with pytest.raises(ValueError, match="damaged"):
            load(path)
    with pytest.raises(ValueError, match=r"\.json, \.html"):
        mixed.save(tmp_path / "all.png")


def test_compared_models_are_told_apart():
    results = explain_many({"old": lender, "new": lender}, X[:2], X, fill="median")
    with pytest.raises(TypeError, match=r"r\['old'\]"):
        results.to_frame()
    assert Explanations(r["old"] for r in results).to_frame(target="no").shape == (2, 3)


def test_shapley_values_add_up_for_either_class_and_are_not_pooled_with_weights(mixed, tmp_path):
    explain_many(lender, X, method="shapley").save(tmp_path / "all.json")
    results = load(tmp_path / "all.json")
    assert results[3] == explain(lender, X[3:4], X, method="shapley")
    for name, outputs in lender(X).items():
        sums = results.to_frame(target=name).sum(axis=1)
        assert np.allclose(sums, outputs - outputs.mean())
    assert results.plot("beeswarm").axes[0].get_xlabel() == "Shapley value for “yes”"
    results.save(tmp_path / "all.html")
    with pytest.raises(ValueError, match="'lime', 'shapley' measure different things"):
        (results + mixed).importance()
    assert (results + mixed)._repr_html_() is None


@pytest.mark.parametrize("target", ["no", "yes"])
def test_shap_gets_shapley_values_that_add_up_to_the_model(target):
    pytest.importorskip("shap")
    found = explain_many(lender, X, method="shapley").to_shap(target=target)
    assert np.allclose(found.base_values, lender(X)[target].mean())
    assert np.allclose(found.base_values + found.values.sum(axis=1), lender(X)[target])


def test_shap_gets_the_weights_the_values_and_the_intercepts(mixed, for_yes):
    shap = pytest.importorskip("shap")
    found = mixed.to_shap(target="yes")
    assert isinstance(found, shap.Explanation)
    assert np.allclose(found.values, weights(for_yes))
    assert np.allclose(found.base_values, [one.intercept for one in for_yes])
    assert found.feature_names == list(X)
    assert np.array_equal(found.data, X.to_numpy())
    shap.plots.beeswarm(found, ax=Figure().subplots(), plot_size=None, color_bar=False, show=False)
    with pytest.warns(UserWarning, match="Instances 1 have no weights"):
        assert Explanations([for_yes[0], None]).to_shap().shape == (1, 3)


def test_a_plot_owns_up_to_the_zeros_of_columns_that_were_not_selected():
    few = explain_many(lender, X, fill="median", num_features=1)
    assert "did not select" in few.plot("beeswarm").axes[0].get_title("left")
    every = explain_many(lender, X[:4], X, method="shapley", num_features=1)
    assert "did not select" not in every.plot("beeswarm").axes[0].get_title("left")


def test_the_name_of_a_grouping_is_not_put_on_the_key_of_values(for_yes):
    swarm, bars = (for_yes.plot(kind, by="home").axes[0] for kind in ("beeswarm", "bar"))
    assert [ax.get_legend().get_title().get_text() for ax in (swarm, bars)] == ["", "home"]
    assert "home" in [text.get_text() for text in swarm.texts]
