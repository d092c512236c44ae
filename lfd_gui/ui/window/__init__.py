"""The one window, and where each view stands in it."""
