"""Models side by side."""

import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled

MODELS = """
def contrary(texts):
    scores = [2.0 * ("good" in t) + 2.5 * ("dull" in t) - 0.5 * ("long" in t) - 3 for t in texts]
    return two_sided(scores)[["yes", "no"]].rename(columns=str.upper)

def slow(texts):
    time.sleep(0.05 * len(texts))
    return reader(texts)

def broken(texts):
    raise OSError("out of order")
"""


def row(card, name):
    return card.locator(f'[data-model="{name}"]')


def test_one_toggle_updates_every_model(notebook):
    card = settled(
        notebook.show(f"{MODELS}\nw = Explain(dict(old=reader, new=contrary), REVIEW); w")
    )
    expect(card.locator("[data-disputed] .name").first).to_have_text("dull")
    assert card.locator("[data-disputed]", has_text="good").count() == 0
    feature(card, "dull").click()
    settled(card)
    expected = notebook.value("[reader([w.current]).yes[0], contrary([w.current]).YES[0]]")
    assert [figure(row(card, name)) for name in ("old", "new")] == pytest.approx(expected)
    card.get_by_label("Class").select_option(label="no")
    assert figure(row(settled(card), "new")) == pytest.approx(1 - expected[1])


def test_the_chosen_model_colours_the_instance(notebook):
    card = settled(notebook.show(f"{MODELS}\nExplain(dict(old=reader, new=contrary), REVIEW)"))
    expect(feature(card, "dull")).to_have_attribute("data-side", "against")
    button(card, "new").click()
    expect(feature(card, "dull")).to_have_attribute("data-side", "for")


def test_slow_and_failing_models_do_not_hold_up_the_others(notebook):
    card = notebook.show(
        f"{MODELS}\nw = Explain(dict(broken=broken, slow=slow, quick=reader), REVIEW); w"
    )
    expect(row(card, "quick")).to_contain_text("Good fit")
    expect(row(card, "slow")).to_contain_text("refining")
    expect(card.get_by_role("alert")).to_contain_text("In 'broken'")
    feature(card, "good").click()
    for name in ("quick", "slow"):
        expect(row(card, name).locator("strong")).to_have_text("27%")
    button(card, "Stop").click()
    expect(row(card, "slow")).to_contain_text("stopped")
