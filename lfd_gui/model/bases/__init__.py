"""The bases, one to a file."""
