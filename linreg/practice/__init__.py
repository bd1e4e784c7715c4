"""Ways to practise: rewrite the core, and sit exercises.

workbook.py          a copy of the core with the functions left blank
workbook_stages.py   its stages, and what stays filled in
workbook_cases.py    the arguments on which each function is checked
workbook_checks.py, workbook_races.py, workbook_my_lm.py   what is copied into it
exercise.py          a question sheet, its key and its marking
question.py          what the kinds of question share
fitting_questions.py, testing_questions.py, reading_questions.py   the kinds themselves
marking.py           which answers are right, and the hints for the others
made_up.py           data that keeps the arithmetic friendly
"""
