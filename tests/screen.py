"""Reading a widget on screen."""

from playwright.sync_api import expect


def settled(card):
    """Wait until Python has answered every command and finished sampling."""
    expect(card).to_have_attribute("data-state", "done")
    return card


def figure(card, name="model-output"):
    return float(card.get_by_test_id(name).get_attribute("data-value"))


def feature(card, name):
    return card.locator(f'[data-feature="{name}"]').first


def slider(card, name):
    return card.get_by_role("slider", name=name, exact=True)


def button(card, name):
    return card.get_by_role("button", name=name, exact=True)


def bars(card):
    """The chart as (label, weight) pairs."""
    rows = card.get_by_role("list", name="Weights").get_by_role("listitem")
    cells = rows.evaluate_all(
        "rows => rows.map(row => ['.name', '.figure'].map(s => row.querySelector(s).textContent))"
    )
    return [(label, float(text.replace("−", "-").replace(",", ""))) for label, text in cells]
