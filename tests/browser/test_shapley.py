"""The switch to Shapley values, their waterfall, and the two proximities."""

import itertools

import pytest
from playwright.sync_api import expect
from screen import button, figure, settled, slider


def switch(card, group, name):
    return card.get_by_role("group", name=group).get_by_role("button", name=name)


def test_the_switch_draws_steps_that_join_the_average_to_the_prediction(notebook):
    card = settled(notebook.show("w = Explain(lender, LOANS, num_features=3, family='tree'); w"))
    switch(card, "Method", "Shapley").click()
    steps = card.get_by_role("list", name="Shapley values").get_by_role("listitem")
    expect(steps).to_have_count(6)
    settled(card)
    assert notebook.value("[w.method, w.family]") == ["shapley", "linear"]
    expect(steps.first).to_contain_text("Average of 100 rows")
    expect(steps.nth(4)).to_contain_text("2 other columns")
    expect(slider(card, "Locality")).to_be_disabled()
    boxes = [step.locator(".bar").bounding_box() for step in steps.all()]
    edges = [(box["x"], box["x"] + box["width"]) for box in boxes]
    for above, below in itertools.pairwise(edges):
        assert min(abs(a - b) for a in above for b in below) < 2
    assert figure(card, "surrogate-output") == pytest.approx(figure(card))
    button(card, "How it works").click()
    expect(card).to_contain_text("hidden columns all come from one of 100 rows")
    expect(card).not_to_contain_text("unlike value")
    notebook.value("setattr(w, 'method', 'lime')")
    expect(switch(card, "Method", "LIME")).to_have_attribute("aria-pressed", "true")
    expect(card.get_by_role("list", name="Weights")).to_be_visible()


def test_the_two_proximities_stand_side_by_side(notebook):
    card = settled(notebook.show("w = Explain(reader, 'good but dull and long'); w"))
    button(card, "How it works").click()
    button(card, "3. Proximity").click()
    switch(card, "Proximities", "Shapley").click()
    expect(card.get_by_role("button", name="π, Method")).to_contain_text("Shapley")
    expect(card.get_by_role("group", name="Samples").get_by_role("button").first).to_contain_text(
        "∞"
    )
    assert notebook.value("w.explanation.method") == "shapley"
