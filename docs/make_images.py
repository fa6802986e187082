"""Remake the README's and the manual's pictures, by using the notebooks in a real JupyterLab.

Run it from the repository's root: .venv/bin/python -m docs.make_images
"""

import io
import re
from pathlib import Path

import nbformat
from matplotlib.figure import Figure
from PIL import Image

from ipylime import explain_many
from tests.jupyter_lab import open_notebook
from tests.screen import button, feature, settled, slider

IMAGES = Path(__file__).parent / "images"
POINTER = """(card, [x, y]) => {
    const dot = card.querySelector("#pointer") ?? card.appendChild(document.createElement("div"));
    dot.id = "pointer";
    dot.style = `position: fixed; left: ${x - 11}px; top: ${y - 11}px; width: 22px; height: 22px;
        border-radius: 50%; background: #0005; pointer-events: none`;
}"""


def shot(card):
    ended = ", ".join(f"[data-search={state}]" for state in ("found", "missed", "offered"))
    settled(card).locator(ended).wait_for()
    # The rest of the idle work has no signal of its own.
    card.page.wait_for_timeout(900)
    return Image.open(io.BytesIO(card.screenshot())).convert("RGB")


def keep(card, name):
    card.page.mouse.move(0, 0)
    shot(card).quantize(255, dither=Image.Dither.NONE).save(IMAGES / name, optimize=True)


def animate(card):
    frames = [shot(card)]

    def use(control, value=None):
        box = control.bounding_box()
        control.click() if value is None else control.fill(value)
        card.evaluate(POINTER, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
        frames.append(shot(card))

    use(feature(card, "charming"))
    use(feature(card, "loved"))
    use(button(card, "Reset"))
    for count in ("4", "2"):
        use(slider(card, "Features"), count)
    size = frames[0].width, max(frame.height for frame in frames)
    pages = [Image.new("RGB", size, "white") for _ in frames]
    for page, frame in zip(pages, frames, strict=True):
        page.paste(frame)
    pages[0].save(IMAGES / "use.gif", save_all=True, append_images=pages[1:], duration=1700, loop=0)


def run(notebook, path):
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            notebook.run(f"{cell.source};")


def explore(notebook):
    run(notebook, "notebooks/lessons/06-find-a-leak.ipynb")
    notebook.run("forum.ignored = ['mailbot', 'web']; forum.retrain(); forum.opened = None")
    settled(notebook.show("forum")).screenshot(path=IMAGES / "explore.png")


def shapley(notebook):
    run(notebook, "notebooks/lessons/04-tables.ipynb")
    keep(notebook.show("Explain(bank, applicant, data=loans, method='shapley')"), "shapley.png")


def brushed(notebook):
    cells = nbformat.read("notebooks/lessons/04-tables.ipynb", as_version=4).cells
    notebook.run(next(cell.source for cell in cells if cell.cell_type == "code"))
    notebook.run(
        "import ipylime; found = ipylime.explain_many(bank, loans[:200], loans, method='shapley')"
    )
    source = "ipylime.Explore(bank, loans[:200], data=loans, method='shapley', results=found)"
    card, mouse = settled(notebook.show(source)), notebook.page.mouse
    card.scroll_into_view_if_needed()
    box = card.locator(".dependence .dots").bounding_box()
    mouse.move(box["x"] + 0.02 * box["width"], box["y"] + 0.02 * box["height"])
    mouse.down()
    mouse.move(box["x"] + 0.45 * box["width"], box["y"] + 0.55 * box["height"])
    mouse.up()
    settled(card).screenshot(path=IMAGES / "brush.png")


def playground(notebook):
    card = notebook.show("import ipylime; w = ipylime.Playground(); w.show_global = True; w")
    picture = Image.open(io.BytesIO(card.screenshot())).convert("RGB")
    picture.quantize(255, dither=Image.Dither.NONE).save(IMAGES / "playground.png", optimize=True)


def parts(notebook):
    mail = {
        "subject": "Loved it, a charming evening",
        "body": "The plot was dull, but the cast is great.",
        "quoted": ["Was the film any good?", "I heard it was awful."],
    }
    notebook.run(
        "def of_mail(mails): return sentiment("
        "[' '.join([m['subject'], m['body'], *m['quoted']]) for m in mails])"
    )
    keep(notebook.show(f"Explain(of_mail, {mail})"), "parts.png")


def teaching(notebook):
    card = settled(notebook.show("Explain(sentiment, review, guess=True, num_features=6)"))
    for word in ("charming", "loved"):
        feature(card, word).click()
    button(card, "Reveal").click()
    keep(card, "guess.png")
    button(card, "How it works").click()
    button(card, "4. Fit").click()
    card.get_by_role("region", name="How it works").screenshot(path=IMAGES / "how-it-works.png")


def families(notebook):
    shots = [
        shot(notebook.show(f"Explain(sentiment, 'This is not bad.', family={family!r})"))
        for family in ("pairs", "tree", "rules")
    ]
    page, top = (
        Image.new("RGB", (shots[0].width, sum(one.height + 16 for one in shots)), "white"),
        0,
    )
    for one in shots:
        page.paste(one, (0, top))
        top += one.height + 16
    page.quantize(255, dither=Image.Dither.NONE).save(IMAGES / "families.png", optimize=True)


def results():
    cells = nbformat.read("notebooks/lessons/04-tables.ipynb", as_version=4).cells
    lesson = {}
    exec(next(cell.source for cell in cells if cell.cell_type == "code"), lesson)
    found = explain_many(lesson["bank"], lesson["loans"][:200], lesson["loans"], num_samples=400)
    figure = Figure((11, 6.4), layout="constrained")
    axes = figure.subplots(2, 2).ravel()
    found.plot("beeswarm", ax=axes[0])
    found.plot("bar", ax=axes[1], by="arrears")
    found.plot("dependence", ax=axes[2], feature="income", by="arrears")
    found.plot("dependence", ax=axes[3], feature="arrears")
    figure.savefig(IMAGES / "results.png", dpi=90)


def written(notebook):
    """It downloads the model of the manual's example, which is about 270 MB."""
    page = (IMAGES.parent / "language-models.md").read_text(encoding="utf-8")
    notebook.run(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0])
    notebook.run("widget.explainer.explain(); widget.explainer.generate(['passages: 1']);")
    card = notebook.show("widget.hidden = ['passages: 1']; widget")
    card.get_by_test_id("reply").wait_for()
    card.locator("footer").evaluate("footer => { footer.style.display = 'none' }")
    keep(card, "written.png")


def main():
    results()
    with open_notebook(height=1200, width=1180) as notebook:
        playground(notebook)
        explore(notebook)
        brushed(notebook)
        shapley(notebook)
        run(notebook, "notebooks/tour.ipynb")
        text = notebook.show("Explain(sentiment, review, num_features=6)")
        feature(text, "charming").click()
        keep(text, "text.png")
        button(text, "Reset").click()
        animate(text)
        both = notebook.show("Explain(rivals, 'This is not bad.', target='positive')")
        keep(both, "comparing.png")
        table = notebook.show("Explain(classifier, penguins, keep=['sex'])")
        keep(table, "counterfactuals.png")
        teaching(notebook)
        families(notebook)
        parts(notebook)
        written(notebook)
        notebook.theme("Dark")
        image = notebook.show("Explain(viewer, collage, target='coffee')")
        card = shot(image)
        card.save(IMAGES / "image.jpg", quality=88)


if __name__ == "__main__":
    main()
