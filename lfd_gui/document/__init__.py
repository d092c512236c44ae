"""What the user is working on: state, edits, history, files, import and export."""
