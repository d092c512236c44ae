"""One module or package a view. Views draw the store and never import each other."""
