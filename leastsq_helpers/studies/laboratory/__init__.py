"""Lesson 8's mathematics: from the columns of a student's table to the figure for a report.

`columns` makes the numbers, `recipe` fits one of the `shapes` to them, and `analysis` gathers the
results, with the Python that repeats them.
"""
