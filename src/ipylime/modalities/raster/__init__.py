"""What images and volumes share: a grid of values, its regions, and how they are hidden and drawn.

A label map is *upright* when its axes run slices, height, width, whatever the array's own order.
"""
