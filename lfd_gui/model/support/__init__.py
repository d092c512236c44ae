"""What all the mathematics leans on: array types, checks, progress and data frames."""
