"""How the window looks and words things: colours, notation and names."""
