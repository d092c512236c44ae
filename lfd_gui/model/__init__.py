"""The mathematics of linear models, on numpy."""
