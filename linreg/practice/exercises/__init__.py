"""Pencil-and-paper exercises.

exercise.py            a question sheet and its solution. Start here.
question.py            what all the kinds of question share
fitting_questions.py   the kinds that ask for a fit
testing_questions.py   the kinds that ask for a test or an interval
reading_questions.py   the kinds that ask what a result means
marking.py             which answers are right, and the hints for the others
made_up_data.py        tables that keep the arithmetic easy
story.py               what the made-up tables are about, and in which units
"""
