"""Ways to practise.

workbook/    a copy of the core with the functions left blank, for you to write
exercises/   pencil-and-paper problems, with their marking
"""
