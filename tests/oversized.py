"""Jobs past each limit: what is counted, and a function that gives `explain`'s arguments."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import PIL.Image

JOBS = [
    ("characters", lambda: {"x": "a " * 1_000_001}),
    ("features", lambda: {"x": "some more words " * 100_000, "features": "tokens"}),
    ("features", lambda: {"x": " ".join(map(str, range(200_000))), "features": str.split}),
    ("pixels", lambda: {"x": np.broadcast_to(0, (9000, 9000, 3))}),
    ("pixels", lambda: {"x": PIL.Image.new("1", (9000, 9000))}),
    ("features", lambda: {"x": np.eye(99), "features": 5001}),
    ("features", lambda: {"x": np.eye(99), "features": np.arange(99**2).reshape(99, 99)}),
    ("values", lambda: {"x": np.broadcast_to(0, 60_000_001), "sample_rate": 1}),
    ("columns", lambda: {"x": np.zeros(5001), "data": np.broadcast_to(0, (10**6, 5001))}),
    ("columns", lambda: {"x": {0: 1}, "data": pd.DataFrame(np.zeros((2, 5001)))}),
    ("features", lambda: {"x": 0, "modality": SimpleNamespace(features=range(5001), apply=0)}),
]
