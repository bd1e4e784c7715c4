"""The workbook: a copy of the core with the functions left blank.

workbook.py   writes it into a folder. Start here.
stages.py     its stages, and what stays filled in
cases.py      the arguments on which each function is checked

These three are copied into it:

checks.py     compares each of the student's functions with the real one, as test_workbook.py
races.py      runs each stage on the hill races
my_lm.py      a small regression program, which is the last stage
"""
