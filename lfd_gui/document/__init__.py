"""What the user is working on: the frozen value, its edits and its history."""
