"""The store that every view draws, and what runs off it: jobs, the player and redraws."""
