"""The equation, the weights and the errors, which are always in view."""
