"""The charts of a fit, and what they share with those of the data.

residuals.py         is the model right?           series.py       columns, ready to draw
added_variables.py   one predictor at a time       predictors.py   the columns behind a fit
lines.py             the fit against one column    marks.py        points, smooth curves, boxes
several_fits.py      the lines of several fits
plane.py             the fit over two columns
theory.py            the triangle, the bowl of SSE, sampling distributions and tail areas
"""
