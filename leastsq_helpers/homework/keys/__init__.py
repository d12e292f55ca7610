"""The answers, hints and likely mistakes of homeworks 1 to 7. Grading hides this folder."""

SEARCHED = 1e-4  # The tolerance for a result that may fairly come from a numerical search.
