"""Time whole processes, from CSV to printed summary: linreg, R and statsmodels in one run.

    python tests/benchmarks/processes.py [--data real 6] [--sizes 100x3] [--pythons python3.14 ...]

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
SIZES = ["100x3", "1000x10", "10000x10", "100000x10", "1000x50"]
R = "summary(lm(y ~ ., read.csv(commandArgs(TRUE)[1])))"
STATSMODELS = """
import sys, pandas, statsmodels.formula.api as smf
d = pandas.read_csv(sys.argv[1])
print(smf.ols("y ~ " + " + ".join(d.columns[1:]), d).fit().summary())
"""
LIBRARY = "import sys, linreg as L; print(L.summary(L.lm('y ~ .', L.read_csv(sys.argv[1]))))"


def normal_rows(rng, n, p, digits):
    for _ in range(n):
        x = [rng.gauss(50, 15) for _ in range(p)]
        row = [sum(x) / p + rng.gauss(0, 5), *x]
        yield row if digits >= 17 else [round(value, digits - 2) for value in row]


def measured_rows(rng, n, p):
    """Like real measurements: skewed columns of different sizes, each with 1 to 4 decimals."""
    sizes = [10 ** rng.uniform(-1, 3) for _ in range(p)]
    places = [rng.randint(1, 4) for _ in range(p + 1)]
    for _ in range(n):
        x = [rng.lognormvariate(0, 0.8) for _ in range(p)]
        row = [sum(x) + rng.gauss(0, 1), *(a * size for a, size in zip(x, sizes, strict=True))]
        yield list(map(round, row, places))


def mixed_rows(rng, n, p):
    """The same, but the last predictor is a factor, and every third of the others is useless."""
    useless = range(3, p, 3)
    for row, other in zip(measured_rows(rng, n, p - 1), measured_rows(rng, n, p - 1), strict=True):
        group = rng.randrange(4)
        for j in useless:
            row[j] = other[j]
        yield [round(row[0] + group, 4), *row[1:], ["east", "north", "south", "west"][group]]


def write_table(path, n, p, kind):
    rng = random.Random(n + p)
    named = {"real": measured_rows, "mixed": mixed_rows}
    rows = named[kind](rng, n, p) if kind in named else normal_rows(rng, n, p, int(kind))
    with open(path, "w") as file:
        print("y", *(f"x{j}" for j in range(p)), sep=",", file=file)
        for row in rows:
            print(*row, sep=",", file=file)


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


def measure(n, p, kind, args):
    """The median time and memory of each Python's linreg, then of R and of statsmodels."""
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "data.csv")
        write_table(path, n, p, kind)
        ours = ["-c", LIBRARY, path] if args.library else ["-m", "linreg", "fit", path, "y ~ ."]
        commands = [[python, *ours] for python in args.pythons]
        commands += [["Rscript", "-e", R, path], [sys.executable, "-c", STATSMODELS, path]]
        # They take turns, so that a busy spell on the machine slows them alike.
        rounds = [list(map(run, commands)) for _ in range(3 if n > 10**5 else 7)]
    return [
        list(map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", nargs="+", default=["real"], help="real, mixed, or so many digits"
    )
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="rows x predictors")
    parser.add_argument("--pythons", nargs="+", default=[sys.executable], help="to run linreg with")
    parser.add_argument("--library", action="store_true", help="call lm, not the command line")
    args = parser.parse_args()
    print("| data | rows x predictors | linreg | R | statsmodels | times the faster rival |")
    print("|---|---|---|---|---|---|")
    for kind in args.data:
        for size in args.sizes:
            n, p = map(int, size.split("x"))
            *ours, r, statsmodels = measure(n, p, kind, args)
            cells = [
                " / ".join(f"{seconds:.3f}" for seconds, _ in ours)
                + f" s, {max(m for _, m in ours):.0f} MB",
                *(f"{seconds:.3f} s, {memory:.0f} MB" for seconds, memory in (r, statsmodels)),
                " / ".join(f"{min(r[0], statsmodels[0]) / seconds:.1f}" for seconds, _ in ours),
            ]
            print(f"| {kind} | {n:,} x {p} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
