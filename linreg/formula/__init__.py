"""From "y ~ x + g" to a design matrix. `lm` calls rows.py and design.py, which call the rest.

rows.py        which rows a subset keeps, and which are omitted
weights.py     each row's weight
design.py      X and y, and their sums of products
from_sums.py   the same, when only sums of products are given
parser.py      text -> a tree
terms.py       the tree -> a list of terms, and back again
evaluate.py    what a name or an expression means, such as I(x^2) or Distance < 15
calls.py       a function's arguments, and lists such as c(1, 2)
functions.py   log, mean, scale, poly and the rest
factors.py     factor, relevel and cut
coding.py      terms -> columns
dialects.py    how to say here what R and statsmodels say otherwise
"""
