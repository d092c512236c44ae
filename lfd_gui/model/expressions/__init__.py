"""Typed expressions: parsing, evaluating and printing them. They are never run as code."""
