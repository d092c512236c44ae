"""What release 0.1.0 (commit e6a610a) promised to programs and to saved files.

That commit wrote the documents and models in `saved.zip`, read its lessons, and gave every value
in `expected.json`. Neither file is ever recorded again: a later version may add, but not differ.
"""

import json
from pathlib import Path

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))
