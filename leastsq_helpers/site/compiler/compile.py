"""In Pyodide: swap each module that the worker imports for its bytecode, in every archive.

Compiling them is about half of Python's start, and a browser would do it again for every page.
"""

import py_compile
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Bytecode is larger, so make room: these go, unless they turn out to be imported.
NEEDLESS = r"email/|http/|multiprocessing/|unittest/|xml/|_pyrepl/|encodings/(cp|iso|mac)"

archives = sorted(Path("/archives").glob("*.zip"))
for path in archives:
    if path.stem != "stdlib":
        ZipFile(path).extractall()

import_module("leastsq_helpers.site.worker")
import_module("numpy.random")
widgets = import_module("leastsq_helpers.widgets")
for name in widgets.__all__:
    with suppress(ImportError):  # Lesson 8's need pandas.
        getattr(widgets, name)

imported = {name.replace(".", "/") for name in sys.modules}
for path in archives:
    with ZipFile(path) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with ZipFile(path, "w") as new:
        for name, content in files.items():
            if name.endswith(".py") and name[:-3].removesuffix("/__init__") in imported:
                Path("source").write_bytes(content)
                undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile("source", "code", name, True, invalidation_mode=undated)
                name, content = f"{name}c", Path("code").read_bytes()
            elif re.match(NEEDLESS, name):
                continue
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED)
