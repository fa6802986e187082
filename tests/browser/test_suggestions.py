"""Counterfactuals on screen: Try, locks and the curves under sliders."""

import numpy as np
import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled, slider


def suggestions(card, state="found"):
    box = settled(card).get_by_role("region", name="What would change the prediction")
    expect(box).to_have_attribute("data-search", state)
    return box


@pytest.mark.parametrize(
    "source",
    [
        "Explain(reader, REVIEW)",
        "Explain(lender, LOANS.iloc[0], LOANS)",
        "Explain(listener, TONE, sample_rate=8000)",
        "Explain(lambda b: two_sided(b[:, 30:50, 40:70].std(axis=(1, 2, 3)) / 5 - 6), PHOTO)",
    ],
    ids=["text", "table", "signal", "image"],
)
def test_try_applies_the_best_change(notebook, source):
    card = notebook.show(f"w = {source}; w")
    button(suggestions(card), "Try").click()
    assert figure(settled(card)) < 0.5
    best = notebook.value("w.explainer.counterfactuals()[0].prediction")
    assert figure(card) == pytest.approx(1 - best)
    expect(card.locator(".flip")).to_be_visible()


def test_the_others_are_one_click_away_and_a_lock_keeps_a_feature_out(notebook):
    card = notebook.show("w = Explain(lender, LOANS.iloc[0], LOANS); w")
    box = suggestions(card)
    button(box, "2 more").click()
    expect(button(box, "Try")).to_have_count(3)
    name = box.locator(".edit b").first.text_content()
    button(box, f"Lock {name}").first.click()
    expect(suggestions(card)).to_contain_text(f"Never changing {name}")
    assert name not in box.locator(".edit b").all_text_contents()
    assert notebook.value("w.keep") == [name]
    notebook.run("w.keep = ['home']")
    expect(button(card.locator(".fields"), "Lock home")).to_have_attribute("aria-pressed", "true")


def test_it_says_when_nothing_is_found(notebook):
    card = notebook.show("w = Explain(reader, 'good and charming film', keep=['good']); w")
    expect(suggestions(card, "missed")).to_contain_text("Reaches only 12% for no without charming")


def test_regression_asks_for_a_bound(notebook):
    card = notebook.show("Explain(lambda rows: rows.age * 1000.0, LOANS.iloc[0], LOANS)")
    suggestions(card, "unasked").get_by_role("spinbutton").fill("40000")
    button(card, "Find").click()
    button(suggestions(card), "Try").click()
    assert 38_000 <= figure(settled(card)) <= 40_000


def test_a_search_on_a_slow_model_never_blocks_a_click(notebook):
    card = notebook.show("""
def sluggish(texts):
    time.sleep(0.02 * len(texts))
    return two_sided([3 + len(text) / 1000 for text in texts])
Explain(sluggish, REVIEW, num_samples=30)""")
    button(suggestions(card, "waiting"), "Search").click()
    box = suggestions(card, "searching")
    feature(card, "good").click()
    expect(card).to_contain_text("with 1 word hidden")
    button(suggestions(card, "offered"), "Search").click()
    button(suggestions(card, "searching"), "Halt").click()
    expect(box).to_have_attribute("data-search", "stopped")


def test_curves_that_cost_more_than_num_samples_wait_for_a_click(notebook):
    card = notebook.show("Explain(lender, LOANS.iloc[0], LOANS, num_samples=30)")
    box = suggestions(card, "waiting")
    curves = card.locator(".field polyline")
    expect(curves).to_have_count(0)
    button(box, "Draw").click()
    expect(curves.first).to_be_attached()
    expect(button(box, "Draw")).to_have_count(0)


def test_the_curve_under_a_slider_follows_the_other_edits(notebook):
    card = settled(notebook.show("w = Explain(lender, LOANS.iloc[0], LOANS, target='yes'); w"))
    curve = card.locator(".field", has=feature(notebook.page, "age")).locator("polyline")
    before = curve.get_attribute("points")
    heights = [-float(point.split(",")[1]) for point in before.split()]
    assert len(heights) > 20
    assert (np.diff(heights) > 0).all()
    slider(card, "income").press("Home")
    expect(curve).not_to_have_attribute("points", before)
