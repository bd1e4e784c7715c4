"""Time a whole homework as one process, in linreg and in R.

    python tests/benchmarks/homework.py [--sizes 500x10] [--pythons python3.14 ...] [--rounds 5]

It needs Rscript and GNU time on the PATH.
"""

import argparse
import os
import statistics
import sys
import tempfile

from processes import run, write_table

SIZES = ["50x4", "500x10", "5000x10", "50000x10", "1000x60"]

# Both print what a student would look at, and keep the tables that have a row for each row.
LINREG = """
import sys
import linreg as L
d = L.read_csv(sys.argv[1])
print(L.summary(d), L.cor(d))
fit = L.lm("y ~ .", d)
print(L.summary(fit), L.anova(fit), L.drop1(fit))
kept = L.diagnostics(fit), L.dfbetas(fit), L.predict(fit, d, "prediction")
L.plot(fit).save(sys.argv[2])
print(L.step(fit, "backward"))
"""
R = """
paths <- commandArgs(TRUE)
d <- read.csv(paths[1], stringsAsFactors = TRUE)
summary(d); cor(Filter(is.numeric, d))
fit <- lm(y ~ ., d)
summary(fit); anova(fit); drop1(fit, test = "F")
kept <- data.frame(fitted(fit), resid(fit), hatvalues(fit), rstandard(fit), rstudent(fit))
kept <- list(kept, cooks.distance(fit), dffits(fit), dfbetas(fit))
kept <- list(kept, predict(fit, d, interval = "prediction"))
pdf(paths[2]); par(mfrow = c(2, 2)); plot(fit); dev.off()
step(fit, direction = "backward", trace = 0)
"""


def measure(n, p, args):
    """The median seconds of each Python's linreg, and then of R."""
    with tempfile.TemporaryDirectory() as folder:
        data, script, svg, pdf = (os.path.join(folder, f) for f in ["d.csv", "r", "p.svg", "p.pdf"])
        write_table(data, n, p, "mixed")
        with open(script, "w") as file:
            file.write(R)
        commands = [[python, "-c", LINREG, data, svg] for python in args.pythons]
        commands.append(["Rscript", script, data, pdf])
        rounds = [[run(command)[0] for command in commands] for _ in range(args.rounds)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="rows x predictors")
    parser.add_argument("--pythons", nargs="+", default=[sys.executable], help="to run linreg with")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    print("| rows x predictors | linreg | R | times R's speed |")
    print("|---|---|---|---|")
    for size in args.sizes:
        n, p = map(int, size.split("x"))
        *ours, r = measure(n, p, args)
        times = " / ".join(f"{seconds:.2f}" for seconds in ours)
        ratios = " / ".join(f"{r / seconds:.1f}" for seconds in ours)
        print(f"| {n:,} x {p} | {times} s | {r:.2f} s | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
