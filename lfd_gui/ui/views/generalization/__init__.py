"""The Generalization tab: five studies, one file each, and the view that runs them."""
