"""Appendix. Getting data in, without ever misreading it silently.

Take the plain reading, unless the data gives evidence for another. Where two readings remain,
refuse, and name the option that settles it. Whatever is skipped gets a note.

reading.py    a file -> a Table              memory.py     Python data -> a Table
text.py       the file's text                table.py      the Table
layout.py     its delimiter and header       printing.py   how a Table is printed
rows.py       its rows                       variables.py  a column ready for use
notation.py   how numbers are written        totals.py     rows that only sum up other rows
cells.py      what a column's cells mean     quantities.py dates, units and other near-numbers
"""
