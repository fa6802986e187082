"""The least to remove so that the answer changes."""

import pytest
from writing.stand_in import Known, document, sentence
from writing.tiny_writers import PROMPT, generated, pair

from ipylime import Explainer


def search(model, count, **options):
    found = Explainer(model, document(count), features="sentences").counterfactuals(**options)
    return [{int(name.split()[2]) for name in one.changes} for one in found]


@pytest.mark.parametrize("count", [5, 30])
@pytest.mark.parametrize("sources", [{3}, {0, 4}, {1, 2, 4}, {0, 1, 3, 4}])
def test_every_source_must_go_when_any_one_would_do(count, sources):
    model = Known(lambda facts: -0.1 if facts & sources else -9)
    assert search(model, count) == [sources]
    assert len(model.generations) == len(set(model.generations)) < 80


def test_each_needed_sentence_is_a_result_unless_it_is_kept():
    model = Known(lambda facts: -0.1 if facts >= {2, 17} else -9)
    assert sorted(map(min, search(model, 20))) == [2, 17]
    assert search(model, 20, keep=sentence(2)) == [{17}]


def test_a_fall_in_probability_is_not_taken_for_a_change():
    model = Known(lambda facts: -0.1 if 1 in facts else -9, level=-20)
    with pytest.warns(UserWarning, match="No change was found that gives another answer"):
        assert search(model, 4) == []


def test_an_answer_to_reach():
    model = Known(lambda facts: -0.1 if 1 in facts else -9)
    assert search(model, 4, to="No") == [{1}]
    with pytest.warns(UserWarning, match="already gives an answer with 'yes'"):
        search(model, 4, to="yes")
    with pytest.raises(ValueError, match="Give a text"):
        search(model, 4, to=(None, -5))


def test_each_result_is_what_the_real_model_writes():
    model, words = pair()
    explainer = Explainer((model, words), PROMPT)
    found = explainer.counterfactuals()
    assert len(found) == 3
    for one in found:
        assert one.label == words.decode(generated(model, words, one.instance))
        assert one.label != explainer.generate()
        assert one.prediction == explainer.what_if(one.changes)
        assert str(one).endswith(f"→ “{' '.join(one.label.split())}”")
