"""Least squares that keeps its digits and its speed. docs/numerics.md explains the method."""
