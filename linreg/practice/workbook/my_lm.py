"""Your own regression: a fit and a coefficient table for any CSV file of numbers.

    python3 my_lm.py hills.csv Time Distance Climb

Give the file, the response and the predictors. If you name no predictors, it uses all the other
columns. The first two functions join up your work in stages 1 to 3. The rest read and print.
"""

import csv
import sys
from fractions import Fraction

from linreg.core import distributions, normal_equations, sums, uncertainty, variation
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix


def fit(predictors: list[Vector], y: Vector) -> tuple[Vector, Number, Matrix]:
    """b, MSE and C, for an equation with an intercept. Each predictor is a column of numbers.

    The columns of X are a column of ones and then the predictors. Regress y on those, and go from
    the SSE to MSE. The modules that you need are imported above.

    >>> b, MSE, C = fit([[1, 2, 3, 4, 5], [2, 1, 4, 3, 5]], [10, 7, 18, 19, 26])
    >>> [round(entry, 6) for entry in b], round(MSE, 6)
    ([1.0, 2.0, 3.0], 2.0)
    """
    n, p = len(y), len(predictors)
    b, SSE, C = normal_equations.regress([[1] * n] + predictors, y)
    return b, variation.mean_square_error(SSE, n, p), C


def coefficient_table(predictors: list[Vector], y: Vector) -> list[Vector]:
    """A row for each coefficient: its estimate, standard error, t and two-sided p-value.

    Start from `fit`. Coefficient j has C_jj on the diagonal of C, as `C.rows[j][j]`.

    >>> for row in coefficient_table([[1, 2, 3, 4, 5], [2, 1, 4, 3, 5]], [10, 7, 18, 19, 26]):
    ...     print([round(number, 3) for number in row])
    [1.0, 1.549, 0.645, 0.585]
    [2.0, 0.745, 2.683, 0.115]
    [3.0, 0.745, 4.025, 0.057]
    """
    b, MSE, C = fit(predictors, y)
    df = variation.residual_df(len(y), len(predictors))
    table = []
    for j in range(len(b)):
        se = uncertainty.standard_error(MSE, C.rows[j][j])
        t = uncertainty.t_statistic(b[j], se)
        table.append([b[j], se, t, distributions.t_p_value(t, df)])
    return table


def read_columns(path: str) -> dict[str, list[str]]:
    """The cells of each column, under the names in the file's first line."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        lines = [[cell.strip() for cell in line] for line in csv.reader(file) if line]
    if not lines or len(set(lines[0])) < len(lines[0]):
        raise ValueError("The first line must give each column a name of its own.")
    names, *rows = lines
    for number, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise ValueError(f"Row {number} must have {len(names)} cells, one for each name.")
    return {name: [row[j] for row in rows] for j, name in enumerate(names)}


def numbers(columns: dict[str, list[str]], name: str) -> Vector:
    """One column, as fractions. They are exact, so a pivot that should be 0 really is 0."""
    if name not in columns:
        raise ValueError(f"There is no column {name}. Choose from: {', '.join(columns)}.")
    values = []
    for number, cell in enumerate(columns[name], 1):
        try:
            values.append(Fraction(cell))
        except (ValueError, ZeroDivisionError):
            raise ValueError(
                f"Row {number} of {name} is {cell!r}, which is not a number. "
                "Mend that row, or name only columns of numbers."
            ) from None
    return values


def is_degenerate(predictors: list[Vector], y: Vector) -> bool:
    """Is a predictor, or y, a combination of the other columns, as far as the arithmetic can tell?

    Each has a share of its sum of squares that the others leave unexplained, and we look for a 0.
    But one float in your code, such as 1.0, turns the fractions into floats. Rounding then leaves a
    tiny share where there should be none.
    """
    try:
        _, MSE, C = fit(predictors, y)
        shares = [1 / C.rows[j][j] / sums.dot(x, x) for j, x in enumerate(predictors, 1)]
        shares.append(MSE * len(y) / sums.dot(y, y))
    except ZeroDivisionError:
        return True
    return any(share <= (1e-11 if isinstance(share, float) else 0) for share in shares)


def report(path: str, response: str, names: list[str]) -> list[str]:
    """The lines of the coefficient table."""
    columns = read_columns(path)
    names = names or [name for name in columns if name != response]
    y = numbers(columns, response)
    predictors = [numbers(columns, name) for name in names]
    if len(y) < len(names) + 2:
        raise ValueError(f"This equation needs at least {len(names) + 2} rows.")
    if is_degenerate(predictors, y):
        raise ValueError(
            "A predictor is constant or a combination of the others, or very nearly so. Or else "
            "the fit is perfect, and has no t. Try fewer predictors."
        )

    table = coefficient_table(predictors, y)
    labels = ["(Intercept)", *names]
    width = max(len(label) for label in labels)
    lines = [" " * width + "".join(f"{head:>13}" for head in ["Estimate", "Std. Error", "t", "p"])]
    for label, row in zip(labels, table, strict=True):
        lines.append(label.ljust(width) + "".join(f"{float(number):13.5g}" for number in row))
    return lines


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit("After my_lm.py, give a CSV file, its response, and any predictors.")
    try:
        print("\n".join(report(sys.argv[1], sys.argv[2], sys.argv[3:])))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except NotImplementedError:
        sys.exit("This needs a function that is still blank. check.py tells you which.")
