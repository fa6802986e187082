"""The largest jobs accepted. docs/api.md lists the same figures."""

from enum import Enum


class Limit(Enum):
    """A bound, what it counts, and what to do about a job that exceeds it."""

    CHARACTERS = 2_000_000, "characters in a text", "Explain one section at a time."
    PIXELS = 80_000_000, "pixels in an image", "Resize it to the size that the model reads."
    SIGNAL = 60_000_000, "values in a signal", "Explain a shorter stretch."
    VOXELS = 80_000_000, "values in a volume or a video", "Crop it, or take every second slice."
    # The largest file within the limits above holds a label map of noise, and has 214 MB.
    FILE = 256_000_000, "bytes in a saved explanation", "Pass a file that Explanation.save wrote."
    COLUMNS = 5_000, "columns in a table", "Explain the model on fewer columns."
    FEATURES = 5_000, "features", "Choose coarser ones with features=."
    OUTPUTS = 50_000, "model outputs", "Wrap the model so that it returns only those you need."
    SAMPLES = 1_000_000, "samples", "Lower num_samples."
    CELLS = 200_000_000, "samples × features", "Lower num_samples, or choose coarser features."
    ANSWERS = 250_000_000, "samples × outputs", "Lower num_samples, or return fewer outputs."

    def check(self, count: int) -> None:
        most, what, advice = self.value
        if count > most:
            raise ValueError(f"The limit is {most:,} {what}, and this has {count:,}.\n{advice}")
