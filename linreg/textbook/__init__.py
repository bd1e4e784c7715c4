"""The book, which is the core as one web page.

chapters.py      reads the core's files, and finds each function's formula
typesetting.py   sets docstrings, code and formulas as HTML
figures.py       says which figure goes where
moving.py        turns frames into a figure with sliders
page.py          puts it all together
"""
