"""Documents as terminal text, Markdown or HTML, and charts as SVG.

Nothing here knows about regression. Users' text is escaped here, on the way out, and only here.

blocks.py      the pieces of a document          chart.py           the marks of one chart
document.py    a list of blocks                  axes.py            ranges and ticks
printable.py   a result that has blocks          frame.py           a chart's axes and grid
joining.py     many results as one document      crowds.py          tied points, and too many
text.py        blocks for a terminal             drawing.py         a chart as SVG
markdown.py    blocks as Markdown                scatter_matrix.py  every pair of columns
html.py        blocks as HTML                    figure.py          charts side by side
math.py        formulas as trees                 svg.py             SVG's elements
notations.py   formulas in HTML and LaTeX        markup.py          escaping
numbers.py     how many digits to show
"""
