"""The points as numbers, to read and to type in."""
