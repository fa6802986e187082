"""Masks, their proximity to the instance, and the growing neighbourhood."""
