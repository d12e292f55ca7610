"""The scripts, styles, fonts and Python that the pages load.

Each set has a folder named for its content, so a browser may keep it for ever.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from leastsq_helpers.drawing import page, theme
from leastsq_helpers.site import archives, downloads, fetching
from leastsq_helpers.site.folder import write_file

KATEX, REVEAL = "katex@0.19.9", "reveal.js@6.0.2"
FOLDER = "assets"
BROWSER = Path(__file__).with_name("browser")
PYODIDE_FILES = ["pyodide*.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]


def write(site: Path) -> dict[str, str]:
    """Gives each set's folder, as an address inside the site."""
    katex, reveal = fetching.npm(KATEX), fetching.npm(REVEAL)
    sets = {
        "pyodide": _files(fetching.npm(fetching.PYODIDE), *PYODIDE_FILES),
        **{name: {f"{name}.zip": content} for name, content in archives.make().items()},
        "katex": _files(katex / "dist", "katex.min.*", "fonts/*.woff2") | _files(katex, "LICENSE"),
        "reveal": _files(reveal / "dist", "reveal.js", "reveal.css") | _files(reveal, "LICENSE"),
    }
    folders = {name: _publish(site, name, files) for name, files in sets.items()}
    return folders | {"live": _publish(site, "live", _our_own(folders))}


def _our_own(folders: dict[str, str]) -> dict[str, bytes]:
    dark = (
        f"@media screen{{{theme.css('body[data-theme=dark]', dark=True)}}}"
        "@media screen and (prefers-color-scheme:dark)"
        f"{{{theme.css('body:not([data-theme=light])', dark=True)}}}"
    )
    settings = {"FOLDERS": folders, "HERE": downloads.HERE}
    texts = page.modules() | {
        "picture.css": page.style() + dark,
        "settings.js": "".join(
            f"export const {k} = {json.dumps(v)};\n" for k, v in settings.items()
        ),
    }
    return _files(BROWSER, "*.js", "*.css", "*.svg") | {k: v.encode() for k, v in texts.items()}


def _files(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _publish(site: Path, name: str, files: Mapping[str, bytes]) -> str:
    digest = sha256(b"".join(file.encode() + files[file] for file in sorted(files))).hexdigest()
    folder = f"{FOLDER}/{name}-{digest[:10]}/"
    for file, content in files.items():
        write_file(site / folder / file, content)
    return folder
