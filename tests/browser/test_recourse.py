"""Ranges on a column's own control, and results that are unlike real rows."""

from playwright.sync_api import expect
from screen import button, settled

SETUP = """
HOMES = LOANS.drop(columns="arrears")
HOMES.loc[0] = [40, 50.0, "other", pd.Timestamp("2021-01-01")]
def either_way(rows):
    return ((rows.age <= 35) | (rows.age >= 60) | (rows.home != "other")).to_numpy()
"""


def found(card):
    box = settled(card).locator(".suggestions")
    expect(box).to_have_attribute("data-search", "found")
    return box


def test_a_direction_and_bounds_are_set_on_a_slider(notebook):
    card = notebook.show(f"{SETUP}w = Explain(either_way, HOMES, keep=['home']); w")
    expect(found(card)).to_contain_text("age 40 → 35")
    button(card, "Limit age").click()
    button(card, "only up").click()
    expect(found(card)).to_contain_text("age 40 → 60")
    expect(card.locator(".band")).to_be_visible()
    assert notebook.value("w.ranges") == {"age": "up"}
    lowest, highest = card.get_by_label("Lowest age"), card.get_by_label("Highest age")
    lowest.fill("20")
    lowest.press("Tab")
    highest.fill("30")
    highest.press("Enter")
    expect(found(card)).to_contain_text("Changing age: 20 to 30")
    assert notebook.value("w.ranges == {'age': (20, 30)}")
    expect(found(card)).to_contain_text("age 40 → 30")
    lowest.fill("50")
    lowest.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("The range of 'age' is 50 to 30")
    expect(lowest).to_have_value("20")
    button(card, "Clear the range of age").click()
    expect(found(card)).to_contain_text("age 40 → 35")
    expect(card.locator(".band")).to_have_count(0)


def test_categories_are_ruled_out_on_a_menu_in_a_part(notebook):
    card = notebook.show(f"""{SETUP}
HOMES["remark"] = "a few words"
w = Explain(either_way, HOMES, features={{"remark": "words"}}, keep=["age"]); w""")
    button(card, "Limit home").click()
    choices = card.get_by_role("group", name="Suggestions for home")
    expect(button(choices, "only up")).to_have_count(0)
    button(choices, "owned").click()
    expect(found(card)).to_contain_text("Changing home: only other, rented")
    expect(found(card)).to_contain_text("home other → rented")
    notebook.run("w.ranges = {'home': ['owned']}")
    expect(button(choices, "rented")).to_have_attribute("aria-pressed", "false")
    expect(found(card)).to_contain_text("home other → owned")


def test_a_result_that_is_unlike_real_rows_says_so(notebook):
    card = notebook.show("""
PAIRS = pd.DataFrame({"role": ["husband", "wife"] * 100, "sex": ["male", "female"] * 100})
Explain(lambda rows: (rows.role == "wife").to_numpy(), PAIRS)""")
    expect(found(card)).to_contain_text("Unusual: hardly any real row has role wife with sex male.")
