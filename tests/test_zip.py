"""linreg works from a zip file on sys.path."""

import subprocess
import sys
import zipfile

from helpers import ROOT

SCRIPT = """
import sys
sys.path.insert(0, "linreg.zip")
import linreg
assert "linreg.zip" in linreg.__file__
for name in linreg.__all__:
    getattr(linreg, name)
fit = linreg.lm("Time ~ Distance + Climb", linreg.datasets.hills(), subset="Distance < 15")
print(len(linreg.datasets.hills()), round(fit.coefficients["Climb"], 4))
"""


def test_it_imports_and_fits_the_hill_races(tmp_path):
    with zipfile.ZipFile(tmp_path / "linreg.zip", "w") as archive:
        for path in (ROOT / "linreg").rglob("*"):
            if path.suffix in (".py", ".csv"):
                archive.write(path, path.relative_to(ROOT))
    command = [sys.executable, "-I", "-S", "-c", SCRIPT]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("35 6.8288\n", "")
