"""What users can choose from, made from the declarations: words, named models and ranges."""
