"""We tested the races' curve, and left out each race, with no second fit. Why did that work?

Both shortcuts rest on one fact from projection.py. If we move b by some amounts, which we call m
here, then the fitted values move by X m. And SSE rises by their sum of squares:

    (X m)'(X m) = m'X'X m

The first proof is about the extra sum of squares of a hypothesis. We must move b until it obeys the
claims, as cheaply as we can. The moved fit is b - m, so it obeys them if L m equals L b.

Take the claim that beta2 is 0, in the five rows. We know the best fit that obeys it: the simple
regression on x, with the coefficients 2.8, 4.4 and 0. So the cheapest move is -1.8, -2.4 and 3.
That is 10.8 times the last column of C. In general, we will show that it is this:

    k = (L C L')^-1 L b
    m = C L'k

Step 1 is to check that this move obeys the claims:

    L m = L C L'k = L b

Step 2 is to find its cost. X'X C is I, so X'X m is L'k. Then

    m'X'X m = m'L'k
            = (L m)'k
            = (L b)'(L C L')^-1 (L b)

That is the formula of hypothesis.py. Step 3 is to show that no other move is cheaper. Any other
that obeys the claims is m + v, where L v is 0. Its cost is

    (m + v)'X'X (m + v) = m'X'X m + 2 v'X'X m + (X v)'(X v)

The last term is never negative. The middle one is 0:

    v'X'X m = v'L'k = (L v)'k = 0

So no move costs less than m.

The second proof is about leaving out a row, r, whose residual is e and whose leverage is h. In
influence.py we saw that this moves b by m = d C r, where d is the deleted residual. The fitted
values then move by X m, and their sum of squares is the one in Cook's distance:

    m'X'X m = d^2 r'C X'X C r
            = d^2 r'C r
            = h d^2

So the moved fit has SSE + h d^2, over all n rows. It misses the row that we left out by d. To get
the SSE of the other rows, take away the square of that miss. Then use e = (1 - h) d.

    SSE_without = SSE + h d^2 - d^2
                = SSE - (1 - h) d^2
                = SSE - e d

For round 1, that is 4 + 7.78 - 11.11, or 0.67.

These proofs go beyond the lectures. This is the end of part 3. Next: weights.py.
"""


def review() -> None:
    """The races, what to remember, and two questions.

    Let us leave out Black Hill in earnest, and compare the shortcut.

    >>> from .covariance import variance_factor
    >>> from .data import race, time, races_X
    >>> from .influence import deleted_residual, sse_without
    >>> from .normal_equations import regress
    >>> from .sums import dot
    >>> i = race.index("Black Hill")
    >>> others = [column[:i] + column[i + 1 :] for column in races_X.columns()]
    >>> round(regress(others, time[:i] + time[i + 1 :])[1], 2)
    494.56
    >>> b, SSE, C = regress(races_X.columns(), time)
    >>> e, h = time[i] - dot(races_X.rows[i], b), variance_factor(races_X.rows[i], C)
    >>> round(sse_without(SSE, e, deleted_residual(e, h)), 2)
    494.56

    They agree. That one race accounts for 134 of the 629 squared minutes in SSE.

    Remember:

    - Moving b by m raises SSE by m'X'X m.
    - A hypothesis and a deleted row are both such moves, and C tells us which way they go.

    Question 1. In the five rows, what does it cost to move b0 alone by 1?

    Question 2. Can leaving out a row ever raise the SSE that the fit reports?

    Answer 1. It costs 5, the top left entry of X'X. Every fitted value moves by 1.

    Answer 2. No. SSE falls by (1 - h) d^2, which is never negative. MSE can rise, though, since
    it loses a df.
    """
