"""From "y ~ x + g" to a design matrix.

parser.py      text -> a tree
terms.py       the tree -> a list of terms
evaluate.py    arithmetic and comparisons, such as I(x^2) and Time < 100
calls.py       a function's arguments, and lists such as c(1, 2)
functions.py   log, mean, ifelse and the rest
factors.py     factor, relevel and cut
scaling.py     scale and poly
coding.py      terms -> columns
choosing.py    which rows a subset keeps, and which are omitted
design.py      the finished design
tables.py      subset, sort_by and transform: the same expressions, on a table
dialects.py    how to say here what R and statsmodels say otherwise
rewriting.py   terms -> text, and the changes that update makes
from_sums.py   the same, when only sums of products are given
"""
