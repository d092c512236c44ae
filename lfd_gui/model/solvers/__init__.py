"""The methods that find θ, one to a file, and the recording of a run."""
