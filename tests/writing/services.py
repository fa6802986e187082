"""Functions that stand in for a paid service, and keep a record of their requests."""

import random
import threading

PASSAGES = [
    "The Seine flows through the north.",
    "Bread is baked at dawn.",
    "The capital is Paris.",
    "Trains leave on the hour.",
    "Winters are mild in the south.",
]
CASE = {"question": "Which city is the capital?", "passages": PASSAGES}
FIXED = {"features": {"question": None}}


def reader(prompt):
    return "It is Paris." if "Paris" in prompt else "No idea."


class Recording:
    def __init__(self, reply=reader):
        self.reply, self.prompts, self._lock = reply, [], threading.Lock()

    def __call__(self, prompt):
        with self._lock:
            self.prompts.append(prompt)
            return self.reply(prompt)


def paraphraser(seed, slips=0.0):
    """It words each reply afresh, and now and then misses what the prompt says."""
    rng = random.Random(seed)

    def reply(prompt):
        if "Paris" not in prompt or rng.random() < slips:
            return rng.choice(["No idea.", "That is not stated.", "I cannot tell."])
        return rng.choice(WORDINGS)

    return Recording(reply)


WORDINGS = [
    "It is Paris.",
    "Paris is the capital.",
    "The capital city is Paris.",
    "Paris, I think.",
]
