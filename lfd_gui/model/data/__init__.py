"""What a column means: decided once, on the training data, and then applied to all later data.

`column_type` is that decision. `deciding` makes it from `written` cells, of files and `frames`
alike, by the rules for `numbers`, `dates`, `times` and `levels`, and applies it to later cells.
"""
