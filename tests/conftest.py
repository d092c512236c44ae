import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # there, the offscreen platform does not ask the system for fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in lfd-gui itself

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

slow = pytest.mark.skipif(not os.environ.get("LFD_SLOW"), reason="set LFD_SLOW=1 to run it")

REFERENCE = Path(os.environ.get("LFD_REFERENCE", Path(__file__).parents[2] / "shared/reference"))


@pytest.fixture
def reference():
    """The folder of other people's data, which is not ours to ship."""
    if not REFERENCE.is_dir():
        pytest.skip("the reference data is absent; set LFD_REFERENCE to its folder")
    return REFERENCE


def pytest_make_parametrize_id(val, argname):
    """Name bytes by their argument: gzip and zip hold the time, and workers must agree on ids."""
    return argname if isinstance(val, bytes) else None
