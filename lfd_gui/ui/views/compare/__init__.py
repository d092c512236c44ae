"""The Compare tab: the pinned models and the present one, side by side."""
