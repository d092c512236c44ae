"""The Diagnostics tab: how far to trust the weights, and what the rows say about the fit."""
