"""Everything that names a class follows the decision that the model really makes."""

import numpy as np
import pytest
from known import Recorded
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from ipylime import Explain, Explainer, Explore, Playground, explain, explain_many, load
from ipylime.widgets.playground.screen import PlaygroundScreen

pytestmark = pytest.mark.filterwarnings("ignore:.*probability.*:FutureWarning")

X, CODES = make_classification(300, 2, n_redundant=0, weights=[0.7], flip_y=0.2, random_state=1)
Y = np.array(["approved", "declined"])[CODES]
PLAIN = LogisticRegression().fit(X, Y)


class Cautious:
    """A user's own class, whose threshold cannot be read from outside."""

    classes_ = PLAIN.classes_

    def __init__(self):
        self.predict_proba = Recorded(PLAIN.predict_proba)

    def predict(self, rows):
        return self.classes_[(self.predict_proba(rows)[:, 1] >= 0.2).astype(int)]


def selection(name):
    module = pytest.importorskip("sklearn", minversion="1.5").model_selection
    return getattr(module, name)


def fixed(inner=None, **options):
    return selection("FixedThresholdClassifier")(inner or LogisticRegression(), **options)


def catboost():
    library = pytest.importorskip("catboost")
    model = library.CatBoostClassifier(iterations=20, verbose=0, allow_writing_files=False)
    model.fit(X, Y).set_probability_threshold(0.25)
    return model


MODELS = {
    "fixed": lambda: fixed(threshold=0.2).fit(X, Y),
    "first class": lambda: fixed(threshold=0.8, pos_label="approved").fit(X, Y),
    "score": lambda: fixed(LinearSVC(), threshold=-0.5).fit(X, Y),
    "other method": lambda: fixed(threshold=-1.2, response_method="decision_function").fit(X, Y),
    "tuned": lambda: selection("TunedThresholdClassifierCV")(LogisticRegression()).fit(X, Y),
    "in a pipeline": lambda: make_pipeline(StandardScaler(), fixed(threshold=0.2)).fit(X, Y),
    "in a search": lambda: GridSearchCV(fixed(), {"threshold": [0.2]}, cv=2).fit(X, Y),
    "catboost": catboost,
    "svc": lambda: SVC(probability=True, class_weight={"declined": 4}, random_state=0).fit(X, Y),
    "own class": Cautious,
}


@pytest.fixture(params=MODELS, scope="module")
def model(request):
    return MODELS[request.param]()


def disputed(model):
    """The rows on which the largest output is not the model's decision."""
    graded = hasattr(model, "predict_proba")
    second = model.predict_proba(X)[:, 1] > 0.5 if graded else model.decision_function(X) > 0
    rows = np.flatnonzero(PLAIN.classes_[second.astype(int)] != model.predict(X))
    assert len(rows) > 5
    return rows


def test_the_class_is_the_models_decision(model):
    rows = disputed(model)[:5]
    found = explain_many(model, X[rows], X, num_samples=20)
    assert [one.target for one in found] == model.predict(X[rows]).tolist()


def test_a_bound_method_follows_its_owners_decision():
    row = disputed(model := MODELS["fixed"]())[0]
    assert explain(model.predict_proba, X[row], X, num_samples=20).target == "declined"


def test_every_counterfactual_changes_the_decision(model):
    for row in disputed(model)[:3]:
        found = Explainer(model, X[row], X).counterfactuals()
        after = model.predict(np.array([one.instance for one in found]))
        assert after.tolist() == [one.label for one in found]
        assert model.predict(X[[row]])[0] not in after


def test_the_header_flips_when_the_decision_does(model):
    row = disputed(model)[0]
    widget, own, flips = Explain(model, X[row], X, num_samples=20), model.predict(X[[row]])[0], 0
    for column, value in [(c, v) for c in (0, 1) for v in np.linspace(-3, 3, 13)]:
        widget.values = {column: value}
        now = model.predict(widget.current[None])[0]
        assert widget._answer["winner"] == (None if now == own else now)
        flips += now != own
    assert 0 < flips < 26


def test_explore_counts_the_models_own_mistakes(model):
    rows = [*disputed(model)[:6], *range(6)]
    widget = Explore(model, X[rows], Y[rows], data=X, num_samples=20)
    assert [one.target for one in widget.explanations] == model.predict(X[rows]).tolist()
    assert widget._overview._headline["error"] == (model.predict(X[rows]) != Y[rows]).sum()


def test_the_playgrounds_colours_are_the_decisions(model):
    screen = PlaygroundScreen(model, X)
    screen.assign("x", X[disputed(model)[0]])
    local = screen.now.local
    values = screen.axes.values(local.points)
    assert local.blue.tolist() == (model.predict(values) == "declined").tolist()
    assert 0.05 < local.blue.mean() < 0.95


def test_the_playgrounds_line_is_drawn_at_the_threshold():
    assert Playground(MODELS["fixed"](), X)._backdrop["level"] == 0.2
    assert Playground(Cautious(), X)._backdrop["level"] == pytest.approx(0.2, abs=0.005)


@pytest.mark.parametrize("own", [False, True])
def test_scores_before_and_after_retraining_use_the_rule(own):
    wide = np.column_stack([X, X[::-1, 0]])
    model = (fixed(threshold=0.2) if own else LogisticRegression()).fit(wide[:200], Y[:200])
    options = {"num_samples": 20} | ({} if own else {"threshold": 0.2})
    widget = Explore(model, wide[200:], Y[200:], train=(wide[:200], Y[:200]), **options)
    widget.ignored = [2]
    for name, one in {"after": widget.retrain(), "before": model}.items():
        decided = PLAIN.classes_[(one.predict_proba(wide[200:])[:, 1] >= 0.2).astype(int)]
        assert widget.scores[name]["accuracy"] == (decided == Y[200:]).mean()


def test_a_threshold_is_shown_and_saved(tmp_path):
    row = disputed(model := MODELS["fixed"]())[0]
    widget = Explain(model, X[row], X, num_samples=20)
    assert widget._result["rule"] == "threshold 20% for declined"
    widget.explanation.save(tmp_path / "loan.json")
    assert "(threshold 20% for declined)" in repr(load(tmp_path / "loan.json"))
    assert "threshold" not in repr(explain(PLAIN, X[row], X, num_samples=20))


def test_a_hidden_rule_is_noted_and_its_call_is_counted():
    model = Cautious()
    row = disputed(model)[0]
    model.predict_proba.batches.clear()
    found = explain(model, X[row], X, num_samples=30)
    assert "predicts 'declined', although 'approved' has the larger" in found.notes[0]
    assert found.num_calls == model.predict_proba.rows <= 30


@pytest.mark.parametrize("predict", [PLAIN.predict_proba, lambda rows: ["maybe"] * len(rows), None])
def test_a_predict_that_gives_no_class_is_set_aside_with_a_note(predict):
    model = Cautious()
    model.predict = predict
    found = explain(model, X[0], X, num_samples=20)
    assert found.target == PLAIN.predict(X[:1])[0]
    assert predict is None or "own could not be read" in " ".join(found.notes)


def test_the_keyword_overrides_the_models_rule():
    row = disputed(model := MODELS["fixed"]())[0]
    chance = PLAIN.predict_proba(X[[row]])[0, 1]
    for least, wanted in [(chance, "declined"), (np.nextafter(chance, 1), "approved")]:
        assert (
            explain(model, X[row], X, threshold=least, batch_size=1, num_samples=9).target == wanted
        )
    for one in Explainer(PLAIN, X[row], X, threshold=0.2).counterfactuals():
        assert PLAIN.predict_proba(one.instance[None])[0, 1] < 0.2


def test_each_model_of_a_comparison_has_its_own_threshold():
    row, models = disputed(MODELS["fixed"]())[0], {"strict": PLAIN, "lax": PLAIN}
    widget = Explain(models, X[row], X, threshold={"strict": 0.2}, num_samples=20)
    assert widget.target == "declined"
    rules = [one["fit"]["rule"] for one in widget._rivals["models"]]
    assert rules == ["threshold 20% for declined", None]
    with pytest.raises(ValueError, match="no model 'strct'"):
        explain(models, X[row], X, threshold={"strct": 0.2})


@pytest.mark.parametrize(
    ("other", "least", "message"),
    [
        (PLAIN, 20, "not a probability"),
        (PLAIN, "0.2", "Use a number"),
        (PLAIN, {"a": 0.2}, "Use a number"),
        (PLAIN.predict, 0.2, "only labels"),
        (LinearRegression().fit(X, CODES), 0.2, "regression"),
        (LogisticRegression().fit(X, np.arange(300) % 3), 0.2, "has 3"),
        (lambda rows: PLAIN.predict_proba(rows)[:, 1], 0.2, "two class_names"),
    ],
)
def test_a_threshold_that_cannot_apply_is_refused(other, least, message):
    with pytest.raises(ValueError, match=message):
        explain(other, X[0], X, threshold=least)


def votes(texts):
    chances = np.array([0.5 + 0.3 * ("good" in t) - 0.3 * ("bad" in t) for t in texts])
    return np.column_stack([1 - chances, chances])


def test_a_tie_is_called_a_tie():
    names = ["negative", "positive"]
    widget = Explain(votes, "a good film", class_names=names, hidden=["good"])
    assert widget._answer["winner"] == "a tie"
    with pytest.warns(UserWarning, match="hide 'good' → negative 50%, a tie"):
        assert widget.explainer.counterfactuals() == []
    assert "a tie: 'negative', 'positive'" in explain(votes, "a film", class_names=names).notes[0]


def test_a_model_that_breaks_its_own_ties_is_followed():
    forest = RandomForestClassifier(2, random_state=0).fit(X, Y)
    row = np.flatnonzero(forest.predict_proba(X)[:, 1] == 0.5)[0]
    found = explain(forest, X[row], X, num_samples=20)
    assert found.target == forest.predict(X[[row]])[0]
    assert "tie" not in " ".join(found.notes)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_labels_that_hold_together_are_decided_one_by_one():
    model = MLPClassifier(8, learning_rate_init=0.1, random_state=0).fit(X, X > 0)
    row = np.flatnonzero((X[:, 0] > 1) & (X[:, 1] < -1))[0]
    widget = Explain(model, X[row], X, num_samples=20, values={1: 2.0})
    assert widget._answer["winner"] is None
    widget.values = {0: -2.0}
    assert widget._answer["winner"] == "not class 0"
    for one in widget.explainer.counterfactuals():
        assert not model.predict(one.instance[None])[0, 0]
