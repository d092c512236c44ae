"""A desktop laboratory for linear models. Only `lfd_gui.model.__all__` is public."""
