"""The workbook: a copy of the core with the functions left blank.

workbook.py     writes it into a folder. Start here.
stages.py       its stages
cases.py        the arguments on which each function is checked
mistakes.py     the usual mistakes, and what each would give
definitions.py  finds the functions in a file's code

These three are copied into it:

check.py        compares each of the student's functions with the real one
races.py        runs each stage on the hill races
my_lm.py        a small regression program, which is stage 4
"""
