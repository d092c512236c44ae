"""Tables, the points in use, their classes, and the data that ships with the program."""
