"""The races give three equations in three unknowns. How do we solve them, or thirty like them?

We do what we did with two. Subtracting a multiple of one equation from another does not change
their solution, and the right multiple removes an unknown. Here are the five rows' equations.

    5 b0 + 15 b1 + 15 b2 = 80
    15 b0 + 55 b1 + 53 b2 = 284
    15 b0 + 53 b1 + 55 b2 = 286

Subtract 3 times the first from each of the others, and b0 is gone from both:

    10 b1 + 8 b2 = 44
    8 b1 + 10 b2 = 46

We have seen these before. They are the equations of slide 6, in the corrected sums. Now subtract
0.8 times the first of them from the second, and b1 is gone too:

    3.6 b2 = 10.8

This is Gaussian elimination. Each multiple came from dividing by the leading number of the equation
that we subtracted: 15 / 5, and then 8 / 10. Those leading numbers, 5, 10 and finally 3.6, are the
pivots.

The last equation gives b2 = 3. Put that into the one with the pivot 10, and b1 is 2. Put both into
the first, and b0 is 1. Working upwards like this is called back substitution.

In the code, an equation is the list of its numbers, such as [5, 15, 15, 80].

Lectures: slides 6 and 36. Next: covariance.py.
"""

from .any_number import Number, Vector
from .matrix import Matrix, identity
from .sums import add_multiple, dot


def clear_entry(rows: list[Vector], i: int, k: int) -> None:
    """Subtract a multiple of row k from row i, so that entry k of row i becomes 0.

    This changes `rows`, and returns nothing.

    >>> rows = [[5, 15, 15, 80], [15, 55, 53, 284], [15, 53, 55, 286]]
    >>> clear_entry(rows, 1, 0)
    >>> rows[1]
    [0.0, 10.0, 8.0, 44.0]
    """
    multiplier = rows[i][k] / rows[k][k]
    if multiplier != 0:
        # Replace the entries from k onwards. Before k, row k has only zeros, so nothing changes.
        rows[i][k:] = add_multiple(rows[i][k:], -multiplier, rows[k][k:])


def clear_below(rows: list[Vector], k: int) -> None:
    """One step of the elimination: make zeros below the pivot of row k.

    This changes `rows`. If the pivot is 0, it raises ZeroDivisionError, even in the last row. In a
    regression, that happens only when a column repeats earlier ones, as 1 + 2 x repeats the ones
    and x. Such a column is called aliased, or collinear. X'X then has no inverse, and the column
    must be dropped. pivots.py shows why.

    >>> rows = [[5, 15, 15, 80], [15, 55, 53, 284], [15, 53, 55, 286]]
    >>> clear_below(rows, 0)
    >>> rows
    [[5, 15, 15, 80], [0.0, 10.0, 8.0, 44.0], [0.0, 8.0, 10.0, 46.0]]
    """
    pivot = rows[k][k]
    if pivot == 0:
        raise ZeroDivisionError(f"the pivot of column {k} is 0")
    for i in range(k + 1, len(rows)):
        clear_entry(rows, i, k)


def eliminate(rows: list[Vector]) -> None:
    """Clear below each pivot in turn. This leaves a triangle, with zeros below the diagonal.

    This changes `rows`, and returns nothing.

    >>> rows = [[5, 15, 15, 80], [15, 55, 53, 284], [15, 53, 55, 286]]
    >>> eliminate(rows)
    >>> [round(entry, 6) for entry in rows[2]]
    [0.0, 0.0, 3.6, 10.8]
    """
    for k in range(len(rows)):
        clear_below(rows, k)


def solve_for_one(pivot: Number, entries: Vector, known: Vector, right_side: Number) -> Number:
    """The one unknown of an equation whose other unknowns have been found already.

    The unknown is multiplied by the `pivot`, and the `known` values by the `entries`. So take their
    part from the right side, and divide by the pivot.

    >>> solve_for_one(10, [8], [3], 44)  # 10 b1 + 8 b2 = 44, where b2 is known to be 3
    2.0
    """
    return (right_side - dot(entries, known)) / pivot


def back_substitute(triangle: list[Vector], right_side: Vector) -> Vector:
    """All the unknowns. Solve the last equation, which has only one, and work upwards.

    >>> back_substitute([[5, 15, 15], [0, 10, 8], [0, 0, 3.6]], [80, 44, 10.8])
    [1.0, 2.0, 3.0]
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
    """A^-1, the matrix that gives I when it is multiplied by A.

    A times the first column of the inverse must give the first column of I. That is a set of
    equations, and we know how to solve those. The same goes for each other column. All the sets
    have A for their left side, so we can solve them together, by writing the whole of I beside A.

    Take the X'X of the simple regression on x. Its two columns are on the left below, and I is on
    the right. First clear below the pivot, by subtracting 3 times the top row:

        [  5  15  1  0 ]   becomes   [ 5  15   1  0 ]
        [ 15  55  0  1 ]             [ 0  10  -3  1 ]

    Next, in place of back substitution, clear above the second pivot. Subtract 1.5 times the bottom
    row. Each equation then has one unknown, so divide it by its pivot:

        [ 5   0  5.5  -1.5 ]   becomes   [ 1  0   1.1  -0.3 ]
        [ 0  10   -3     1 ]             [ 0  1  -0.3   0.1 ]

    The left half has become I, and the right half is the inverse.

    >>> inverse(Matrix([[5, 15], [15, 55]]))
    Matrix([[1.1, -0.3], [-0.3, 0.1]])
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
    """The product of the pivots. A matrix has an inverse just when its determinant is not 0.

    A fit does not need it, but the usual ways to invert a small matrix by hand do. Like the rest of
    this chapter, it stops with an error if it meets a pivot of 0. For X'X, that error means that
    the determinant is 0.

    >>> determinant(Matrix([[5, 15], [15, 55]]))  # the pivots are 5 and 10
    50.0
    """
    rows = [list(row) for row in A.rows]  # a copy, since eliminate changes its rows
    eliminate(rows)
    product = 1
    for k in range(len(rows)):
        product = product * rows[k][k]
    return product


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X, time
    >>> XtX, Xty = races_X.T @ races_X, races_X.T @ time
    >>> rows = [XtX.rows[i] + [Xty[i]] for i in range(3)]
    >>> eliminate(rows)
    >>> round(rows[2][2], 2), round(rows[2][3], 2)
    (18.12, 123.71)
    >>> [round(b, 2) for b in back_substitute(rows, [row[3] for row in rows])]
    [-5.91, 6.19, 6.83]

    The last equation is 18.12 b2 = 123.71, which gives 6.83 minutes for each 1,000 feet. All three
    routes have now reached the same plane.

    Remember:

    - Elimination removes one unknown at a time, and back substitution finds them in reverse.
    - A pivot of 0 means that a column repeats earlier ones.

    Question 1. The five rows' pivots are 5, 10 and 3.6. Where did you meet each one in part 1?

    Question 2. Solve 5 b0 + 15 b1 = 80 and 15 b0 + 55 b1 = 284 by hand.

    Answer 1. They are n, Sxx, and the part of Szz that x does not account for. Each pivot is what
    is left of a column's sum of squares, after a regression on the columns before it.

    Answer 2. Subtract 3 times the first, to get 10 b1 = 44. So b1 is 4.4, and b0 is 2.8. This is
    the simple regression on x.
    """
