"""For every estimator, the class and the figure are the library's own, and it is left unchanged."""

import pickle

import numpy as np
import pytest
from sklearn import base
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC, NuSVC
from sklearn.utils import all_estimators

from ipylime import explain

pytestmark = pytest.mark.filterwarnings("ignore")

X = np.random.default_rng(0).uniform(0.1, 3, (90, 3))
AMOUNTS = 1 + X[:, 0] + X[:, 1] * X[:, 2] / 4 + np.random.default_rng(1).uniform(0, 1.5, 90)
# Out of alphabetical order, and lopsided, so that a mix-up of places and labels would show.
TWO = np.array(["yes", "no"], dtype=object)[(np.quantile(AMOUNTS, 0.7) < AMOUNTS).astype(int)]
THREE = np.array([30, 10, 20])[np.digitize(AMOUNTS, np.quantile(AMOUNTS, [0.3, 0.7]))]
NEEDS = {
    "CCA": {"n_components": 1},
    "PLSCanonical": {"n_components": 1},
    "LocalOutlierFactor": {"novelty": True},
    "RadiusNeighborsClassifier": {"radius": 4},
    "RadiusNeighborsRegressor": {"radius": 4},
    "GaussianMixture": {"n_components": 3},
    "BayesianGaussianMixture": {"n_components": 3},
    "MeanShift": {"bandwidth": 1},
}
SMALL = {"n_estimators": 5, "random_state": 0, "cv": 2}
SEVERAL_TARGETS = ("MultiOutput", "MultiTask", "Chain")


def built(name, kind):
    inner = LinearRegression() if issubclass(kind, base.RegressorMixin) else LogisticRegression()
    if name.startswith(("Voting", "Stacking")):
        return kind([("inner", inner)])
    try:
        model = kind(**NEEDS.get(name, {}))
    except TypeError:
        model = kind(inner)
    if name == "SelfTrainingClassifier":
        model = kind(inner)
    own = model.get_params(deep=False)
    if "leaf_size" in own:
        # A tree of neighbours counts its own queries, which would pass for a change.
        model.set_params(algorithm="brute")
    return model.set_params(**{key: SMALL[key] for key in SMALL.keys() & own.keys()})


def zoo():
    for name, kind in all_estimators():
        if not hasattr(kind, "predict") or name == "IsotonicRegression":
            continue
        if issubclass(kind, base.ClassifierMixin):
            several = any(sign in name for sign in SEVERAL_TARGETS)
            ys = {"two": TWO} | ({} if "Threshold" in name else {"three": THREE})
            ys = (
                {"several": np.column_stack([TWO == "no", THREE == 10]).astype(int)}
                if several
                else ys
            )
        elif issubclass(kind, base.RegressorMixin):
            several = any(sign in name for sign in SEVERAL_TARGETS)
            ys = {"amounts": np.column_stack([AMOUNTS, -AMOUNTS]) if several else AMOUNTS}
        elif issubclass(kind, base.ClusterMixin | base.OutlierMixin | base.DensityMixin):
            ys = {"unlabelled": None}
        else:
            continue
        for task, y in ys.items():
            yield pytest.param(built(name, kind), y, id=f"{name}-{task}")
    for kind in (SVC, NuSVC):
        for task, y in {"two": TWO, "three": THREE}.items():
            model = kind(probability=True, random_state=0)
            yield pytest.param(model, y, id=f"{kind.__name__}-probability-{task}")
        yield pytest.param(kind(decision_function_shape="ovo"), THREE, id=f"{kind.__name__}-ovo")


def boosters():
    makers = {
        "xgboost": lambda m: [
            m.XGBClassifier(n_estimators=5),
            m.XGBClassifier(n_estimators=5, objective="multi:softmax"),
            m.XGBRFClassifier(n_estimators=5),
            m.XGBRegressor(n_estimators=5),
        ],
        "lightgbm": lambda m: [
            m.LGBMClassifier(n_estimators=5, verbose=-1),
            m.LGBMClassifier(n_estimators=5, verbose=-1, objective="multiclassova"),
            m.LGBMRegressor(n_estimators=5, verbose=-1),
        ],
        "catboost": lambda m: [
            kind(iterations=5, verbose=0, allow_writing_files=False)
            for kind in (m.CatBoostClassifier, m.CatBoostRegressor)
        ],
    }
    return makers.items()


def figures(model, rows, target):
    """The estimator's own figure for this class, from the most telling method that it has."""
    last = model[-1] if hasattr(model, "steps") else model
    if ("Regress" in type(last).__name__ and not hasattr(last, "classes_")) or base.is_regressor(
        last
    ):
        return model.predict(rows).reshape(len(rows), -1)[:, target]
    if getattr(last, "decision_function_shape", None) == "ovo":
        model = pickle.loads(pickle.dumps(model))
        (model[-1] if hasattr(model, "steps") else model).decision_function_shape = "ovr"
    for method in ("predict_proba", "decision_function"):
        if hasattr(model, method):
            found = getattr(model, method)(rows)
            if isinstance(found, list):
                return found[target][:, 1]
            own = getattr(last, "classes_", [-1, 1] if found.ndim == 1 else range(9))
            place = target if isinstance(own, list) and np.ndim(own[0]) else list(own).index(target)
            return found[:, place] if found.ndim == 2 else found * (1 if place else -1)
    return np.ones(len(rows))


def label(target):
    names = {"outlier": -1, "inlier": 1} | {f"cluster {one}": one for one in range(99)}
    return names.get(target, target)


def check(model, y):
    before, several = pickle.dumps(model), np.ndim(y) == 2
    predicted = model.predict(X).reshape(len(X), -1)[:, 0]
    classes = not (several or (y is not None and y.dtype.kind == "f"))
    rows = [0, 1]
    if classes:
        # One row of each predicted class, and those that are nearest to a draw.
        own = sum(figures(model, X, one) * (predicted == one) for one in set(predicted))
        rows = {*np.unique(predicted, return_index=True)[1][:3], *np.argsort(own)[:2]}
    for row in rows:
        for batch_size in (None, 1)[: 1 + (row == min(rows))]:
            found = explain(model, X[row], X, num_samples=4, batch_size=batch_size)
            target = label(found.target)
            assert not classes or target == predicted[row]
            assert found.prediction == pytest.approx(figures(model, X, target)[row], abs=1e-5)
            assert "could not be read" not in " ".join(found.notes)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("piped", [False, True], ids=["bare", "piped"])
@pytest.mark.parametrize(("model", "y"), list(zoo()))
def test_scikit_learn(model, y, piped):
    model = base.clone(model)
    model = make_pipeline(FunctionTransformer(np.sqrt), model) if piped else model
    model.fit(X, y).predict(X)
    check(model, y)


@pytest.mark.parametrize("piped", [False, True], ids=["bare", "piped"])
@pytest.mark.parametrize(("library", "make"), boosters(), ids=[name for name, _ in boosters()])
def test_boosters(library, make, piped):
    codes = [np.unique(y, return_inverse=True)[1] for y in (TWO, THREE)]
    for model in make(pytest.importorskip(library)):
        many = "multi" in str(model.get_params().get("objective"))
        for y in [AMOUNTS] if "Regressor" in type(model).__name__ else codes[many:]:
            fresh = type(model)(**model.get_params())
            fresh = make_pipeline(FunctionTransformer(np.sqrt), fresh) if piped else fresh
            fresh.fit(X, y).predict(X)
            check(fresh, y)


CONVERTED = {
    *("LogisticRegression", "LinearSVC", "RidgeClassifier", "SVC", "NuSVC", "SGDClassifier"),
    *("DecisionTreeClassifier", "RandomForestClassifier", "GradientBoostingClassifier"),
    *("GaussianNB", "KNeighborsClassifier", "MLPClassifier", "LinearDiscriminantAnalysis"),
    *("KMeans", "MiniBatchKMeans", "GaussianMixture", "OneClassSVM", "LocalOutlierFactor"),
}


@pytest.mark.parametrize("zipmap", [True, False], ids=["zipmap", "plain"])
@pytest.mark.parametrize(
    ("model", "y"), [one for one in zoo() if one.id.split("-")[0] in CONVERTED]
)
def test_onnx_agrees_with_the_graphs_label(model, y, zipmap):
    runtime, skl2onnx = pytest.importorskip("onnxruntime"), pytest.importorskip("skl2onnx")
    model, rows = base.clone(model).fit(X, y), X.astype(np.float32)
    optional = y is not None and not type(model).__name__.startswith("LinearSVC")
    graph = skl2onnx.to_onnx(model, rows[:1], options={"zipmap": zipmap} if optional else None)
    session = runtime.InferenceSession(graph.SerializeToString())
    labels = np.ravel(session.run(None, {"X": rows})[0])
    against = 0
    for row in range(16):
        found = explain(session, rows[row], rows, num_samples=2)
        assert found.target == labels[row]
        against += "has the larger output" in " ".join(found.notes)
    # An SVC's probabilities are fitted apart from its votes. Any other scores follow the label.
    assert against <= 4 * (getattr(model, "probability", False) is True)
