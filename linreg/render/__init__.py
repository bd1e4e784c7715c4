"""Documents as terminal text, Markdown or HTML, and charts as SVG.

Nothing here knows about regression. Users' text is escaped here, on the way out, and only here.

blocks.py      the pieces of a document          chart.py           the marks of one chart
document.py    a list of blocks                  axes.py            ranges, ticks and the frame
terminal.py    blocks as plain text              drawing.py         a chart as SVG
markdown.py    blocks as Markdown                scatter_matrix.py  every pair of columns
html.py        blocks as HTML                    figure.py          charts side by side
math.py        formulas as trees                 svg.py             SVG's elements
markup.py      text and formulas for a page      numbers.py         how many digits to show
"""
