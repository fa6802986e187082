"""`Detector`, against functions whose answers are known."""

import json
import re

import numpy as np
import pytest

from ipylime import Detector, Explainer, explain, explain_many, load

TEXT = "Ann flew from Paris to Paris Texas"
PHOTO = np.full((40, 60, 3), 200, np.uint8)
HALVES = np.broadcast_to(np.arange(60) // 30, (40, 60))


def names(texts):
    def found(text):
        scores = {"Ann": 0.6, "Paris": 0.5 + 0.3 * ("flew" in text), "Texas": 0.7}
        return [
            {"label": "who" if m[0] == "Ann" else "where", "score": scores[m[0]], "word": m[0]}
            | {"start": m.start(), "end": m.end()}
            for m in re.finditer("|".join(scores), text)
        ]

    return list(map(found, texts))


def shrinking(key, width):
    """Finds a thing 20 pixels wide, which has this `width` once the right half is hidden."""

    def place(width):
        if key == "box":
            return {"xmin": 0, "ymin": 0, "xmax": width, "ymax": 40}
        return np.broadcast_to(np.arange(60) < width, (40, 60))

    return Detector(
        lambda images: [
            [{"label": "cat", "score": 0.9, key: place(20 if one[0, -1].any() else width)}]
            for one in images
        ]
    )


def in_context(instances):
    found = names([one["context"] for one in instances])
    return [[record | {"part": "context"} for record in records] for records in found]


CASES = {
    "words": (Detector(names), TEXT, {}),
    "part": (Detector(in_context), {"question": "From Paris?", "context": TEXT}, {}),
    "box": (shrinking("box", 5), PHOTO, {"features": HALVES, "fill": 0}),
    "mask": (shrinking("mask", 5), PHOTO, {"features": HALVES, "fill": 0}),
}


@pytest.mark.parametrize(
    ("target", "name", "score"),
    [
        (None, "where “Paris”", 0.8),
        ("who", "who “Ann”", 0.6),
        ("where", "where “Paris”", 0.8),
        (3, "where “Texas”", 0.7),
        ("Texas", "where “Texas”", 0.7),
    ],
)
def test_target_is_a_label_or_a_position_and_by_default_the_best(target, name, score):
    found = explain(Detector(names), TEXT, target=target)
    assert repr(found).startswith(f"{name}:")
    assert found.prediction == pytest.approx(score)
    assert explain(Detector(names), TEXT, target=found.target) == found


def test_a_label_that_is_a_number_comes_before_a_position():
    records = [{"label": 1, "score": 0.3, "word": "a"}, {"label": 7, "score": 0.8, "word": "b"}]
    model = Detector(lambda texts: [records] * len(texts))
    assert [explain(model, "a b", target=one).prediction for one in (1, 0, 7)] == [0.3, 0.3, 0.8]


@pytest.mark.parametrize("target", ["when", 4])
def test_a_target_that_was_not_found_is_told_what_was(target):
    with pytest.raises(ValueError, match=r"found no .*It found .*Ann"):
        explain(Detector(names), TEXT, target=target)


def test_words_keep_their_place_as_others_are_hidden():
    explainer = Explainer(Detector(names), TEXT, features="tokens", target=1)
    _, flew, _, first, _, second, _ = explainer.explain().features
    hidden = [], [flew], [first], [second], [flew, second]
    assert [explainer.what_if(one) for one in hidden] == pytest.approx([0.8, 0.5, 0, 0.8, 0.5])


@pytest.mark.parametrize("key", ["box", "mask"])
@pytest.mark.parametrize(("width", "score"), [(9, 0), (10, 0.9), (40, 0.9), (41, 0)])
def test_the_same_place_is_half_of_the_union(key, width, score):
    explainer = Explainer(shrinking(key, width), PHOTO, features=HALVES, fill=0)
    assert explainer.what_if(["region 1"]) == score


def test_a_box_in_a_picture_that_is_held_fixed():
    def grounded(instances):
        box = {"label": "cat", "box": [0, 0, 9, 9], "part": "photo"}
        return [[box | {"score": 0.2 + 0.7 * ("cat" in one["query"])}] for one in instances]

    x = {"query": "a cat", "photo": PHOTO}
    found = explain(Detector(grounded), x, features={"photo": None})
    assert found.as_list()[0] == ("query: cat", pytest.approx(0.7))


@pytest.mark.parametrize("case", CASES)
def test_a_result_saves_loads_and_is_drawn_with_its_thing(case, tmp_path):
    model, x, options = CASES[case]
    found = explain(model, x, **options)
    for suffix in ("json", "html", "svg", "png"):
        found.save(tmp_path / f"found.{suffix}")
    assert load(tmp_path / "found.json") == found
    spot = json.loads((tmp_path / "found.json").read_text())["display"]["spot"]
    if case in ("box", "mask"):
        corners = np.array(spot["outline"][0])
        assert [*corners.min(0), *corners.max(0)] == pytest.approx([0, 0, 1 / 3, 1], abs=0.01)
    else:
        assert (spot["span"], spot.get("part")) == ([14, 19], {"part": "context"}.get(case))
        assert found._repr_html_().count("data-found") == 1
    assert f">{spot['label']}</text>" in (tmp_path / "found.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("case", CASES)
def test_explain_many_gives_what_explain_gives(case):
    model, x, options = CASES[case]
    assert list(explain_many(model, [x, x], **options)) == [explain(model, x, **options)] * 2


def test_explain_many_goes_on_past_an_instance_with_nothing_found():
    with pytest.warns(Warning, match="found nothing"):
        first, empty, last = explain_many(Detector(names), ["Ann left", "no one", "to Texas"])
    assert (first.target, empty, last.target) == ("who", None, "where")
