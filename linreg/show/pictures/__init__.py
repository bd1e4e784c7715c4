"""The charts behind `plot`, `pairs`, `hist` and `boxplot`.

columns.py     a table's columns, ready to draw     residuals.py   is the model right?
data.py        the data before any fit              influence.py   which rows matter?
boxes.py       box plots                            partial.py     one predictor at a time
smooth.py      the smooth curve through points      lines.py       the fit against one column
scatter.py     points, with the extremes named      plane.py       the fit against two
theory.py      the triangle, the bowl, the tails    holding.py     the columns that are held fixed
"""
