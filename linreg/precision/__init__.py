"""What real data needs around the core: enough digits, a rule for zero, and speed on long columns.

Nothing here is statistics. Long columns are counted in whole numbers: 2.5, 6 and 0.65 are 250, 600
and 65 hundredths. Python's ints never round, and are much faster than its Fractions and Decimals.

    arithmetic.py   the three kinds of number, what counts as zero, and NaN
    parsing.py      text -> whole numbers
    column.py       a column of them, with + - * /
    sums.py         columns -> exact sums of products
    solution.py     sums of products -> the core -> b, SSE and (X'X)^-1, with all their digits
    aliasing.py     the one rule for a column that says nothing new
    wide.py         the inverse in a third of the time, for a model with many columns
    sweep.py        from one equation to the next, in a search
    per_row.py      the core's formulas for each row of long columns
    float_rows.py   the slowest of those in floats, wherever floats keep 12 digits
    leaving_out.py  each row's leverage and influence
"""
