"""How far to trust a fit: standard errors, influence, ROC curves and caveats."""
