"""The mathematics of multiple regression. This is the code that runs when linreg fits a model.

Read the files in this order. The first six are a complete least squares fit.

    matrix.py               dot products and matrices
    elimination.py          solving equations
    descent.py              route 1: walk downhill to the least sum of squared residuals, SSE
    sums.py                 sums of squares and products, X'X and X'y
    two_predictors.py       route 2: the formulas of slides 5 to 11
    normal_equations.py     route 3: b = (X'X)^-1 X'y
    dummies.py              groups as columns of 0 and 1
    projection.py           the fit as a shadow, a right triangle, and Gauss-Markov
    variation.py            sigma^2, R-squared and F
    uncertainty.py          standard errors, t and intervals
    distributions.py        from t and F to p-values
    hypothesis.py           testing several coefficients at once
    partial.py              what "holding the others fixed" means, and what it costs
    influence.py            leverage, outliers and Cook's distance
    selection.py            choosing among equations

These go beyond the lectures.

    weights.py              rows whose variances differ in a known way
    robust.py               rows whose variances differ in an unknown way
    validation.py           predicting rows that were held back

These are the appendix. The rest can be understood without them.

    roots_and_logs.py       sqrt and ln for any kind of number
    quantiles.py            medians, quartiles, boxes, bins and the Q-Q plot
    polynomials.py          powers of x that are orthogonal to each other
    smoothing.py            the smooth curve in a residual plot
    conjugate_gradients.py  how the descent avoids a zigzag
    sweep.py                how a search adds or drops a column without a new fit
    tail_areas.py           the calculus behind the p-values

The model is y = beta0 + beta1 x1 + ... + betap xp + error, for each of n rows. The p predictors
are x1 to xp; with only two, we call them x and z. Greek names are true values, which we never
see: the coefficients beta, and the errors' standard deviation sigma. Our estimate of beta is b.
The fitted value of a row is b0 + b1 x1 + ... + bp xp, and its residual e is y minus that.

The design matrix X has a row for each row of data: a 1, to go with b0, and then the predictors.
Most examples use this table, whose fit is y = 1 + 3 x:

      X      y    fitted    e
    1   0    0       1     -1
    1   0    2       1      1
    1   2    6       7     -1
    1   2    8       7      1

"Slide 8" and the like refer to "Multiple regression", lectures 13-15 (2020). "STATS 191" is
Stanford's lecture "Multiple Linear Regression". They write Y for y, and put a hat on an estimate.
"""
