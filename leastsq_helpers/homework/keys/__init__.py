"""The answers, hints and likely mistakes of each homework. Grading hides this folder."""

SEARCHED = 1e-4  # The tolerance for a result that may fairly come from a numerical search.
