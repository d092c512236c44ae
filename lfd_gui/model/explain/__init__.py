"""The intermediate quantities of each method, which no fit needs but a student does."""
