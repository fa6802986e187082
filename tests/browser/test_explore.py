from pathlib import Path

import pytest
from dataset.explore_cases import loans
from playwright.sync_api import expect
from screen import button, settled

from .conftest import SETUP
from .test_sessions import READY, SESSION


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
    expect(card.get_by_test_id("listed")).to_contain_text("15 of 30 texts pass the filter")
    button(card, "Next page").click()
    expect(card.locator(".pager")).to_contain_text("2 of 3")
    button(card, "Should not matter").click()
    expect(card.get_by_test_id("dependence")).to_contain_text("15 of 30 explanations use it")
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
    expect(card.locator("[data-instance]")).to_have_count(1)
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


def test_filters_combine_as_chips_and_a_count_lists_what_it_counted(explore):
    card, _ = explore("cases.lender(*cases.loans()), *cases.loans(), num_samples=60")
    search, caption = settled(card).get_by_label("Search the rows"), card.get_by_test_id("listed")
    chips = card.get_by_role("group", name="Filters").get_by_role("button")
    card.locator('[data-key="desk = east"]').click()
    button(card, "desk should not matter").click()
    search.fill("agee > 50")
    expect(card.get_by_role("status").filter(has_text="Not understood")).to_contain_text("“age”?")
    search.fill("age > 50 and desk = 'east'")
    expect(chips).to_have_text(["explanation uses “desk = east” ×", "age > 50 ×", "desk = east ×"])
    rows, _ = loans()
    count = ((rows.age > 50) & (rows.desk == "east")).sum()
    expect(caption).to_contain_text(f"{count} of 48 rows pass every filter")
    chips.nth(1).dblclick(delay=150)
    expect(search).to_have_value("desk = 'east'")
    link = settled(card).get_by_test_id("dependence").get_by_role("button")
    link.click()
    expect(chips).to_have_text(["changes class without what is marked ×"])
    expect(caption).to_contain_text(f"{link.text_content().split()[0]} of 48 rows pass")
    expect(search).to_have_value("")


def test_a_double_click_takes_one_mark_and_the_scores_outlive_the_last(notebook, explore):
    card, _ = explore("cases.reader(texts, labels), texts, labels")
    notebook.run("explored.ignored = ['dull', 'film']; explored.retrain();")
    # The second click comes once the next chip has moved under the pointer.
    button(settled(card), "Unmark dull").click()
    expect(button(card, "Unmark dull")).to_have_count(0)
    notebook.page.mouse.down(click_count=2)
    notebook.page.mouse.up(click_count=2)
    assert notebook.value("explored.ignored") == ["film"]
    button(settled(card), "Unmark film").press("Enter")
    expect(card).to_contain_text("These scores are for 'dull', 'film'.")
    expect(card).not_to_contain_text("Retrain")


def test_a_concept_has_its_picture_on_its_chip(explore):
    card, _ = explore("lambda b: b.std(axis=(1, 2, 3)), cases.watermarked(3)[0], features=4")
    line = settled(card).locator("[data-key]").first
    line.click()
    button(card, "Should not matter").click()
    chip = button(card, f"Unmark {line.locator('.name').text_content()}")
    expect(chip.locator("img")).to_be_visible()


def test_an_outage_pauses_the_run_until_try_again(notebook, explore):
    card, _ = explore("model := cases.Unreliable(cases.negating), texts * 3000")
    notebook.run("model.fault = ConnectionError('503')")
    expect(card.get_by_role("alert")).to_contain_text("stopped answering: ConnectionError: 503")
    expect(card.locator("header")).to_contain_text("Paused")
    explained = card.get_by_test_id("explained")
    before = explained.text_content()
    notebook.run("model.fault = None")
    button(card, "Try again").click()
    expect(explained).not_to_have_text(before)
    expect(card.get_by_role("alert")).to_have_count(0)
    expect(card).not_to_contain_text("failed")
    notebook.run("model.fault = KeyboardInterrupt()")
    expect(button(card, "Continue")).to_be_visible()
    notebook.run("explored.close()")


def test_two_views_stay_in_step(notebook, explore):
    first, _ = explore("cases.negating, ['not good', 'not bad']")
    second = notebook.show("explored")
    settled(second).locator('[data-key="not"]').click()
    button(first, "Should not matter").click()
    button(second, "Unmark not").click()
    expect(button(settled(first), "Should not matter")).to_have_attribute("aria-pressed", "false")


def test_a_restart_during_a_run_shows_disconnected(notebook, explore):
    card, _ = explore("cases.negating, texts * 3000")
    expect(card.get_by_role("progressbar")).to_be_visible()
    try:
        notebook.page.evaluate(f"async () => {{ await {SESSION}.restartKernel() }}")
        expect(card.get_by_role("alert")).to_contain_text("Disconnected")
        expect(card.locator(".standing")).to_have_text("Disconnected")
        expect(card.locator("[data-instance]").first).to_be_visible()
    finally:
        # The other tests share this notebook.
        notebook.page.wait_for_function(READY, timeout=90_000)
        notebook.run(SETUP)
