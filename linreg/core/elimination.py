"""How do we solve several linear equations at once?

Subtracting a multiple of one equation from another does not change the solution. So use the
first equation to remove the first unknown from all below it, then the second, and so on. That is
Gaussian elimination. The number that we divide by at each step is the pivot.

    4 b0 + 4 b1 = 16        second row - (4 / 4) * first row        4 b0 + 4 b1 = 16
    4 b0 + 8 b1 = 28        ------------------------------->               4 b1 = 12

Now the last equation has one unknown, b1 = 3, and the one above gives b0 = (16 - 4 * 3) / 4 = 1.
That is back substitution. In code, an equation is the list of its numbers, such as [4, 8, 28].

You may have learned to swap two rows when a pivot is 0. We never do. In a regression, that happens
only when a predictor repeats earlier ones, as in z = 1 + 2 x, and no swap can cure it. We will see
why in normal_equations.py.

Lectures: slide 6. Next: descent.py.
"""

from .matrix import Matrix, Number, Vector, add_multiple, dot, identity


def clear_entry(rows: list[Vector], i: int, k: int) -> None:
    """Subtract a multiple of row k from row i, so that entry k of row i becomes 0.

    This changes `rows`, and returns nothing.

    >>> rows = [[4, 4, 16], [4, 8, 28]]
    >>> clear_entry(rows, 1, 0)
    >>> rows
    [[4, 4, 16], [0.0, 4.0, 12.0]]
    """
    multiplier = rows[i][k] / rows[k][k]
    if multiplier != 0:
        # Replace the entries from k onwards. Before k, row k has only zeros, so nothing changes.
        rows[i][k:] = add_multiple(rows[i][k:], -multiplier, rows[k][k:])


def clear_below(rows: list[Vector], k: int) -> None:
    """One step of the elimination: make zeros below the pivot of row k.

    This changes `rows`. If the pivot is 0, it raises ZeroDivisionError, even in the last row.

    >>> rows = [[1, 1, 1], [1, 2, 2], [1, 2, 5]]
    >>> clear_below(rows, 0)
    >>> rows
    [[1, 1, 1], [0.0, 1.0, 1.0], [0.0, 1.0, 4.0]]
    """
    pivot = rows[k][k]
    if pivot == 0:
        raise ZeroDivisionError(f"the pivot of column {k} is 0")
    for i in range(k + 1, len(rows)):
        clear_entry(rows, i, k)


def eliminate(rows: list[Vector]) -> None:
    """Clear below each pivot in turn. This leaves a triangle, with zeros below the diagonal.

    This changes `rows`, and returns nothing.

    >>> rows = [[1, 1, 1], [1, 2, 2], [1, 2, 5]]
    >>> eliminate(rows)
    >>> rows
    [[1, 1, 1], [0.0, 1.0, 1.0], [0.0, 0.0, 3.0]]
    """
    for k in range(len(rows)):
        clear_below(rows, k)


def solve_for_one(pivot: Number, entries: Vector, known: Vector, right_side: Number) -> Number:
    """The one unknown in the equation: pivot * unknown + dot(entries, known) = right_side.

    >>> solve_for_one(4, [4], [3], 16)  # 4 b0 + 4 b1 = 16, where b1 is known to be 3
    1.0
    """
    return (right_side - dot(entries, known)) / pivot


def back_substitute(triangle: list[Vector], right_side: Vector) -> Vector:
    """Solve the last equation, which has one unknown, and work upwards.

    >>> back_substitute([[4, 4], [0, 4]], [16, 12])
    [1.0, 3.0]
    """
    size = len(right_side)
    known: Vector = []  # the unknowns that we have solved so far, which are the last ones
    for i in reversed(range(size)):
        pivot = triangle[i][i]
        entries = triangle[i][i + 1 : size]  # those to the right of the pivot
        unknown = solve_for_one(pivot, entries, known, right_side[i])
        known = [unknown] + known
    return known


def inverse(A: Matrix) -> Matrix:
    """A^-1, the matrix for which A @ A^-1 = I. Then A^-1 @ A = I too: each undoes the other.

    Column j of A^-1 is the v that solves A @ v = column j of I. Set I beside A, and solve for all
    its columns at once. This time, clear above the pivots too. Each equation is then left with one
    unknown, and dividing by its pivot gives the answers.

        start:        4  4 |  1   0      clear below:  4  4 |  1      0
                      4  8 |  0   1                    0  4 | -1      1

        clear above:  4  0 |  2  -1      divide:       1  0 |  0.5   -0.25
                      0  4 | -1   1                    0  1 | -0.25   0.25

    >>> inverse(Matrix([[4, 4], [4, 8]]))
    Matrix([[0.5, -0.25], [-0.25, 0.25]])
    """
    size = len(A.rows)
    right_sides = identity(size).rows
    rows = [list(A.rows[i]) + list(right_sides[i]) for i in range(size)]  # + joins two lists
    eliminate(rows)
    for k in reversed(range(size)):
        for i in range(k):
            clear_entry(rows, i, k)
    answers = []
    for i in range(size):
        pivot, right_half = rows[i][i], rows[i][size:]
        answers.append([entry / pivot for entry in right_half])
    return Matrix(answers)


def determinant(A: Matrix) -> Number:
    """The product of the pivots. For [[a, b], [c, d]] it is a (d - (c / a) b), or a d - b c.

    The fit does not need it. Worked solutions show it, since inverting by hand divides by it.
    Like the rest of this file, it stops with an error if it meets a pivot of 0.

    >>> determinant(Matrix([[4, 4], [4, 8]]))
    16.0
    """
    rows = [list(row) for row in A.rows]  # a copy, since eliminate changes its rows
    eliminate(rows)
    product = 1
    for k in range(len(rows)):
        product = product * rows[k][k]
    return product
