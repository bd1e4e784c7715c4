"""Appendix. Long columns of numbers, kept exactly and quickly.

Nothing here is statistics, and the chapters can be read without it. The one idea is to count in
whole numbers: 2.5, 6 and 0.65 are 250, 600 and 65 hundredths. Python's ints never round, and are
much faster than its Fractions and Decimals.

    parsing.py    text -> whole numbers
    storage.py    holding them in little memory
    column.py     a column of them, with + - * /
    products.py   every sum of products of several columns
"""
