"""Models that find things in their input: entities, answers, boxes and segments."""
