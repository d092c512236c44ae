"""Locally weighted regression: `exact` is underflow-proof, `binned` and `moments` are quick."""
