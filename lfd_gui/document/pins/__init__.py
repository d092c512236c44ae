"""Models pinned beside the present one: pinning them, refitting them and judging them."""
