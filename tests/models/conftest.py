import os
import re

import numpy as np
import pandas as pd
import pytest

from ipylime import explain

os.environ.setdefault("KERAS_BACKEND", "torch")


@pytest.fixture
def loans():
    """Numbers with gaps, a category whose codes are not alphabetical, and a name with a space."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "yearly income": rng.normal(50, 10, 300),
            "town": pd.Categorical(
                rng.choice(["York", "Bath", "Ely"], 300), ["York", "Ely", "Bath"]
            ),
            "open_loans": rng.integers(0, 5, 300),
        }
    )
    y = ((X["town"] == "Ely") | (X["yearly income"] > 62)).to_numpy().astype(int)
    X.loc[5::17, "yearly income"] = np.nan
    return X, y


@pytest.fixture
def numbers():
    """Three columns, and three classes that follow the first."""
    X = np.random.default_rng(0).normal(size=(150, 3))
    return X, np.digitize(X[:, 0], [-0.5, 0.5])


@pytest.fixture
def photo():
    return np.random.default_rng(0).integers(0, 256, (24, 32, 3), dtype=np.uint8)


@pytest.fixture
def kind():
    """How an explanation's output is shown."""
    return lambda explanation: explanation._display.kind


@pytest.fixture
def state():
    """All that must not change in a module, a program, a tokenizer or a processor."""

    def of(part):
        if hasattr(part, "backend_tokenizer"):
            return part.padding_side, part.backend_tokenizer.to_str()
        if hasattr(part, "graph_signature"):
            return {name: value.tolist() for name, value in part.state_dict.items()}
        if not hasattr(part, "modules"):
            return part.to_json_string()
        return (
            {name: value.tolist() for name, value in part.state_dict().items()},
            [(getattr(one, "training", None), len(one._forward_hooks)) for one in part.modules()],
            [(one.requires_grad, one.grad) for one in part.parameters()],
        )

    return of


@pytest.fixture
def manual(request):
    """Runs one section of docs/models.md, and returns the explanations that it made."""
    page = (request.config.rootpath / "docs" / "models.md").read_text(encoding="utf-8")
    opening, *parts = page.split("\n## ")
    sections = dict(part.split("\n", 1) for part in parts)

    def code(text):
        return "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))

    def run(heading):
        scope, results = {}, []
        exec(code(opening + sections["scikit-learn"]), scope)
        scope["explain"] = lambda *args, **options: results.append(explain(*args, **options))
        exec(code(sections[heading]), scope)
        return results

    return run
