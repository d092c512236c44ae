"""The fast and the extra-precise paths. docs/numerics.md explains them."""
