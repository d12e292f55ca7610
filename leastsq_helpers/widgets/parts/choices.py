"""What a student has chosen in lesson 8, kept in a file if it should outlast the kernel."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any


class Choices(dict[str, Any]):
    """`keep` saves, once there is a table of the student's own. A damaged file counts as none."""

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self._path = path
        if path:
            with suppress(OSError, ValueError, TypeError):
                self.update(json.loads(path.read_text(encoding="utf-8")))

    def keep(self, changes: dict[str, Any]) -> None:
        self.update(changes)
        if self._path and (self.get("file") or self._path.exists()):
            with suppress(OSError):  # A table in a folder that cannot be written to still opens.
                self._path.parent.mkdir(exist_ok=True)
                self._path.write_text(json.dumps(self, indent=1, default=str), encoding="utf-8")
