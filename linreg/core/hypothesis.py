"""Can we test several coefficients at once, without fitting the smaller model?

Write each claim as a weighted sum of the true coefficients that is said to be 0, and put its
weights in a row of a matrix L. The claims together, L beta = 0, are a general linear hypothesis.
With the coefficients beta0, beta1 and beta2:

    beta2 = 0            L = [[0, 0, 1]]
    beta1 = beta2        L = [[0, 1, -1]]
    both slopes are 0    L = [[0, 1, 0],
                              [0, 0, 1]]

No claim may follow from the others. Our estimates miss them by L b. Is that more than chance would
give? The F test of variation.py needs the extra sum of squares: how far SSE rises when we make the
fit obey the claims.

Lectures: slides 21 and 31; STATS 191, "Right triangle again". Next: partial.py.
"""

from .matrix import Matrix, Number, Vector, dot


def hypothesis_factors(L: Matrix, C: Matrix) -> Matrix:
    """L C L'. The covariance matrix of L b is sigma^2 times this, by the rule A V A'.

    With one row, it is the variance_factor of uncertainty.py. If each row of L only picks out one
    coefficient, it is just the entries of C for those coefficients.

    >>> hypothesis_factors(Matrix([[0, 1]]), Matrix([[0.5, -0.25], [-0.25, 0.25]]))  # four rows
    Matrix([[0.25]])
    """
    LCLt: Matrix = L @ C @ L.T
    return LCLt


def hypothesis_sum_of_squares(Lb: Vector, LCLt_inverse: Matrix) -> Number:
    """The extra sum of squares, (L b)'(L C L')^-1 (L b). Its df is the number of rows of L.

    For one coefficient this is bj^2 / C_jj. Divided by MSE it is t^2, so that t test is an F test.
    For z in the five rows, it is 3^2 * 3.6 = 32.4, and F = 32.4 / 2 = 16.2 = 4.025^2.

    You can skip the proof. Moving from b to b - d raises SSE by (X d)'(X d), which is d'X'X d, as
    in normal_equations.py. The moved fit obeys the claims if L d = L b. We want the cheapest such
    move, and we show that this one is it:

        d = C L'm,    where m = (L C L')^-1 L b

    1. It obeys them, since L d = L C L'm = L b.
    2. X'X C is I, so X'X d = L'm. The rise in SSE is then d'L'm = (L d)'m = (L b)'m.
    3. Any other move that obeys them is d + v, where L v = 0. It raises SSE by

           d'X'X d + 2 v'X'X d + (X v)'(X v)

       The middle term is 2 v'L'm = 2 (L v)'m = 0, and the last is never negative. So d is cheapest.

    >>> round(hypothesis_sum_of_squares([3], Matrix([[3.6]])), 6)  # z, whose C_jj is 1 / 3.6
    32.4
    """
    return dot(Lb, LCLt_inverse @ Lb)
