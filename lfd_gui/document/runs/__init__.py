"""Runs side by side: which are kept, what each is called, and how they play together."""
