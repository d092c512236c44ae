"""A document, fitted: its scores, runs, pins and notices. Start at `result.py`."""
