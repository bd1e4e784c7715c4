"""The races' last pivot was 18.12. Why is that also the part of climb that distance leaves?

We will show that elimination is a series of regressions. That proves several things which we have
so far only checked in numbers.

Look at the first step in the five rows. It turned dot(x, z), which is 53, into 53 - 15 * 15 / 5,
which is 8. That is Sxz: the dot product of x and z after each has had its mean taken off. And to
take off a column's mean is to keep its residuals from a regression on the ones.

Every step works like that. Say that we eliminate a column u, and that v and w are later columns.
The best fit of v by a multiple of u has the slope dot(u, v) / dot(u, u), and likewise for w. Call
the residuals of those two fits ev and ew:

    ev = v - u dot(u, v) / dot(u, u)
    ew = w - u dot(u, w) / dot(u, u)

Multiply out their dot product. Of the four terms, the last two cancel:

    dot(ev, ew) = dot(v, w) - dot(u, v) dot(u, w) / dot(u, u)

The right side is just what elimination does to the entry for v and w. So after one step, the table
holds the sums of products of residuals. The next step does the same to those residuals.

All of them are orthogonal to u, and later steps only subtract them from each other. So they stay
orthogonal to u, and in the same way to every column that has been eliminated. That is the mark of
the residuals from a least squares fit on all of those columns.

So when a column's turn comes, its pivot is the sum of squares of its residuals on the earlier
columns. Its right side is the dot product of those with the residuals of y. Suppose that x comes
last. Its equation is then

    dot(ex, ex) b1 = dot(ex, ey)

Any predictor can be put last. So every coefficient is a simple slope of residuals on residuals, as
partial.py said. And a pivot is 0 just when the earlier columns leave nothing of its column.

Lectures: slides 8, 28 and 36. Next: proofs.py.
"""

from .any_number import Number, Vector


def fall_in_sse(right_side: Number, pivot: Number) -> Number:
    """How much a column lowers SSE when it joins the columns before it.

    With only the ones, SSE is 230. The turn of x comes with the pivot 10 and the right side 44, and
    SSE falls by 44^2 / 10, or 193.6. Then z has the pivot 3.6 and the right side 10.8, and SSE
    falls by 10.8^2 / 3.6, or 32.4. Those are the two parts of SSR that we found in part 1.

    To see why, treat y as one more column, the last. Its entry on the diagonal is the sum of
    squares of its residuals, which is SSE so far. Put y for both v and w in the rule above. Each
    step then takes the square of the right side, over the pivot, from that entry.

    >>> fall_in_sse(44, pivot=10), round(fall_in_sse(10.8, pivot=3.6), 6)
    (193.6, 32.4)
    """
    return right_side**2 / pivot


def residual_weights(C_j: Vector, j: int) -> Vector:
    """The weights on the columns of X that give the residuals of column j on all the others.

    In the five rows, the regression of x on the other columns was 0.6 + 0.8 z. So ex is
    -0.6 + 1 x - 0.8 z, and its weights are -0.6, 1 and -0.8. Call them w, so that ex is X w.

    Now look at the middle column of C, which is -1/6, 5/18 and -2/9. Divide it by its own entry on
    the diagonal, 5/18. We get -0.6, 1 and -0.8 again. So C has every such regression hidden in it.

    Why? X'X w holds the dot product of ex with each column. With the ones and with z, that is 0.
    With x it is dot(ex, ex), since x is ex plus a mixture of those two.

                [      0      ]
        X'X w = [ dot(ex, ex) ]
                [      0      ]

    Multiply both sides by C. On the left, that leaves w. On the right, it picks out the middle
    column of C, times dot(ex, ex). So w is a multiple of that column. And its middle weight is 1,
    so

        C_jj dot(ex, ex) = 1

    That proves `unexplained_by_others`, too.

    >>> [round(weight, 6) for weight in residual_weights([-1 / 6, 5 / 18, -2 / 9], j=1)]
    [-0.6, 1.0, -0.8]
    """
    return [entry / C_j[j] for entry in C_j]


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X, time
    >>> from .elimination import eliminate
    >>> XtX, Xty = races_X.T @ races_X, races_X.T @ time
    >>> rows = [XtX.rows[i] + [Xty[i]] for i in range(3)]
    >>> eliminate(rows)
    >>> [round(fall_in_sse(rows[k][3], pivot=rows[k][k]), 1) for k in [1, 2]]
    [12080.7, 844.8]

    Distance lowers SSE by 12080.7 squared minutes, and climb by a further 844.8. So one elimination
    gives the whole ANOVA table of slide 28.

    Remember:

    - A pivot is a column's residual sum of squares, on the columns before it.
    - 1 / C_jj is its residual sum of squares on all the others.

    Question 1. Can a pivot of X'X be negative?

    Question 2. For which column is the pivot always equal to 1 / C_jj?

    Answer 1. No, since it is a sum of squares.

    Answer 2. The last. Only for that one are the columns before it all the others.
    """
