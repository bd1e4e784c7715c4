"""Time whole processes, from CSV to printed summary: linreg, R and statsmodels in one run.

    python tests/benchmarks/processes.py [--digits 17] [--sizes 100x3 1000x10]

Run it with a Python that has statsmodels, and with Rscript and GNU time on the PATH.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIZES = ["100x3", "1000x10", "10000x10", "1000x50", "100000x10", "1000000x10"]
R = "summary(lm(y ~ ., read.csv(commandArgs(TRUE)[1])))"
STATSMODELS = """
import sys, pandas, statsmodels.formula.api as smf
d = pandas.read_csv(sys.argv[1])
print(smf.ols("y ~ " + " + ".join(d.columns[1:]), d).fit().summary())
"""


def write_table(path, n, p, digits):
    rng = random.Random(n + p)
    with open(path, "w") as file:
        print("y", *(f"x{j}" for j in range(p)), sep=",", file=file)
        for _ in range(n):
            x = [rng.gauss(50, 15) for _ in range(p)]
            row = [sum(x) / p + rng.gauss(0, 5), *x]
            print(
                *(row if digits >= 17 else (round(v, digits - 2) for v in row)), sep=",", file=file
            )


def run(command):
    """Seconds, and peak memory in MB."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    result = subprocess.run(
        ["time", "-f", "%M", *command],
        cwd=ROOT,
        env=env,
        capture_output=True,
        text=True,
        check=True,
    )
    seconds = time.perf_counter() - start
    assert "R-squared" in result.stdout
    return seconds, int(result.stderr.split()[-1]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--digits", type=int, default=6, help="significant digits in each cell")
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="rows x predictors")
    args = parser.parse_args()
    print("| rows x predictors | linreg | R | statsmodels | against R | against statsmodels |")
    print("|---|---|---|---|---|---|")
    for size in args.sizes:
        n, p = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "data.csv")
            write_table(path, n, p, args.digits)
            commands = [
                [sys.executable, "-m", "linreg", "fit", path, "y ~ ."],
                ["Rscript", "-e", R, path],
                [sys.executable, "-c", STATSMODELS, path],
            ]
            # The three take turns, so that a busy spell on the machine slows them alike.
            rounds = [list(map(run, commands)) for _ in range(3 if n > 10**5 else 7)]
        medians = [
            list(map(statistics.median, zip(*runs, strict=True)))
            for runs in zip(*rounds, strict=True)
        ]
        cells = [f"{seconds:.3f} s, {memory:.0f} MB" for seconds, memory in medians]
        ratios = [f"{seconds / medians[0][0]:.1f}x" for seconds, _ in medians[1:]]
        print(f"| {n:,} x {p} |", " | ".join(cells + ratios), "|", flush=True)


if __name__ == "__main__":
    main()
