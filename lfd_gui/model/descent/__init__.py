"""Gradient descent. Read `rules` first: `blocks` takes the same steps, many at a time."""
