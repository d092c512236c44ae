"""Surface mode: a typed J(u, v) in place of the canvas and the weights."""
