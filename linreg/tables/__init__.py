"""Tools for a table, with the expressions that formulas have: subset, sort_by, transform and cor.

Each is in the file of its name. It takes any data that `lm` takes, and gives a new Table. The rows
keep their names.
"""
