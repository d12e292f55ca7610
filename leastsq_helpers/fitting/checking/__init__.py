"""Turning what a student gives into plain arrays that have an answer, or saying why not."""
