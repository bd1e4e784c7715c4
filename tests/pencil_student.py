"""A student who sees only the printed sheet, and rounds every step, as a rule to three digits.

It shares no code with linreg. Each function yields (key, answer), along several routes.
"""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

THREE = Context(prec=3, rounding=ROUND_HALF_UP)
NUMBER = r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)"
STEPS = THREE.copy()
r = STEPS.plus
printed = cache(lambda problem: problem.to_text())


def work(problem, copy=Decimal, slip=None, digits=3):
    """`copy` reads a number from the sheet. `slip` is "row", "mse", "normal" or "swap"."""
    STEPS.prec = digits
    answers = KINDS[problem.kind](Sheet(problem, copy, slip))
    return [(key, value if isinstance(value, bool) else float(value)) for key, value in answers]


def in_three_digits(text):
    return r(Decimal(text))


class Sheet:
    def __init__(self, problem, copy, slip):
        self.lines = [line.split() for line in printed(problem).splitlines()]
        self.text, self.copy, self.slip = " ".join(printed(problem).split()), copy, slip

    def after(self, words):
        return self.copy(re.search(f"{words} {NUMBER}", self.text)[1])

    def row(self, label):
        cells = next(line[1:] for line in self.lines if line[:1] == [label] and line[1][-1] < "a")
        return [None if "_" in cell else self.copy(cell) for cell in cells]

    def critical_f(self, df1, df2):
        columns = re.findall(r"df1 = (\d+)", self.text)
        return self.row(str(df2))[columns.index(str(df1))]

    def mse_and_t(self):
        n = int(self.after("n ="))
        df = n - int(self.after("has"))
        (t,) = self.row(str(n - 1 if self.slip == "row" else df))
        divisor = n - 1 if self.slip == "mse" else df
        return r(self.after("SSE is") / divisor), Decimal("1.96") if self.slip == "normal" else t


def anova(sheet):
    (p, SSR, *_), (_, SSE, _), (total, SST) = map(sheet.row, ["Regression", "Residual", "Total"])
    df = total if sheet.slip == "mse" else total - p
    if SSR is None:
        yield "ssr", (SSR := r(SST - SSE))
    else:
        yield "sse", (SSE := r(SST - SSR))
    MSR, MSE = r(SSR / p), r(SSE / df)
    yield from [("msr", MSR), ("mse", MSE), ("df_residual", df)]
    yield from [("r_squared", r(SSR / SST)), ("r_squared", r(1 - r(SSE / SST)))]
    for F in (r(MSR / MSE), r(r(SSR * df) / r(SSE * p))):
        yield from [("f_statistic", F), ("reject", sheet.critical_f(p, total - p) < F)]


def coefficient_test(sheet):
    (MSE, t), b, C = sheet.mse_and_t(), sheet.after(r"of \w is"), sheet.after(r"\^-1 is")
    yield "mse", MSE
    for se in (r(r(MSE * C).sqrt()), r(r(MSE.sqrt()) * r(C.sqrt()))):
        yield from [("standard_error", se), ("t_value", r(b / se)), ("reject", abs(r(b / se)) > t)]
        yield from [("lower", r(b - r(t * se))), ("upper", r(b + r(t * se)))]


def compare(sheet):
    small, large = (sheet.copy(line[-1]) for line in sheet.lines if line[:2] == ["y", "~"])
    df = sheet.after("n =") - 3
    extra, MSE = r(small - large), r(large / (df + 2 if sheet.slip == "mse" else df))
    yield from [("extra_ss", extra), ("mse", MSE), ("partial_f", r(extra / MSE))]
    yield "reject", r(extra / MSE) > sheet.critical_f(1, df)
    if not sheet.slip:
        yield "partial_f", r(r(extra * df) / large)


def predict(sheet):
    (MSE, t), h, value = sheet.mse_and_t(), sheet.after(r"\^-1 a is"), 0
    for b, a in map(sheet.row, ["(Intercept)", "x", "z"]):
        value = r(value + r(b * a))
    yield from [("fit", value), ("mse", MSE)]
    s = r(MSE.sqrt())
    mean = [r(r(MSE * h).sqrt()), r(s * r(h.sqrt()))]
    new = [r(r(MSE * r(1 + h)).sqrt()), r(s * r(r(1 + h).sqrt())), r(r(MSE + r(MSE * h)).sqrt())]
    if sheet.slip == "swap":
        mean, new = new, mean
    for kind, errors in (("confidence", mean), ("prediction", new)):
        for se in errors:
            yield f"{kind}_lower", r(value - r(t * se))
            yield f"{kind}_upper", r(value + r(t * se))


def sums(sheet):
    (Sxx, Sxz, Sxy, mx), (_, Szz, Szy, mz), (*_, Syy, my) = (
        [sheet.copy(cell) for cell in line[1:]]
        for line in sheet.lines
        if len(line) == 5 and line[0] in "xzy"
    )
    return fit(sheet, sheet.after("n ="), Sxx, Sxz, Szz, Sxy, Szy, Syy, mx, mz, my)


def rows(sheet):
    _, x, z, y = zip(*([i, *sheet.row(str(i))] for i in range(1, 6)), strict=True)
    pairs = [(x, x), (x, z), (z, z), (x, y), (z, y), (y, y)]
    S = [sum(a * b for a, b in zip(u, v, strict=True)) - sum(u) * sum(v) / 5 for u, v in pairs]
    return fit(sheet, 5, *map(r, S), *(r(sum(u) / 5) for u in (x, z, y)))


def fit(sheet, n, Sxx, Sxz, Szz, Sxy, Szy, Syy, mx, mz, my):
    b1 = r(r(Sxy - r(r(Sxz * Szy) / Szz)) / r(Sxx - r(r(Sxz * Sxz) / Szz)))
    b2 = r(r(Szy - r(r(Sxz * Sxy) / Sxx)) / r(Szz - r(r(Sxz * Sxz) / Sxx)))
    D = r(r(Sxx * Szz) - r(Sxz * Sxz))
    cramer = r(r(r(Sxy * Szz) - r(Sxz * Szy)) / D), r(r(r(Szy * Sxx) - r(Sxz * Sxy)) / D)
    for bx, bz in [(b1, b2), cramer, (b1, r(r(Szy - r(b1 * Sxz)) / Szz))]:
        yield from [("x", bx), ("z", bz), ("(Intercept)", r(r(my - r(bx * mx)) - r(bz * mz)))]
        SSR = r(r(bx * Sxy) + r(bz * Szy))
        SSE = r(Syy - SSR)
        yield from [("sse", SSE), ("mse", r(SSE / (n - 1 if sheet.slip == "mse" else n - 3)))]
        yield from [("r_squared", r(SSR / Syy)), ("r_squared", r(1 - r(SSE / Syy)))]


def lines(sheet):
    (b0,), (b1,), (d0,), (d1,) = map(sheet.row, ["(Intercept)", "x", "gB", "x:gB"])
    yield from [("intercept_A", b0), ("slope_A", b1)]
    yield from [("intercept_B", r(b0 + d0)), ("slope_B", r(b1 + d1))]


def coefficient(sheet):
    x, z = re.search(r"when (\w) rises by \d and (\w)", sheet.text).groups()
    change = r(sheet.after("rises by") * sheet.row(x)[0])
    yield "change", change
    yield "both", r(change - r(sheet.after("falls by") * sheet.row(z)[0]))


def dropped(sheet):
    z, x = re.search(r"regression of (\w) on (\w)", sheet.text).groups()
    yield "slope", r(sheet.row(x)[0] + r(sheet.row(z)[0] * sheet.after("has the slope")))


def residuals(sheet):
    yield "observed", r(sum(sheet.row(str(sheet.after("in row")))))


KINDS = {f.__name__: f for f in (anova, compare, predict, sums, rows, lines)}
KINDS |= {f.__name__: f for f in (coefficient, dropped, residuals)} | {"test": coefficient_test}
