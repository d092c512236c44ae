import shlex
import zipfile

import pytest

from lfd_gui.cli import main
from tests.release import HERE


@pytest.fixture
def run(request, tmp_path, monkeypatch, capsys):
    """Run a command line among the files of the module's ARCHIVE, and return what it prints."""
    with zipfile.ZipFile(HERE / request.module.ARCHIVE) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(shlex.split(line))
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return printed.out

    return run
