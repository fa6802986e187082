"""Two views, many widgets, a page reload, and a kernel that goes away."""

import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled, slider

from .conftest import SETUP

SLOW = """
asked, dawdle = [], 1
def slow(texts):
    asked.extend(texts)
    time.sleep(0.004 * len(texts) * dawdle)
    return reader(texts)
w = Explain(slow, REVIEW, num_samples=5000)
display(w, w)
"""
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
READY = f"{SESSION}?.session?.kernel?.status === 'idle'"


def test_two_views_stay_in_step_while_sampling_and_after(notebook):
    cards = notebook.show(SLOW)
    first, second = cards.first, cards.nth(1)
    expect(second.get_by_role("progressbar")).to_be_visible()
    feature(first, "good").click()
    expect(feature(second, "good")).to_have_attribute("aria-pressed", "true")
    button(second, "Stop").click()
    expect(first).to_have_attribute("data-state", "stopped")
    notebook.run("dawdle = 0")
    button(first, "Continue").click()
    feature(settled(second), "dull").click()
    expect(settled(first)).to_contain_text("with 2 words hidden")
    assert figure(first) == figure(settled(second))
    # Only the check for a noisy model sends an input twice.
    assert notebook.value("len(asked) - len(set(asked))") == 1


def test_thirty_widgets_each_answer_for_themselves(notebook):
    cards = notebook.show("ws = [Explain(reader, f'good {n}') for n in range(30)]; display(*ws)")
    expect(cards).to_have_count(30)
    feature(cards.last, "good").click()
    expect(cards.last).to_contain_text("with 1 word hidden")
    assert notebook.value("[w.hidden for w in ws]") == [[]] * 29 + [["good"]]
    notebook.run("for w in ws: w.close()")
    expect(cards).to_have_count(0)
    expect(notebook.page.locator(".ipylime-still div[dir=auto]:visible")).to_have_count(30)


def test_a_reload_keeps_the_edits_and_the_line_to_the_model(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    feature(card, "good").click()
    expect(card).to_contain_text("with 1 word hidden")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.page.wait_for_function(READY, timeout=90_000)
    card = settled(notebook.page.locator(".card"))
    expect(feature(card, "good")).to_have_attribute("aria-pressed", "true")
    feature(card, "dull").click()
    expect(card).to_contain_text("with 2 words hidden")
    assert figure(card) == pytest.approx(notebook.value("reader([w.current]).yes[0]"))


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_it_says_when_the_kernel_has_gone(notebook, ending):
    card = settled(notebook.show("Explain(reader, REVIEW)"))
    before = figure(card, "surrogate-output")
    rivals = settled(notebook.show("Explain({'old': reader, 'new': reader}, REVIEW)"))
    row = settled(notebook.show("Explain(lender, LOANS[:1], LOANS, values={'age': 33})"))
    edited = figure(row)
    try:
        notebook.page.evaluate(f"async () => {{ await {SESSION}.{ending}() }}")
        expect(card.get_by_role("alert")).to_contain_text("Disconnected")
        feature(card, "good").click()
        expect(card.locator(".flip")).to_have_text("estimate")
        assert figure(card, "surrogate-output") < before
        for other in (rivals, row):
            expect(other.get_by_role("alert")).to_contain_text("Disconnected")
        expect(rivals.get_by_test_id("model-output")).to_have_count(2)
        expect(row).to_contain_text("with 1 value changed")
        expect(slider(row, "age")).to_have_value("33")
        assert figure(row) == edited
    finally:
        # The other tests share this notebook.
        start = f"await {SESSION}.changeKernel({{ name: 'python3' }})"
        notebook.page.evaluate(f"async () => {{ if (!{SESSION}.session) {start} }}")
        notebook.page.wait_for_function(READY, timeout=90_000)
        notebook.run(SETUP)


def test_a_widget_stays_live_inside_an_output_widget_and_a_display_handle(notebook):
    card = notebook.show(
        "import ipywidgets; out = ipywidgets.Output()\n"
        "with out: display(Explain(reader, 'good one'))\n"
        "out"
    )
    feature(card, "good").click()
    expect(card).to_contain_text("with 1 word hidden")
    card = notebook.show("handle = display(Explain(reader, 'good one'), display_id=True)")
    notebook.run("handle.update(Explain(reader, 'dull one'))")
    expect(feature(card, "dull")).to_be_visible()
