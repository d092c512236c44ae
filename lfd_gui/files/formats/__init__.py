"""The files that users keep: their frozen schemas, and writing them safely."""
