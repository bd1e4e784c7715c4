"""Appendix. Getting data in, without ever misreading it silently.

reading.py    a file -> a Table          layout.py    its delimiter and header
memory.py     Python data -> a Table     cells.py     what a column's cells mean
table.py      the Table                  totals.py    rows that only add up other rows
text.py       a file's text              variables.py a column ready for use
"""
