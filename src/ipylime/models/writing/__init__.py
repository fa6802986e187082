"""Models that write: what they wrote, and how much each input supports a piece of it."""
