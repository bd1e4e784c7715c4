"""Would a curved surface fit the races better? How do we test several coefficients at once?

To let the plane curve, we would add three columns: the square of each predictor, and their product.
Three separate t tests will not do. Each assumes that the other two columns stay in, and three tries
give chance three openings. We want one test of the claim that all three true coefficients are 0.

We know one way already. Fit the reduced equation and the full one, and find the extra sum of
squares. Divide that by the number of claims, and then by the full equation's MSE, to get F.

This chapter gets the same extra sum of squares from the full fit alone. It also handles claims that
do not simply drop a column, such as that a parcel takes as long as a kilometre.

Write each claim as a weighted sum of the true coefficients that is said to be 0. Put its weights in
a row of a matrix L. In the five rows, the claim that beta2 equals beta1 has the single row 0, -1,
1. The claim that both slopes are 0 has two rows, one to pick out each:

    L = [ 0  1  0 ]
        [ 0  0  1 ]

Such a set of claims is called a general linear hypothesis. None of them may follow from the others.
If they are true, L times the true coefficients is all zeros. With our estimates, it is not:

                      [ 1 ]
    L b = [ 0  1  0 ] [ 2 ] = [ 2 ]
          [ 0  0  1 ] [ 3 ]   [ 3 ]

So we miss the claims by 2 and by 3. Is that more than chance would give? To judge, we need to know
how much those two misses vary.

Lectures: slides 21 and 31; STATS 191, "Right triangle again". Next: influence.py.
"""

from .any_number import Number, Vector
from .matrix import Matrix
from .sums import dot


def hypothesis_factors(L: Matrix, C: Matrix) -> Matrix:
    """L C L'. The covariance matrix of the misses is sigma^2 times this.

    For one weighted sum, we used a'C a. This is the same, with a row of L for each sum.

    In our example, multiplying by L on the left picks out the last two rows of C:

        L C = [ -1/6  5/18  -2/9 ]
              [ -1/6  -2/9  5/18 ]

    Multiplying that by L' on the right picks out the last two columns:

        L C L' = [ 5/18  -2/9 ]
                 [ -2/9  5/18 ]

    What is left is the part of C that belongs to b1 and b2, as we would expect.

    >>> C = Matrix([[6/5, -1/6, -1/6], [-1/6, 5/18, -2/9], [-1/6, -2/9, 5/18]])
    >>> LCLt = hypothesis_factors(Matrix([[0, 1, 0], [0, 0, 1]]), C)
    >>> [[round(entry, 3) for entry in row] for row in LCLt.rows]
    [[0.278, -0.222], [-0.222, 0.278]]
    """
    LCLt: Matrix = L @ C @ L.T
    return LCLt


def hypothesis_sum_of_squares(Lb: Vector, LCLt_inverse: Matrix) -> Number:
    """The extra sum of squares: how far SSE would rise if the fit had to obey the claims.

    Start with one claim, that beta2 is 0. Square the miss, and divide by its C_jj. That gives
    3^2 / (5/18), or 32.4, which is just the extra sum of squares that we found for z in part 1.

    With several claims, we cannot just add up their separate answers, which are 14.4 and 32.4,
    because b1 and b2 go wrong together. Matrices allow for that. We multiply by the misses twice,
    and in place of dividing by C_jj, we multiply by the inverse of L C L'. For both slopes,
    `inverse` finds it to be our old table of Sxx, Sxz and Szz:

        (L C L')^-1 = [ 10   8 ]
                      [  8  10 ]

    Put the misses on both sides of it:

        (L b)'(L C L')^-1 (L b) = [ 2  3 ] [ 10   8 ] [ 2 ] = [ 2  3 ] [ 44 ] = 226
                                           [  8  10 ] [ 3 ]            [ 46 ]

    That is SSR. It should be, since dropping both slopes would raise SSE from 4 to 230. There are
    two claims, so F is (226 / 2) / MSE, or 56.5, as before. proofs.py shows that this always works.

    >>> hypothesis_sum_of_squares([2, 3], Matrix([[10, 8], [8, 10]]))
    226
    """
    return dot(Lb, LCLt_inverse @ Lb)


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb, time, races_X
    >>> from .distributions import f_p_value
    >>> from .dummies import interaction
    >>> from .elimination import inverse
    >>> from .normal_equations import regress
    >>> curved = [interaction(distance, distance), interaction(climb, climb)]
    >>> curved.append(interaction(distance, climb))
    >>> b, SSE, C = regress(races_X.columns() + curved, time)
    >>> L = Matrix([[0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 1]])
    >>> extra = hypothesis_sum_of_squares(L @ b, inverse(hypothesis_factors(L, C)))
    >>> F = (extra / 3) / (SSE / 25)
    >>> round(extra, 1), round(F, 2), round(f_p_value(F, 3, 25), 2)
    (22.3, 0.31, 0.82)

    The three new columns lower SSE by only 22.3, from the plane's 628.7. That is less than chance
    would usually give. These 31 races show no sign that the time curves with the miles or the feet.

    Remember:

    - To test several claims at once, use one F, with a df on top for each claim.
    - Its extra sum of squares can come from two fits, or from L, b and C.

    Question 1. In the five rows, test the claim that a parcel takes as long as a kilometre. The
    last chapter found that a'C a is 1 for this.

    Question 2. A factor has four levels. How many claims does a test of "the factor does not
    matter" make?

    Answer 1. The miss is 1, so the extra sum of squares is 1, and F is 1 / 2. That is no evidence
    against the claim.

    >>> round(f_p_value(hypothesis_sum_of_squares([1], Matrix([[1]])) / 2, 1, 2), 2)
    0.55

    Answer 2. Three, one for each dummy.
    """
