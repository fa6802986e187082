"""The beeswarm and the dependence plot, in Explore and in a data set's saved page."""

import re

import numpy as np
import pytest
from dataset.test_explanations import X, lender
from playwright.sync_api import expect
from screen import button, settled

from ipylime import explain_many

from .test_explore import explore  # noqa: F401
from .test_export import MARKUP, _tab, visit  # noqa: F401


def spot(field, x, y):
    field.scroll_into_view_if_needed()
    box = field.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(field, start, stop):
    mouse = field.page.mouse
    mouse.move(*spot(field, *start))
    mouse.down()
    mouse.move(*spot(field, *stop), steps=2)
    mouse.up()


def listed(card):
    return card.locator("[data-instance]").evaluate_all("all => all.map(e => +e.dataset.instance)")


@pytest.fixture(params=["Explore", "saved page"])
def cards(request):
    """The overview, and all the cards."""
    if request.param == "saved page":
        found = request.getfixturevalue("visit")(explain_many(lender, X, fill="median"))
        return found.first, found
    module = "__import__('dataset.test_explanations').test_explanations"
    card, found = request.getfixturevalue("explore")(f"{module}.lender, {module}.X, fill='median'")
    return settled(card), found


def test_brushes_filter_the_rows_and_a_dot_opens_one(cards):
    card, every = cards
    caption, field = card.get_by_test_id("listed"), card.locator(".dependence .dots")
    # The weight of income is linear in its value, so both plots can pick the same rows.
    high = np.flatnonzero(X.income > (X.income.min() + X.income.max()) / 2).tolist()
    drag(card.locator('.lane [data-lane="income"]'), (0.5, 0.5), (1.01, 0.5))
    expect(caption).to_contain_text(f"{len(high)} of 16")
    expect(field.locator('[data-tone="dim"]')).to_have_attribute(
        "d", re.compile(rf"^(M[^M]+){{{16 - len(high)}}}$")
    )
    card.get_by_role("button", name="×").or_(card.locator(".chip")).click()
    expect(card.locator(".brush")).to_have_count(0)

    card.locator(".lane").get_by_role("button", name="home").click()
    expect(field).to_have_attribute("data-lane", "home")
    drag(field, (0.7, 0.001), (1.01, 1.01))
    owned = np.flatnonzero(X.home == "owned").tolist()
    expect(caption).to_contain_text(f"{len(owned)} of 16")
    assert listed(card) == owned
    field.page.mouse.click(*spot(field, 0.02, 0.02))
    expect(card.locator(".brush")).to_have_count(0)

    lane = card.locator('.lane [data-lane="income"]')
    lane.page.mouse.click(*spot(lane, 1.03 / 1.06, 0.5))
    expect(every.nth(1)).to_contain_text(f"{lender(X).yes.iloc[X.income.argmax()]:.0%}")
    expect(lane.page.get_by_text(f"#{X.income.argmax()}", exact=False).last).to_be_visible()


def test_every_text_in_a_saved_page_opens_and_stays_text(visit):  # noqa: F811
    texts = [MARKUP, "a dull film"]
    cards = visit(
        explain_many(lambda batch: [len(text) / 100 for text in batch], texts, num_samples=40)
    )
    for index, text in enumerate(texts):
        cards.locator(f'[data-instance="{index}"]').press("Enter")
        expect(cards.nth(1)).to_contain_text(text)
    expect(cards).to_have_count(2)
    cards.get_by_label("Search the instances").fill("DULL")
    expect(cards.locator("[data-instance]")).to_have_count(1)
    expect(button(cards.first, "Next page")).to_have_count(0)
