import compileall
import shutil

import pytest
from helpers import ROOT


@pytest.fixture(scope="session")
def compiled_copy(tmp_path_factory):
    """A folder with a copy of linreg that is compiled already, so that a process starts quickly."""
    folder = tmp_path_factory.mktemp("compiled")
    shutil.copytree(ROOT / "linreg", folder / "linreg")
    compileall.compile_dir(folder, quiet=1)
    return folder
