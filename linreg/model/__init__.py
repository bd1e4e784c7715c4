"""Chapter 6. Questions to ask of a fit.

anova.py         do these terms earn their place?
intervals.py     how sure are we of a coefficient, a combination of them, or a prediction?
partial.py       what does "holding the others fixed" mean, and what does it cost?
diagnostics.py   which rows are odd, and which ones matter?
subsets.py       which of the possible equations is best?
simulation.py    is the theory true?
"""
