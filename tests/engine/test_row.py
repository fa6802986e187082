"""The trait that says which row of a table is on screen."""

import numpy as np
import pytest
from driving import command

from ipylime import Explain, explain

X = np.arange(24.0).reshape(8, 3) ** 2


def model(rows):
    return rows.sum(axis=1)


def test_it_follows_the_screen_and_the_screen_follows_it():
    widget, seen = Explain(model, X, X, fill="median", row=2), []
    widget.observe(lambda change: seen.append(change.new), "row")
    assert widget.explanation == explain(model, X[2], X, fill="median")
    command(widget, "row", 5)
    widget.row = np.int64(7)
    assert widget._instance["row"] == 7
    assert widget.explanation == explain(model, X[7], X, fill="median")
    widget.x = X[0] + 1
    widget.row = 7
    assert widget.explanation.prediction == X[7].sum()
    widget.x = X[:4]
    assert seen == [5, 7, None, 7, 0]


def test_a_row_that_is_not_there_is_refused():
    widget = Explain(model, X, X, fill="median")
    for row, message in ((8, "from 0 to 7"), (-1, "whole number"), ("a", "whole number")):
        with pytest.raises(ValueError, match=message):
            widget.row = row
    assert widget.row == 0
    alone = Explain(model, X[0], X, fill="median")
    assert alone.row is None
    with pytest.raises(ValueError, match="no table to pick"):
        alone.row = 1
