"""Files: `reading` other people’s tables, our own `formats`, and each `export`."""
