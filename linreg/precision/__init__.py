"""What real data needs around the core: enough digits, a rule for zero, and speed on long columns.

Nothing here is statistics, and nothing here stands in for the core. Speed comes from what we hand
to it. Long columns are counted in whole numbers: 2.5, 6 and 0.65 are 250, 600 and 65 hundredths.
Python's ints never round, and are much faster than its Fractions and Decimals.

    arithmetic.py    the three kinds of number, what counts as zero, and NaN
    parsing.py       text -> whole numbers
    column.py        a column of them, with + - * /
    blocks.py        long columns -> blocks of rows, each without its empty columns
    sums.py          blocks -> the core -> exact sums of products
    solution.py      sums of products -> the core -> b, SSE and (X'X)^-1, with all their digits
    rounding.py      how far the rounding in the data could move a column
    aliasing.py      the test for a column that repeats others
    elimination.py   the core's elimination, with that test at each pivot
    sweep.py         the core's sweep, with that test as each column enters
    per_row.py       the core's formulas for each row of long columns, in whole numbers
    float_rows.py    the slowest of those in floats, wherever floats keep 12 digits
    refits.py        the fits of a simulation
    influence.py     each row's leverage and influence
"""
