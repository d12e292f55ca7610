"""Controls that bring in a table: upload, paste or path, and whatever settles a doubt."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from ipywidgets import HTML, Text, Textarea, ToggleButton, VBox

from leastsq_helpers.data.reading.job import LISTS, Job, as_list
from leastsq_helpers.data.reading.messages import Note, Remedy, TableError, listing
from leastsq_helpers.data.reading.table import read
from leastsq_helpers.data.tables import load
from leastsq_helpers.widgets.parts.follower import as_page
from leastsq_helpers.widgets.parts.form_controls import button, close_family, row
from leastsq_helpers.widgets.parts.import_form import ImportForm
from leastsq_helpers.widgets.parts.keeping import keep
from leastsq_helpers.widgets.parts.table_preview import as_read, as_written
from leastsq_helpers.widgets.parts.upload import Upload

BUILT_IN = "hubble"
COPIES = Path("my_data")
MOST_NOTES = 12


class TableSource(VBox):
    """`table` is None while there is a problem, and `file` is None while the table is Hubble's."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.file: Path | None = None
        self.options: dict[str, Any] = {}
        self._earlier: dict[Path, dict[str, Any]] = {}  # how each file was last read
        self.upload = Upload(self.take)
        self.pasted = Textarea(description="or paste cells", rows=2)
        self.path = Text(description="or give a path", continuous_update=False)
        self.pasted.observe(self._typed, "value")
        self.path.observe(lambda _: self._open_path(), "value")
        self.said, self.preview, self.rows = VBox(), HTML(), HTML()
        self.form = ImportForm(self.change)
        self.adjust = ToggleButton(description="Change how it is read")
        self.adjust.observe(lambda _: self._lay_out(), "value")
        buttons = row([self.adjust, button("Back to Hubble", self.forget)])
        ways = [self.upload, self.pasted, self.path, button("Read", self._read_pressed)]
        tables = row([self.preview, self.rows])
        tables.add_class("lsq-tables")
        self._more = VBox([buttons, self.form])
        super().__init__([row(ways), self.said, tables, self._more])
        self.forget()

    @property
    def reading(self) -> str:
        """The Python that gives the table."""
        if self.file is None:
            return f"lsq.load({BUILT_IN!r})"
        options = (f"{name}={value!r}" for name, value in self.options.items())
        return f"lsq.read_table({', '.join([repr(self.file.as_posix()), *options])})"

    def forget(self) -> None:
        way_back = (
            f" To go back to yours, give the path {self.file.as_posix()}" if self.file else ""
        )
        self.file, self.options, self.path.value, table = None, {}, "", load(BUILT_IN)
        notes = [Note(f"Until you bring a table, this is Hubble's.{way_back}")]
        self._show(table.set_axis(table.index + 1), Job(), notes)

    def read(self, file: Path, **options: Any) -> None:
        """Read a file, with any keywords of `read_table`."""
        options = {o: as_list(value) if o in LISTS else value for o, value in options.items()}
        options = {o: value for o, value in options.items() if value not in (None, [], {})}
        self.file, self.options, job = file, options, Job()
        self._earlier[file] = options
        try:
            job = Job(**options)
            table = read(file, job)
        except TableError as error:
            how = (
                f"To correct the table, bring it again. Or right-click {file.as_posix()} in "
                "Jupyter's file list, open it with the Editor, save your change and press Read."
            )
            notes = [error.note, *[Note(how)] * bool(job.separator and error.row)]
            self._show(None, job, notes, error.row)
        else:
            count = f"{len(table):,} row{'s' * (len(table) > 1)}"
            skipped = [n for n in job.skip_rows if n in job.rows]
            asked = f", leaving out {listing(skipped, 'row')}" * bool(skipped)
            self._show(
                table, job, [Note(f"Read {count} from {file.as_posix()}{asked}."), *job.notes]
            )

    def change(self, **changes: Any) -> None:
        """Read the file again in another way. What that makes meaningless is dropped."""
        options = {} if "sheet" in changes else dict(self.options)
        if changes.keys() & {"separator", "encoding", "header", "first_row"}:  # The names change.
            options |= {"kinds": None, "text_columns": None, "number_columns": None}
        if self.file:
            self.read(self.file, **options | changes)

    def take(self, name: str, content: bytes | None, **options: Any) -> None:
        """Keep a copy of an upload or a paste, so that it outlives the kernel, and read it."""
        if content is None:
            self._refuse(
                f"{name} is over {self.upload.most_bytes // 10**6} MB, too large to upload here. "
                "Drag it into Jupyter's file list, then give its name as the path."
            )
            return
        try:
            copy = keep(content, name, COPIES)
        except OSError as error:
            self._refuse(f"Could not keep a copy in the folder {COPIES}: {error.strerror}.")
            return
        self.pasted.value = self.path.value = ""  # Or the next paste would be joined to this one.
        self.read(copy, **options or self._earlier.get(copy, {}))

    def take_frame(self, table: pd.DataFrame, **options: Any) -> None:
        """By way of a copy, so that every control works, and so that the Python can be repeated."""
        table = table.set_axis(list(map(str, table.columns)), axis="columns")
        if any(table.index.names) or table.index.dtype.kind not in "iu":
            table = table.reset_index(allow_duplicates=True)
        kinds = {name: dtype.kind for name, dtype in table.dtypes.items()}
        times = [name for name in kinds if kinds[name] == "m"]
        table = table.astype({name: "Int64" for name in kinds if kinds[name] == "b"})
        table = table.astype(dict.fromkeys(times, object))  # Or whole days would lose their 0:00.
        exact = {"separator": ",", "header": 1, "first_row": 2, "decimal": "."}
        exact["kinds"] = dict.fromkeys(times, "h:m")
        self.take("table.csv", table.to_csv(index=False).encode(), **exact | options)

    def _typed(self, change: Any) -> None:
        """Lines that arrive all at once were pasted. What is typed waits for the Read button."""
        if not change.old.strip() and "\n" in change.new.strip():
            self._read_pressed()

    def _open_path(self) -> None:
        if typed := self.path.value.strip().strip('"'):  # Windows copies a path in quotation marks.
            self.read(Path(typed), **self._earlier.get(Path(typed), {}))

    def _read_pressed(self) -> None:
        if self.pasted.value.strip():
            self.take("pasted.txt", self.pasted.value.encode(errors="replace"))
        else:
            self.change()

    def _follow(self, remedy: Remedy) -> None:
        self.change(**{remedy.argument: remedy.added_to(self.options)})

    def _refuse(self, problem: str) -> None:
        self.file, self.options = None, {}
        self._show(None, Job(), [Note(problem)])

    def _show(self, table: Any, job: Job, notes: Sequence[Note], wrong: int | None = None) -> None:
        self.table = None if table is None else table.reset_index(drop=True)
        # False for a mistyped path, or a file that is no table at all.
        self.has_rows = table is not None or any(map(any, job.rows.values()))
        self.preview.value = "" if table is None else as_read(table)
        self.rows.value = as_written(job, wrong)
        self.form.show(self.options, job)
        notes = sorted(notes, key=lambda note: note is not notes[0] and not note.remedies)
        if len(notes) > MOST_NOTES:
            notes = [*notes[:MOST_NOTES], Note(f"There are {len(notes) - MOST_NOTES} more notes.")]
        old = self.said.children
        self.said.children = [
            self._line(note, table is None and note is notes[0]) for note in notes
        ]
        for line in old:
            close_family(line)
        self._lay_out()
        self.on_change()

    def _line(self, note: Note, problem: bool) -> Any:
        """A note, with a button for each of its remedies."""
        words = HTML(as_page(note.text, problem=problem)).add_class("lsq-message")
        buttons = [
            button(r.when[0].upper() + r.when[1:], partial(self._follow, r))
            for r in note.remedies[:8]
            if r.when
        ]
        return row([words, row(buttons)]) if buttons else words

    def _lay_out(self) -> None:
        is_open = self.adjust.value and self.file is not None
        visible = {
            self.preview: self.table is not None,
            self.rows: is_open or self.table is None,
            self.form: is_open,
            self._more: self.file is not None,
        }
        for widget, shows in visible.items():
            widget.layout.display = None if shows else "none"
