"""Chapter 4. From "y ~ x + g" to a design matrix.

parser.py      text -> a tree
terms.py       the tree -> a list of terms
evaluate.py    arithmetic and comparisons, such as I(x^2) and Time < 100
functions.py   log, factor, scale, poly and the rest
coding.py      terms -> columns, and why one dummy is dropped
design.py      which rows are used, and the finished design
from_sums.py   the same, when only sums of products are given
"""
