"""A paid model's calls on screen."""

from pathlib import Path

from playwright.sync_api import expect
from screen import bars, button, settled

SETUP = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from writing import services
from ipylime import LanguageModel
model = LanguageModel(source := services.Recording(), budget=12)
Explain(model, services.CASE, **services.FIXED)
"""


def test_running_out_keeps_the_result_and_a_higher_budget_goes_on(notebook):
    card = notebook.show(SETUP)
    count = card.locator(".budgets")
    expect(count).to_contain_text("12 calls used, 0 left")
    expect(card.get_by_role("status")).to_contain_text("ran out, so this explanation is not final")
    assert "The capital is Paris." in bars(card)[0][0]
    notebook.run("model.budget += 88")
    expect(count).to_have_text("12 calls used, 88 left")
    button(card, "Try again").click()
    expect(settled(card).locator(".suggestions")).to_have_attribute("data-search", "found")
    expect(count).to_have_text("40 calls used, 60 left")
    expect(card).not_to_contain_text("not final")
    assert notebook.value("len(source.prompts)") == 40
