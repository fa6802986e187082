"""Each part's view must speak of its own features, wherever they come in the whole."""

import pytest
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider

MAIL = """
def mailer(mails):
    return reader([" ".join([m["subject"], m["body"], *m["quoted"]]) for m in mails])
mail = {"subject": "A good day", "body": "dull but charming", "to": "<b>", "quoted": ["a long way"]}
w = Explain(mailer, mail, features={"to": None}); w
"""
NOTED = """
NOTED = LOANS.assign(note=["good and charming", "dull"] * 100)
def noter(rows):
    return two_sided(np.log(lender(rows).yes * reader(rows.note).yes) + 1)
w = Explain(noter, NOTED, features={"note": "words"}); w
"""


def part(card, name):
    return card.get_by_role("region", name=name, exact=True)


def test_words_and_whole_parts_are_hidden_and_typed(notebook):
    card = settled(notebook.show(MAIL))
    body = part(card, "body")
    total = sum(weight for label, weight in bars(card) if label.startswith("body"))
    assert figure(body, "part-total") == pytest.approx(total, abs=0.002)
    expect(part(card, "to")).to_contain_text("held fixed<b>")
    feature(body, "charming").click()
    expect(card).to_contain_text("with 1 feature hidden")
    button(card, "subject").click()
    expect(card).to_contain_text("with 4 features hidden")
    assert notebook.value("[w.current['subject'], w.current['body']]") == ["  ", "dull but "]
    assert figure(settled(card)) == pytest.approx(notebook.value("mailer([w.current]).yes[0]"))
    button(card, "subject").click()
    expect(card).to_contain_text("with 1 feature hidden")
    button(body, "Edit text").click()
    body.get_by_role("textbox").fill("rather long")
    button(body, "Explain").click()
    expect(feature(body, "rather")).to_be_visible()
    button(card, "Look closer at item 0").click()
    expect(feature(part(card, "quoted"), "0: long")).to_be_visible()
    assert notebook.value("w.x == mail | {'body': 'rather long'}")


def test_a_rows_controls_and_locks_work_beside_its_words(notebook):
    card = settled(notebook.show(NOTED))
    slider(card, "age").fill("30")
    feature(card, "good").click()
    expect(card).to_contain_text("hidden and 1 value changed")
    button(card, "Lock home").dispatch_event("click")
    expect(card).to_contain_text("Never changing home")
    assert notebook.value("[w.hidden, w.values, w.keep]") == [["note: good"], {"age": 30}, ["home"]]
    assert figure(settled(card)) == pytest.approx(notebook.value("noter(w.current).yes[0]"))
    expect(card.locator(".profile")).to_have_count(3)
    button(card, "Next row").click()
    expect(feature(card, "dull")).to_be_visible()


def test_two_pictures_keep_their_own_regions_and_thumbnails(notebook):
    card = settled(
        notebook.show(
            "w = Explain(lambda xs: viewer(np.stack([x['b'] for x in xs])), "
            "{'a': PHOTO[::-1], 'b': PHOTO}, features=('grid', 4)); w"
        )
    )
    second = part(card, "b")
    feature(second, "region 1").click()
    slider(part(card, "a"), "Regions").wait_for()
    expect(card).to_contain_text("with 1 region hidden")
    assert notebook.value("w.hidden") == ["b: region 1"]
    picture = second.locator("image[id]").get_attribute("id")
    thumbnail = card.get_by_role("list", name="Weights").locator("use").first
    expect(thumbnail).to_have_attribute("href", f"#{picture}")
    slider(second, "Regions").fill("9")
    expect(card).not_to_contain_text("hidden")
    assert notebook.value("w.features") == {"a": ["grid", 4], "b": ["grid", 9]}
