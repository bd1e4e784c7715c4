"""Time each public function and command at class size, and at 10 and 100 times that.

    python tests/benchmarks/functions.py

It also times a hills fit inside one process, beside R and statsmodels.
"""

import contextlib
import io
import random
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import linreg as L  # noqa: E402
from linreg.cli import main as command_line  # noqa: E402

SIZES = [300, 3_000, 30_000]
MODEL = "y ~ x0 * g + x1 + x2 + log(w)"
HILLS = ROOT / "linreg" / "data" / "hills.csv"


def table(n):
    """Floats of 17 digits, a small and a large factor, and missing values."""
    rng = random.Random(n)
    data = {f"x{j}": [rng.gauss(0, 10 ** (j % 3)) for _ in range(n)] for j in range(12)}
    data["w"] = [None if rng.random() < 0.03 else round(rng.uniform(1, 99), 1) for _ in range(n)]
    data["g"] = [rng.choice("abcd") for _ in range(n)]
    data["site"] = [f"site {rng.randrange(60)}" for _ in range(n)]
    data["y"] = [x + rng.gauss(0, 1) for x in data["x0"]]
    return data


def jobs(n, folder):
    """Each job is timed on a new fit, so that it pays for whatever it needs."""
    data, path = table(n), f"{folder}/data.csv"
    rows = [data, *zip(*data.values(), strict=True)]
    Path(path).write_text(
        "".join(",".join(str(v).replace("None", "") for v in r) + "\n" for r in rows)
    )
    X = [[1, a, b] for a, b in zip(data["x0"], data["x1"], strict=True)]
    small = L.lm("y ~ x1 + log(w)", data)
    twelve = L.lm("y ~ " + " + ".join(f"x{j}" for j in range(12)), data)
    sites = L.lm("y ~ x0 + site", data)
    yield from {
        "lm, from memory": lambda fit: L.lm(MODEL, data),
        "lm, from a file": lambda fit: L.lm(MODEL, L.read_csv(path)),
        "lm, 60 levels": lambda fit: L.lm("y ~ x0 + site", data).p_values,
        "lm, poly and scale": lambda fit: L.lm("y ~ poly(x0, 3) + scale(x1)", data),
        "summary": lambda fit: str(L.summary(fit)),
        "anova, drop1, confint, vcov, vif": lambda fit: [
            f(fit) for f in (L.anova, L.regression_anova, L.drop1, L.confint, L.vcov, L.vif)
        ],
        "linear_combination, standardized": lambda fit: (
            L.linear_combination(fit, {"x0": 1, "x1": 1}),
            L.standardized_coefficients(fit),
        ),
        "anova of two fits": lambda fit: L.anova(small, fit),
        "fitted, residuals, model_matrix": lambda fit: (
            fit.fitted,
            fit.residuals,
            L.model_matrix(fit),
        ),
        "predict, with intervals": lambda fit: L.predict(fit, data, "prediction"),
        "diagnostics": L.diagnostics,
        "diagnostics, 60 levels": lambda fit: L.diagnostics(sites),
        "partial_regression": lambda fit: L.partial_regression(fit, "x1").x_residuals,
        "all_subsets, 12 terms": lambda fit: L.all_subsets(twelve),
        "simulate, 100 draws": lambda fit: L.simulate(fit, 100),
        "explain": lambda fit: str(L.explain(fit)),
        "explain, 60 levels": lambda fit: str(L.explain(sites)),
        "plot": lambda fit: L.plot(fit).to_svg(),
        "plot, added variables": lambda fit: L.plot(fit, "added-variable").to_svg(),
        "plot, lines and plane": lambda fit: L.plot(fit, ["lines", "plane"]).to_svg(),
        "report": lambda fit: L.report(fit).to_html(),
        "minimize_sse": lambda fit: L.minimize_sse(X, data["y"]),
        "two_predictors": lambda fit: L.two_predictors(data["x0"], data["x1"], data["y"]),
        "normal_equations": lambda fit: L.normal_equations(X, data["y"]),
    }.items()
    for name in ("fit", "explain", "plot", "report", "subsets"):
        argv = [name, path, MODEL]
        yield f"linreg {name}", lambda fit, argv=argv: command_line(argv)


def best(job, repeat=3, number=1):
    return 1000 * min(timeit.repeat(job, repeat=repeat, number=number)) / number


def every_function():
    times = {}
    for n in SIZES:
        data = table(n)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for name, job in jobs(n, folder):
                fits = [L.lm(MODEL, data) for _ in range(2)]
                with contextlib.redirect_stdout(io.StringIO()):
                    time = best(lambda job=job, fits=fits: job(fits.pop()), repeat=2)
                times.setdefault(name, []).append(f"{time:.0f}")
    print("| milliseconds |", " | ".join(f"{n:,} rows" for n in SIZES), "|\n|---|--:|--:|--:|")
    for name, row in times.items():
        print(f"| {name} |", " | ".join(row), "|")


def hills_in_one_process():
    import pandas
    import statsmodels.formula.api as smf

    formula, hills, frame = "Time ~ Distance + Climb", L.datasets.hills(), pandas.read_csv(HILLS)
    script = (
        f"d <- read.csv('{HILLS}'); cat(min(replicate(5, system.time("
        f"for (i in 1:1000) coef(summary(lm({formula}, d))))[[3]])))"
    )
    r = float(subprocess.run(["Rscript", "-e", script], capture_output=True, check=True).stdout)
    ours = best(lambda: L.lm(formula, hills).p_values, 5, 1000)
    theirs = best(lambda: smf.ols(formula, frame).fit().pvalues, 5, 100)
    print(f"\nhills and its tests: {ours:.2f} ms; R {r:.2f}; statsmodels {theirs:.2f}")
    simulation = best(lambda: L.simulate(L.lm(formula, hills), 10_000))
    print(f"10,000 simulations of hills: {simulation:.0f} ms")


if __name__ == "__main__":
    every_function()
    hills_in_one_process()
