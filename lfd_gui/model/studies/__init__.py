"""Measuring generalization: sweeps, learning curves and experiments on known targets.

`sweeps.py`, `learning.py` and `experiments.py` are the plain forms. In `numerics/`, `leverage.py`,
`ridge_spectrum.py` and `stacked.py` reach the same numbers faster.
"""
