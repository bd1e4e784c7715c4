"""The book, which is the core as one web page.

chapters.py reads the core's files and finds each function's formula, and typesetting.py sets them
as HTML. figures.py says which figure goes where. moving.py gives a figure its sliders, and
stills.py has those with none. book.py puts it all together.
"""
