"""The Working tab: the mathematics of the present fit, with its numbers filled in."""
