"""Opening, saving and exporting, as the window does them.

`commands.Files` has the commands. It imports each part on first use, to keep start-up short.
"""
