"""The charts of a fit, and what they share with those of the data.

series.py      a table's columns, ready to draw     residuals.py         is the model right?
marks.py       points, smooth curves and boxes      added_variables.py   one predictor at a time
theory.py      the triangle, the bowl, the tails    surfaces.py          the fit through the data
                                                    several_fits.py      their lines, side by side
"""
