"""What do we know about the races, and what do we suppose?

We know three things about each race: its distance in miles, its climb in thousands of feet, and its
record time in minutes. Time is the response, the thing that we want to account for. Distance and
climb are the predictors. We write y for a response, and x and z for two predictors. There are n
rows of data and p predictors, so here n is 31 and p is 2.

Nobody can add up 31 races in their head. So we do each sum first on a smaller table, which we made
up. A van makes five delivery rounds. On each it drives x kilometres, delivers z parcels, and takes
y minutes. We call this table the five rows.

    round    x    z    y
    1        1    2    10
    2        2    1    7
    3        3    4    18
    4        4    3    19
    5        5    5    26

Suppose that a round takes some fixed time, plus so much for each kilometre, plus so much for each
parcel. Traffic and slow doors then add a little, or take a little away. That is our model:

    y = beta0 + beta1 x + beta2 z + error

The Greek names are the true coefficients, which we never see. Nor do we see the errors. We suppose
that they have a mean of 0, and we call their standard deviation sigma.

From the data we work out estimates, b0, b1 and b2. For the van they will turn out to be 1 minute, 2
minutes a kilometre and 3 minutes a parcel. What the estimates give for a row is its fitted value,
and what they miss is its residual, e.

    fitted = b0 + b1 x + b2 z
    e = y - fitted

Round 1 has the fitted value 1 + 2 * 1 + 3 * 2, which is 9. It took 10 minutes, so its residual is
1. Here are all five.

    round    y     fitted    e
    1        10    9         1
    2        7     8         -1
    3        18    19        -1
    4        19    18        1
    5        26    26        0

A residual is not an error. An error is the gap from the true plane, and a residual is the gap from
our estimate of that plane. But the residuals are our best view of the errors.

In the code, each column is a list. Sometimes it is handier to have a list for each row. We start
each of those with a 1, for b0 to multiply, and call the whole table X. Its first row is [1, 1, 2].
`Matrix` is the class that holds such a table. Until part 2, you need to know no more about it.

The examples fetch these lists with a line such as `from .data import x, z, y`. To try one in a file
of your own, write `linreg.core.data` in place of `.data`.

The times are those of 1984, from Atkinson (1986), Statistical Science 1, 397-402. Knock Hill's
misprinted 78.65 is corrected to 18.65. As slide 26 does, we leave out four much longer races. With
those, a plane no longer fits, so our results are for races of up to 14 miles.

Lectures: slides 1 to 4 and 17; STATS 191, "A model for brains". Next: sums.py.
"""

from .matrix import Matrix

# The five rows.
x = [1, 2, 3, 4, 5]
z = [2, 1, 4, 3, 5]
y = [10, 7, 18, 19, 26]
X = Matrix([[1, x[i], z[i]] for i in range(5)])

# The 31 races.
# fmt: off
race = [
    "Greenmantle Dash", "Carnethy 5 Hill", "Craig Dunain", "Ben Rha", "Ben Lomond", "Goat Fell",
    "Cairnpapple", "Scolty", "Traprain Law", "Dollar", "Lomonds of Fife", "Cairn Table",
    "Eildon Two", "Cairngorm", "Seven Hills", "Knock Hill", "Black Hill", "Creag Beag",
    "Kildcon Hill", "Meall Ant-Suidhe", "Half Ben Nevis", "Cow Hill", "N Berwick Law", "Creag Dubh",
    "Burnswark", "Largo Law", "Criffel", "Acmony", "Ben Nevis", "Knockfarrel", "Cockleroi",
]
distance = [
    2.5, 6, 6, 7.5, 8, 8, 6, 5, 6, 5, 9.5, 6, 4.5, 10, 14, 3,
    4.5, 5.5, 3, 3.5, 6, 2, 3, 4, 6, 5, 6.5, 5, 10, 6, 4.5,
]
climb = [
    0.65, 2.5, 0.9, 0.8, 3.07, 2.87, 0.8, 0.8, 0.65, 2, 2.2, 0.5, 1.5, 3, 2.2, 0.35,
    1, 0.6, 0.3, 1.5, 2.2, 0.9, 0.6, 2, 0.8, 0.95, 1.75, 0.5, 4.4, 0.6, 0.85,
]
time = [
    16.08, 48.35, 33.65, 45.6, 62.27, 73.22, 36.37, 29.75, 39.75, 43.05, 65, 44.13, 26.93, 72.25,
    98.42, 18.65, 17.42, 32.57, 15.95, 27.9, 47.65, 17.93, 18.68, 26.22, 34.43, 28.57, 50.5, 20.95,
    85.58, 32.38, 28.1,
]
# fmt: on
races_X = Matrix([[1, distance[i], climb[i]] for i in range(31)])


def review() -> None:
    """The races, what to remember, and two questions.

    >>> i = race.index("Goat Fell")
    >>> fitted = -5.91 + 6.19 * distance[i] + 6.83 * climb[i]
    >>> round(fitted, 1), time[i], round(time[i] - fitted, 1)
    (63.2, 73.22, 10.0)

    Goat Fell's record is 10 minutes slower than its 8 miles and 2,870 feet would lead us to expect.

    Remember:

    - The betas, the errors and sigma are true values, which we never see.
    - The b's, the fitted values and the residuals are worked out from the data.

    Question 1. A sixth round is 4 kilometres long, with 2 parcels. What is its fitted value?

    Question 2. The races' intercept is -5.91 minutes. Can a race take less than no time?

    Answer 1. It is 15 minutes.

    >>> 1 + 2 * 4 + 3 * 2
    15

    Answer 2. No. The intercept is the plane's height at 0 miles and 0 feet, and our shortest race
    is 2 miles long. A plane can fit well among the data, and still be wrong far from them.
    """
