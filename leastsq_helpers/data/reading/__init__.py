"""Read a table as a student has it: bytes, then rows, then a table of text, then its values."""

from leastsq_helpers.data.reading.messages import TableError, TableWarning
from leastsq_helpers.data.reading.table import read_table

__all__ = ["TableError", "TableWarning", "read_table"]
