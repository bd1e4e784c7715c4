"""Getting data in, without ever misreading it silently.

Take the plain reading, unless the data gives evidence for another. Where two readings remain,
refuse, and name the option that settles it. Whatever is skipped gets a note.

read_csv.py     a file -> a Table, by way of
  sources.py      its text
  records.py      each line's cells
  header.py       which line is the header
  layout.py       the delimiter and the columns' names
  body.py         the rows, split into columns
  notation.py     the decimal mark, dates, units and other near-numbers
  cells.py        what a column's cells mean
  totals.py       rows that only sum up other rows
memory.py       Python data -> a Table
table.py        the Table, which printing.py prints
saved_text.py   text that a spreadsheet must not take for a formula
variables.py    a column ready for use
"""
