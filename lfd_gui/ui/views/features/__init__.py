"""Feature space: the points after the transform φ, where every fit is straight."""
