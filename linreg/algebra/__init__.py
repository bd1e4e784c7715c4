"""Chapter 1. Algebra by hand. Read arithmetic.py, elimination.py, then matrix.py."""
