"""The model panel: every setting of the fit, showing only those that apply."""
