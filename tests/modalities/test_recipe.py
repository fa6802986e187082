"""A modality from outside works everywhere, once the registry lists it."""

import json
import re

import pytest
from basket import Basket, baker
from dataset.explore_payloads import listed

from ipylime import Explain, Explainer, Explore, explain, explain_many, load, pick
from ipylime.modalities import MODALITIES
from ipylime.surrogates import FAMILIES

GOODS = {"eggs", "flour", "jam", "<soap>"}


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(MODALITIES, "basket", Basket)


def test_the_widget_shows_and_edits_it():
    widget = Explain(baker, GOODS, modality="basket", hidden=["eggs"])
    state = widget.get_state()
    assert state["_instance"]["view"] == {"kind": "basket", "goods": sorted(GOODS)}
    assert widget.current == GOODS - {"eggs"}
    assert state["_answer"]["output"] == pytest.approx(0.2)
    assert "&lt;soap&gt;</kbd>" in widget._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("family", FAMILIES)
def test_it_is_drawn_saved_and_loaded(tmp_path, family):
    explain(baker, GOODS, modality="basket", family=family).save(tmp_path / "saved.json")
    found = load(tmp_path / "saved.json")
    assert found == explain(baker, GOODS, modality="basket", family=family)
    assert found._repr_html_().count("<kbd") == len(GOODS)
    assert len(found.plot().axes[0].patches) == len(GOODS)
    found.save(tmp_path / "saved.svg")
    assert "In the basket" in (tmp_path / "saved.svg").read_text()
    found.save(tmp_path / "saved.html")
    data = re.search('id="ipylime-saved">(.*?)</script>', (tmp_path / "saved.html").read_text())
    instance = json.loads(data[1])["instance"]
    assert (instance["noun"], instance["view"]["goods"]) == ("good", sorted(GOODS))


def test_a_tree_is_in_its_words():
    leaves = [text for text, _ in explain(baker, GOODS, modality="basket", family="tree").as_list()]
    assert {"no eggs", "no flour"} & set(leaves)


def test_a_file_that_does_not_suit_it_is_refused(tmp_path, monkeypatch):
    explain(baker, GOODS, modality="basket").save(path := tmp_path / "saved.json")
    saved = json.loads(path.read_text())
    saved["display"]["instance"]["goods"].pop()
    path.write_text(json.dumps(saved))
    with pytest.raises(ValueError, match="does not go with"):
        load(path)
    monkeypatch.delitem(MODALITIES, "basket")
    with pytest.raises(ValueError, match="'basket'"):
        load(path)


def test_it_has_counterfactuals():
    found = Explainer(baker, GOODS, modality="basket").counterfactuals()
    assert [one.instance for one in found] == [GOODS - {"eggs"}, GOODS - {"flour"}]
    assert str(found[0]) == "hide 'eggs' → toast 80%"


def test_many_are_explained_and_picked_from():
    baskets = [GOODS, {"eggs", "flour"}, {"jam", "tea"}]
    found = explain_many(baker, baskets, modality="basket")
    assert found == [explain(baker, one, modality="basket") for one in baskets]
    assert pick(found, 1) == [0]


def test_many_are_explored_and_marked():
    widget = Explore(baker, [GOODS, {"eggs", "flour"}, {"jam", "tea"}], modality="basket")
    assert {one.name for one in widget.summary()[:2]} == {"eggs", "flour"}
    widget.ignored = ["EGGS"]
    assert (widget.ignored, widget.dependent) == (["eggs"], [0, 1])
    assert sorted(listed(widget, search="flour")) == [0, 1]
