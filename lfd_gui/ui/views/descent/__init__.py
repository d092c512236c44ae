"""The run of an iterative solver: its cost curve, its path over the contours, and the player."""
