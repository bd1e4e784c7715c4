"""How long does a hill race take? A course in multiple regression, and the code that linreg runs.

In a Scottish hill race, you run up a hill and down again. Here are the record times of three such
races. We have 31 in all.

    race                distance in miles    climb in 1,000 feet    time in minutes
    Greenmantle Dash    2.5                  0.65                   16.08
    Ben Rha             7.5                  0.8                    45.6
    Goat Fell           8                    2.87                   73.22

Ben Rha and Goat Fell are about equally long, yet Goat Fell takes 28 minutes more. So distance alone
will not do. We need an equation that has both distance and climb in it. A regression with more than
one predictor is a multiple regression, and this is the one that fits the 31 races best:

    fitted time = -5.91 + 6.19 * distance + 6.83 * climb

Draw distance and climb on the floor, and time upwards. Each race is then a point in the room.
Simple regression puts a line through its points, and this equation puts a flat plane through these.

A program reports the equation as a table, with a row for each coefficient.

                 Estimate    Std. Error    t value    p-value
    Intercept    -5.91       2.16          -2.73      0.011
    Distance     6.19        0.44          14.13      3e-14
    Climb        6.83        1.11          6.13       0.000001

Read the last row like this. Among races of the same distance, those that climb 1,000 feet more take
about 6.83 minutes longer, on average. Another 31 races would give another estimate, and the
standard error says that such estimates typically miss the truth by about 1.11. Ours is 6.13
standard errors from 0. If climb told us nothing once we know the distance, a t so far from 0 would
turn up in about one study in a million. That chance is the p-value.

Anyone can fit a plane. But the standard errors and p-values rest on four assumptions. A race's
error is the gap between its time and the mean time of all races with that distance and climb.

1. The mean times lie on a plane. This is called linearity.
2. The errors are independent: one race's error tells us nothing about another's.
3. The errors have the same variance everywhere on the plane.
4. The errors follow a normal curve. With many races, this one matters least.

Part 1 of this course shows where each of those numbers comes from, and how to check the
assumptions. It needs simple regression, and no matrix algebra. Part 2 teaches enough about matrices
to allow any number of predictors. Part 3 proves what the first two only check in numbers.

Before the appendix, each chapter asks a question, works it out on five small rows, and gives the
formula and its code. It ends with the answer for the races, and two questions for you. A line that
starts with >>> is Python that you can try, and below it is what Python prints.

"Slide 8" and the like refer to "Multiple regression", lectures 13-15 (2020). "STATS 191" is
Stanford's lecture "Multiple Linear Regression". They write Y for y, and put a hat on an estimate.
With no hat, the slides' b and e are the true coefficients and the errors. E(Y) is the true mean of
y, and N(0, sigma^2) is a normal curve with a mean of 0 and that variance.

Part 1. Two predictors

    data.py                 The data and the model
    sums.py                 Sums of squares and products
    descent.py              Least squares, by walking downhill
    two_predictors.py       The formulas for two predictors
    partial.py              What a coefficient means
    variation.py            R-squared and F
    uncertainty.py          Standard errors, t and intervals
    distributions.py        p-values
    dummies.py              Groups
    residuals.py            Reading residual plots

Part 2. Any number of predictors

    matrix.py               Matrices
    normal_equations.py     The normal equations
    elimination.py          Elimination
    covariance.py           The covariance of b, and prediction
    hypothesis.py           Several coefficients at once
    influence.py            Leverage and influence
    selection.py            Choosing an equation

Part 3. Why it is true

    projection.py           The fit as a shadow
    degrees_of_freedom.py   The degrees of freedom
    gauss_markov.py         The Gauss-Markov theorem
    pivots.py               What a pivot means
    proofs.py               Two longer proofs

Beyond the lectures

    weights.py              Weighted least squares
    robust.py               Robust standard errors
    validation.py           Cross-validation

Appendix

    any_number.py           Any kind of number
    quantiles.py            Quartiles, boxes and the Q-Q plot
    normality.py            The Shapiro-Wilk test
    polynomials.py          Orthogonal polynomials
    smoothing.py            The smooth curve
    conjugate_gradients.py  Conjugate gradients
    sweep.py                The sweep
    tail_areas.py           The calculus behind p-values
"""
