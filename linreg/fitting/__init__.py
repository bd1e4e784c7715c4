"""Chapter 2. Three routes to the same fit.

    descent.py            route 1: walk downhill until SSE is as small as it can be
    sums.py               the sums of squares and products, which the other two start from
    two_predictors.py     route 2: the formulas of slides 5 to 11
    normal_equations.py   route 3: the matrix solution, which `lm` uses

The other two files, inputs.py and rounding.py, are safeguards that a first reading can skip.

One tiny table runs through the examples. Its fit is y = 1 + 2 x + 3 z.

    x           1   2   3   4   5
    z           2   1   4   3   5
    y          10   7  18  19  26
    residual    1  -1  -1   1   0
"""
