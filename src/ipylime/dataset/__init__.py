"""From one prediction to the whole model: many instances, picking among them, and feedback."""
