"""The data canvas: the points, the fit, and the tools that edit one and so move the other."""
