"""The search as the widget runs it."""

import time

import numpy as np
import pytest
from known import Recorded, Switches, tangled

from ipylime import Explainer
from ipylime.counterfactuals import Search
from ipylime.errors import ModelError

DATA = np.random.default_rng(0).random((300, 8))


def on_switches(wrap=lambda model: model, **settings):
    model = wrap(lambda masks: (masks[:, :7].sum(axis=1) + masks[:, 7:].mean(axis=1)) / 8 + 2)
    return Explainer(model, None, modality=Switches(40), **settings), (None, 2.12)


def on_rows(wrap=lambda model: model, **settings):
    model = wrap(lambda rows: (rows * np.arange(1, 9)).sum(axis=1))
    return Explainer(model, DATA[0], DATA, **settings), (25, None)


@pytest.mark.parametrize("make", [on_switches, on_rows])
def test_steps_batches_and_earlier_work_do_not_matter(make):
    explainer, to = make()
    expected = explainer.counterfactuals(to=to)
    assert len(expected) == 3
    explained = make(batch_size=37)[0]
    explained.explain()
    assert explained.counterfactuals(to=to) == expected
    search = Search(make(batch_size=50)[0]._session.engine, 3, (), to)
    offered, done = [], False
    while not done:
        done = search.advance(0)
        offered += [one.counterfactual.prediction for one in search.found]
    # Hiding gives its first results before the search ends. Rows are settled all in one wave.
    assert len(offered) > 3 if make is on_switches else len(offered) == 3
    assert offered == pytest.approx([to[0] or to[1]] * len(offered), rel=0.1)
    assert ([one.counterfactual for one in search.found], search.miss) == (expected, None)


@pytest.mark.filterwarnings("ignore:No change")
@pytest.mark.parametrize("make", [on_switches, on_rows])
def test_a_search_leaves_the_explanation_as_it_was(make):
    explainer, to = make()
    explainer.counterfactuals(to=to)
    explainer.counterfactuals(to=(1000, None))
    after, fresh = explainer.explain(), make()[0].explain()
    assert (after.weights.tolist(), after.num_calls) == (fresh.weights.tolist(), fresh.num_calls)


def test_a_search_goes_on_after_the_model_fails():
    def flaky(model):
        def call(batch):
            calls.append(len(batch))
            if len(calls) % 7 == 0:
                raise ConnectionError("down")
            return model(batch)

        return call

    calls, failures = [], 0
    explainer, to = on_rows(flaky, batch_size=64)
    search, done = Search(explainer._session.engine, 3, (), to), False
    while not done:
        try:
            done = search.advance(1)
        except ModelError:
            failures += 1
    assert failures
    assert [one.counterfactual for one in search.found] == on_rows()[0].counterfactuals(to=to)


def test_a_slow_model_gets_small_batches():
    model = Recorded(lambda masks: time.sleep(0.02 * len(masks)) or tangled(60)(masks))
    search = Search(Explainer(model, None, modality=Switches(60))._session.engine)
    assert model.rows == 2
    assert not any(search.advance(0.05) for _ in range(3))
    assert max(map(len, model.batches)) <= 8


def test_the_nearest_miss_is_kept():
    search = Search(on_rows()[0]._session.engine, to=(1000, None))
    assert search.advance(60)
    assert search.found == []
    assert search.miss.counterfactual.prediction == pytest.approx(
        DATA.max(axis=0) @ np.arange(1, 9)
    )
