"""Time each public function and command, along the rows and along the width.

    python tests/benchmarks/functions.py [rows | width | commands | hills] [part of a job's name]

Rows are class size, and 10 and 100 times that. Commands are timed as whole processes.
"""

import random
import subprocess
import sys
import tempfile
import time
import timeit
import warnings
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

import linreg as L  # noqa: E402

ROWS = [300, 3_000, 30_000]
WIDTHS = [20, 100, 300]
MODEL = "y ~ x0 * g + x1 + x2 + log(w)"
TWENTY = "y ~ " + " + ".join(f"x{j}" for j in range(20))
TWELVE = "y ~ " + " + ".join(f"x{j}" for j in range(12))


def table(n, width=20, levels=60):
    """Measurements of five digits or so, a small and a large factor, and missing values."""
    rng = random.Random(n)
    data = {
        f"x{j}": [round(rng.gauss(0, 10 ** (j % 3)), 3) for _ in range(n)] for j in range(width)
    }
    data["w"] = [None if rng.random() < 0.03 else round(rng.uniform(1, 99), 1) for _ in range(n)]
    data["g"] = [rng.choice("abcd") for _ in range(n)]
    data["site"] = [f"site {i % levels}" for i in range(n)]
    data["y"] = [round(x + rng.gauss(0, 1), 2) for x in data["x0"]]
    return data


def on_a_fit(data):
    """Jobs that take a fit. Each gets a new one, so that it pays for whatever it needs."""
    row = {name: values[1] for name, values in data.items()}
    return {
        "summary": lambda fit: str(L.summary(fit)),
        "anova, regression_anova": lambda fit: (L.anova(fit), L.regression_anova(fit)),
        "drop1": L.drop1,
        "confint, vcov, vif": lambda fit: (L.confint(fit), L.vcov(fit), L.vif(fit)),
        "linear_combination": lambda fit: L.linear_combination(fit, {"x0": 1, fit.names[-1]: 1}),
        "standardized_coefficients": L.standardized_coefficients,
        "update, anova of two": lambda fit: L.anova(fit, L.update(fit, ". ~ . + I(x0^2)")),
        "fitted, residuals, model_matrix": lambda fit: (
            fit.fitted,
            fit.residuals,
            L.model_matrix(fit),
        ),
        "predict, one row": lambda fit: L.predict(fit, row, "prediction"),
        "predict, every row": lambda fit: L.predict(fit, data, "prediction"),
        "diagnostics, press, outlier_test": lambda fit: (
            L.diagnostics(fit),
            fit.press,
            L.outlier_test(fit),
        ),
        "dfbetas": L.dfbetas,
        "weights": lambda fit: str(L.summary(L.update(fit, weights="1 / w"))),
        "robust errors": lambda fit: str(L.summary(L.update(fit, robust="HC3"))),
        "augment": L.augment,
        "breusch_pagan": L.breusch_pagan,
        "linear_hypothesis": lambda fit: L.linear_hypothesis(fit, fit.names[1:]),
        "prediction_error, 10 folds": lambda fit: L.prediction_error(fit, folds=10),
        "prediction_error, new rows": lambda fit: L.prediction_error(fit, data),
        "partial_regression": lambda fit: L.partial_regression(fit, "x0").x_residuals,
        "step": L.step,
        "simulate, 100 draws": lambda fit: L.simulate(fit, 100),
        "explain": lambda fit: str(L.explain(fit)),
        "explain a coefficient": lambda fit: str(L.explain(fit, fit.names[-1])),
        "explain a prediction": lambda fit: str(L.explain(fit, at=row)),
        "exercise": lambda fit: str(L.exercise(fit, kind="test").solution),
        "plot": lambda fit: L.plot(fit).to_svg(),
        "plot, added variables": lambda fit: L.plot(fit, "added-variable").to_svg(),
        "plot, dfbetas": lambda fit: L.plot(fit, "dfbetas").to_svg(),
        "plot, partial residuals": lambda fit: L.plot(fit, "partial-residual").to_svg(),
        "report": lambda fit: L.report(fit).to_html(),
    }


def on_a_table(data, path):
    X = [[1, a, b] for a, b in zip(data["x0"], data["x1"], strict=True)]
    return {
        "lm, from memory": lambda fit: L.lm(MODEL, data),
        "lm, from a file": lambda fit: L.lm(MODEL, L.read_csv(path)),
        "lm, 60 levels": lambda fit: L.lm("y ~ x0 + site", data).p_values,
        "lm, poly and scale": lambda fit: L.lm("y ~ poly(x0, 3) + scale(x1)", data),
        "step, 20 terms": lambda fit: L.step(L.lm(TWENTY, data)),
        "all_subsets, 12 terms": lambda fit: L.all_subsets(L.lm(TWELVE, data)),
        "summary of a table, cor": lambda fit: (str(L.summary(data)), str(L.cor(data))),
        "subset, sort_by, transform": lambda fit: L.transform(
            L.sort_by(L.subset(data, "x0 > 0"), "y"), z="log(w)"
        ),
        "plot of data, hist, boxplot": lambda fit: L.document(
            "Data", L.plot("y ~ x0", data), L.hist(data, "y"), L.boxplot("y ~ g", data)
        ).to_html(),
        "pairs, 5 columns": lambda fit: L.pairs(data, ["y", "x0", "x1", "x2", "w"]).to_svg(),
        "plot, lines and plane": lambda fit: L.plot(fit, ["lines", "plane"]).to_svg(),
        "minimize_sse": lambda fit: L.minimize_sse(X, data["y"]),
        "two_predictors": lambda fit: L.two_predictors(data["x0"], data["x1"], data["y"]),
        "normal_equations": lambda fit: L.normal_equations(X, data["y"]),
    }


def milliseconds(job, make_fit):
    """The better of two runs, unless one takes over a second."""
    times = []
    while len(times) < 2 and sum(times) < 1:
        fit = make_fit()
        start = time.perf_counter()
        try:
            job(fit)
        except L.LinregError:
            return "refused"
        times.append(time.perf_counter() - start)
    return f"{1000 * min(times):.0f}"


def print_table(headings, times):
    print("| milliseconds |", " | ".join(headings), "|\n|---|" + "--:|" * len(headings))
    for name, row in times.items():
        print(f"| {name} |", " | ".join(row), "|")


def along_the_rows(folder, wanted):
    times = {}
    for n in ROWS:
        data, path = table(n), f"{folder}/data.csv"
        L.Table(data).save(path)
        for name, job in (on_a_table(data, path) | on_a_fit(data)).items():
            if wanted in name:
                result = milliseconds(job, lambda data=data: L.lm(MODEL, data))
                times.setdefault(name, []).append(result)
    print_table([f"{n:,} rows" for n in ROWS], times)


def along_the_width(folder, wanted):
    """On 1,000 rows: so many numeric columns, and then one factor with so many levels."""
    times = {}
    cases = [(width, "y ~ . - g - site") for width in WIDTHS]
    cases += [(width, "y ~ x0 + w + site") for width in WIDTHS]
    for width, formula in cases:
        data = table(1000, width if "." in formula else 1, levels=width)
        fit = L.lm(formula, data)
        jobs = {"lm": lambda fit, data=data: L.lm(fit.formula, data)} | on_a_fit(data)
        for name, job in jobs.items():
            if wanted in name:
                result = milliseconds(job, lambda fit=fit: L.update(fit))
                times.setdefault(name, []).append(result)
    print_table([f"{k} {kind}" for kind in ("columns", "levels") for k in WIDTHS], times)


def commands(folder, wanted):
    times = {}
    for n in ROWS:
        path = f"{folder}/data.csv"
        columns = ["y", "x0", "x1", "x2", "w", "g"]
        L.Table({name: table(n)[name] for name in columns}).save(path)
        runs = {name: [name, path, MODEL] for name in ("fit", "explain", "subsets")}
        runs["plot"] = ["plot", path, MODEL, "--output", f"{folder}/plot.svg"]
        runs["report"] = ["report", path, MODEL, "--output", f"{folder}/report.html"]
        runs["fit, weighted and robust"] = [*runs["fit"], "--weights", "1 / w", "--robust", "HC3"]
        runs["book"] = ["book", "--output", f"{folder}/book.html"]
        runs["describe"] = ["describe", path]
        runs["describe, as a page"] = ["describe", path, "--output", f"{folder}/data.html"]
        runs["exercise"] = ["exercise", "--solutions"]
        for name, argv in runs.items():
            command = [sys.executable, "-m", "linreg", *argv]

            def job(_, command=command):
                subprocess.run(command, cwd=ROOT, capture_output=True, check=True)

            if wanted in name:
                times.setdefault(f"linreg {name}", []).append(milliseconds(job, lambda: None))
    print_table([f"{n:,} rows" for n in ROWS], times)


def hills_in_one_process(folder, wanted):
    import pandas
    import statsmodels.formula.api as smf

    def best(job, number):
        return 1000 * min(timeit.repeat(job, repeat=5, number=number)) / number

    path = ROOT / "linreg" / "data" / "hills.csv"
    formula, hills, frame = "Time ~ Distance + Climb", L.datasets.hills(), pandas.read_csv(path)
    script = (
        f"d <- read.csv('{path}'); cat(min(replicate(5, system.time("
        f"for (i in 1:1000) coef(summary(lm({formula}, d))))[[3]])))"
    )
    r = float(subprocess.run(["Rscript", "-e", script], capture_output=True, check=True).stdout)
    ours = best(lambda: L.lm(formula, hills).p_values, 1000)
    theirs = best(lambda: smf.ols(formula, frame).fit().pvalues, 100)
    print(f"hills and its tests: {ours:.2f} ms; R {r:.2f}; statsmodels {theirs:.2f}")
    simulation = best(lambda: L.simulate(L.lm(formula, hills), 10_000), 1)
    print(f"10,000 simulations of hills: {simulation:.0f} ms")


PARTS = {
    "rows": along_the_rows,
    "width": along_the_width,
    "commands": commands,
    "hills": hills_in_one_process,
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", L.LinregWarning)
    for part in sys.argv[1:2] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](folder, "".join(sys.argv[2:]))
        print()
