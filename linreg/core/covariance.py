"""How sure can we be of every coefficient, and of the time that we predict for a new race?

In part 1 we found the variance of b1, by writing it as a weighted sum of the y's. Now we can do
that for all the coefficients at once. We will find that the answers are the entries of C.

We know that b = C X'y. Work out C X' first, and call it A. Then b is A y, so each row of A holds
the weights of one coefficient. For the five rows,

               [ 7/10  7/10  1/30  1/30  -7/15 ]
    A = C X' = [ -1/3   1/6  -2/9  5/18    1/9 ]
               [  1/6  -1/3  5/18  -2/9    1/9 ]

The middle row is ex / 3.6, the weights that we found for b1. Its variance was sigma^2 times the sum
of the squares of those weights. That sum is the row's dot product with itself, which is 5/18.

Two estimates can also go wrong together. Their covariance measures that. It is the average, over
repeats of the study, of one's miss times the other's.

A large error in round 1 pulls b1 down, since its weight there is -1/3. The same error pushes b2 up,
since its weight is 1/6. So that error adds -1/18 of its own square to the product of the misses,
and its square averages sigma^2. Each round adds a part like this. Products of two different rounds'
errors add nothing on average, since those are independent. So the covariance is sigma^2 times the
dot product of the two rows:

    cov(b1, b2) = sigma^2 (-1/18 - 1/18 - 5/81 - 5/81 + 1/81)
                = -(2/9) sigma^2

It is negative, so when b1 comes out too high, b2 tends to come out too low. That makes sense. Long
rounds have many parcels, so any time that we wrongly give to the driving is taken from the parcels.

So we need each row of A dotted with each row of A. That table is the product A A'. To work it out,
remember that a transpose reverses a product, and notice that transposing twice changes nothing. So
A' is X C'. And C' is just C, as you can see in its table below. Take it on trust that the inverse
of a symmetric matrix is always symmetric.

    A A' = C X'X C
         = C           since C X'X is I

The table of variances and covariances is called the covariance matrix of b. We have shown that it
is sigma^2 C. Counting from 0, the variance of coefficient j is sigma^2 times the entry in row j and
column j. That is the C_jj of part 1, and the intercept's 1.2 is there at the top left.

        [  6/5  -1/6  -1/6 ]
    C = [ -1/6  5/18  -2/9 ]
        [ -1/6  -2/9  5/18 ]

Lectures: slide 11; STATS 191, the "Math aside" sections. Next: hypothesis.py.
"""

from .any_number import Number, Vector, sqrt
from .matrix import Matrix
from .sums import dot


def estimated_covariance(MSE: Number, C_ij: Number) -> Number:
    """The estimated covariance of coefficients i and j. As before, MSE stands in for sigma^2.

    >>> round(estimated_covariance(MSE=2, C_ij=-2 / 9), 3)  # of b1 and b2
    -0.444
    """
    return MSE * C_ij


def unexplained_by_others(C_jj: Number) -> Number:
    """The residual sum of squares of predictor j, after a regression on all the other columns.

    With two predictors, C_jj was 1 over that. It is so with any number, as pivots.py proves. So C
    gives us every predictor's VIF too.

    >>> round(unexplained_by_others(5 / 18), 6)
    3.6
    """
    return 1 / C_jj


def variance_factor(a: Vector, C: Matrix) -> Number:
    """a'C a, which takes the place of C_jj for a weighted sum of the coefficients.

    Does a parcel take longer than a kilometre? We estimate the difference as b2 - b1, which is 1
    minute. A variance is the average of a squared miss. Squaring a difference gives two squares,
    less twice the product. So the variance of a difference is the two variances, less twice the
    covariance:

        var(b2 - b1) = sigma^2 (5/18 + 5/18 - 2 * (-2/9))
                     = sigma^2

    Matrices do this bookkeeping for any weighted sum. Put its weights in a column a. Here they are
    0, -1 and 1, so that a'b is b2 - b1. Then a'C a multiplies each entry of C by the weight of its
    row and the weight of its column, and adds them all up. First work out C a, which is C's last
    column less its middle one. Then dot that with a:

                             [    0 ]
        a'C a = [ 0  -1  1 ] [ -1/2 ] = 1
                             [  1/2 ]

    In general,

        var(a'b) = sigma^2 a'C a

    A fitted value is a weighted sum of the coefficients too. For a round of 3 kilometres with 3
    parcels, the weights are 1, 3 and 3. So this also gives a confidence interval for the mean time
    of such rounds.

    >>> C = Matrix([[6/5, -1/6, -1/6], [-1/6, 5/18, -2/9], [-1/6, -2/9, 5/18]])
    >>> round(variance_factor([0, -1, 1], C), 6), round(variance_factor([1, 3, 3], C), 6)
    (1.0, 0.2)
    """
    return dot(a, C @ a)


def prediction_se(MSE: Number, aCa: Number) -> Number:
    """The standard error for predicting one new row, whose variance factor is `aCa`.

    We miss a new round's time for two reasons. Our plane is not the true one, which brings the
    variance sigma^2 a'C a. And the new round has an error of its own, which brings sigma^2. The two
    are independent, so we add them. An interval that uses this is called a prediction interval.

    More data shrinks the first part, but never the second. And a prediction interval needs normal
    errors however many rows there are, since it is about one single error.

    >>> round(prediction_se(MSE=2, aCa=0.2), 2)  # for 3 kilometres and 3 parcels
    1.55
    """
    return sqrt(MSE * (1 + aCa))


def review() -> None:
    """The races, what to remember, and two questions.

    A new race is to be 8 miles long, with 2,000 feet of climb.

    >>> from .data import races_X, time
    >>> from .normal_equations import regress
    >>> from .uncertainty import interval, standard_error
    >>> b, SSE, C = regress(races_X.columns(), time)
    >>> a, MSE, t_critical = [1, 8, 2], SSE / 28, 2.048
    >>> aCa = variance_factor(a, C)
    >>> [round(limit, 1) for limit in interval(dot(a, b), t_critical, standard_error(MSE, aCa))]
    [54.9, 59.5]
    >>> [round(limit, 1) for limit in interval(dot(a, b), t_critical, prediction_se(MSE, aCa))]
    [47.3, 67.2]

    With 95% confidence, the mean record of all such races is between about 55 and 60 minutes. But
    this one race's record may be anywhere from 47 to 67.

    Remember:

    - The covariance matrix of b is sigma^2 C, which we estimate by MSE times C.
    - A confidence interval is for a mean. A prediction interval is for one new row, and is wider.

    Question 1. In the five rows, what is the intercept's standard error?

    Question 2. Which can we predict more surely: a round of 5 kilometres with 5 parcels, or one of
    5 kilometres with 1 parcel?

    Answer 1. It is the root of 2 * 1.2, or 1.55 minutes.

    Answer 2. The first. We have seen 5 kilometres, and we have seen 1 parcel, but nothing like the
    two together. That is extrapolation, even though each value is within its own range.

    >>> C = Matrix([[6/5, -1/6, -1/6], [-1/6, 5/18, -2/9], [-1/6, -2/9, 5/18]])
    >>> round(variance_factor([1, 5, 5], C), 2), round(variance_factor([1, 5, 1], C), 2)
    (0.64, 4.2)
    """
