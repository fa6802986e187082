from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import button, settled


@pytest.fixture
def explore(notebook):
    def show(arguments):
        output = notebook.run(
            f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
            "from dataset import explore_cases as cases\n"
            "from ipylime import Explore\n"
            "texts, labels = cases.reviews(30)\n"
            f"explored = Explore({arguments}); explored"
        )
        return output.get_by_role("region", name="Explore", exact=True), output.locator(".card")

    return show


def test_from_a_leaked_word_to_a_retrained_model(notebook, explore):
    card, cards = explore("cases.reader(texts, labels), texts, labels")
    settled(card).locator('[data-key="sponsored"]').press("Enter")
    expect(card.get_by_test_id("listed")).to_contain_text("15 texts with “Sponsored”")
    button(card, "Next page").click()
    expect(card.locator(".pager")).to_contain_text("2 of 3")
    button(card, "Should not matter").click()
    expect(card.get_by_test_id("dependence")).to_contain_text("15 of 30 predictions use it")
    expect(card.get_by_test_id("dependence")).to_contain_text("checked on the real model")
    button(card, "Retrain").click()
    expect(card.get_by_role("table", name="Scores")).to_contain_text("After")
    expect(cards.nth(1)).to_contain_text("after")
    assert notebook.value("[explored.ignored, explored.retrained is None]") == [
        ["sponsored"],
        False,
    ]
    notebook.run("explored.ignored = []")
    expect(card).to_contain_text("The marks have changed since")


def test_searching_opening_and_expecting(notebook, explore):
    card, cards = explore("cases.negating, ['not good', 'not bad', 'good <img src=x>', '']")
    settled(card).get_by_role("searchbox", name="Search the texts").press_sequentially("<img")
    expect(card.locator("[data-instance]")).to_have_count(1)
    expect(card.locator("[data-instance]")).to_contain_text("good <img src=x>")
    button(card, "Open text 2").press("Enter")
    expect(cards.nth(1).locator('[data-feature="good"]')).to_be_visible()
    button(card, "Close").click()
    expect(cards).to_have_count(1)
    button(card, "Picked").click()
    card.locator('[data-key="not"]').click()
    expect(card.get_by_role("list", name="An example of each side").locator("li")).to_have_count(2)
    card.get_by_role("combobox", name="Should count for").select_option("Should count for yes")
    button(card, "The model disagrees in 1 text").click()
    expect(card.locator("[data-instance]")).to_have_attribute("data-instance", "0")
    assert notebook.value("explored.expected") == {"not": "yes"}
    button(card, "1 failed").click()
    expect(card).to_contain_text("#3 The text is empty")


def test_it_fills_in_stops_and_continues(notebook, explore):
    card, _ = explore("cases.negating, texts * 3000")
    button(card, "Stop").click()
    expect(card).to_have_attribute("data-state", "stopped")
    explained = card.get_by_test_id("explained")
    before = explained.text_content()
    button(card, "Continue").click()
    expect(explained).not_to_have_text(before)
    notebook.run("explored.close()")
    expect(card).to_have_count(0)
