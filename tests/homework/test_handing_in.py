"""Whatever is handed in is graded or accounted for."""

import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leastsq_helpers.homework import master
from leastsq_helpers.homework.grading import submissions, unpacking
from leastsq_helpers.homework.grading.unpacking import HandedIn
from tests.homework.builders import finished, grade

HOMEWORK, NOTEBOOK = master.load("1"), finished().content


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(name, data):
    content, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(data)
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def opened(folder, name, content):
    (folder / name).write_bytes(content)
    return HandedIn(HOMEWORK, folder, [folder / name])


DISGUISES = {
    "ada.ipynb.txt": NOTEBOOK.decode().encode("utf-16"),
    "ada.ipynb.json": NOTEBOOK,
    "ada.IPYNB": b"\xef\xbb\xbf" + NOTEBOOK,
    "ada": NOTEBOOK,
    "ada.pdf": NOTEBOOK,
    "ada.ipynb": zipped({"work.ipynb": NOTEBOOK}),
    "ada.zip": zipped({"hw/a.ipynb": NOTEBOOK, "__MACOSX/hw/._a.ipynb": b"\0", ".DS_Store": b""}),
    "ada.ipynb.zip": zipped({"inner.zip": zipped({"../../a.txt": NOTEBOOK})}),
    "ada.ipynb.gz": gzip.compress(NOTEBOOK),
    "ada.tar.gz": tarred("./a.ipynb", NOTEBOOK),
}


@pytest.mark.parametrize("name", DISGUISES)
def test_a_notebook_is_found_whatever_it_is_called_or_packed_in(tmp_path, name):
    found = opened(tmp_path, name, DISGUISES[name])
    assert (len(found.notebooks), found.others) == (1, {})
    assert submissions.find(tmp_path, ours=[]) == {"ada": [tmp_path / name]}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.docx", zipped({"word/document.xml": b"<a/>"}), "not a notebook"),
        ("a.rtf", rb"{\rtf1 My essay}", "not a notebook"),
        ("a.zip", zipped({"a.ipynb": NOTEBOOK})[:-40], "not a zip file"),
        ("a.zip", zipped({"a.ipynb": b"{" + b" " * 2**25}), "oversized"),
        ("a.zip", zipped({"a.ipynb": NOTEBOOK}, zipfile.ZIP_BZIP2), "unzip it yourself"),
        ("a.zip", zipped({"a.ipynb": finished(2).content}), "wrong homework"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_has_a_reason(tmp_path, name, content, reason):
    found = opened(tmp_path, name, content)
    assert not found.notebooks
    assert [reason in each for each in found.others.values()] == [True]


def test_an_archive_is_read_only_so_far(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_TOTAL_MB", 1)
    monkeypatch.setattr(unpacking, "MOST_FILES", 10)
    filler = {f"data/{n}.json": b'{"' + b" " * 2**19 for n in range(50)}
    found = opened(tmp_path, "a.zip", zipped(filler | {"z.ipynb": NOTEBOOK}))
    assert list(found.notebooks) == ["a.zip/z.ipynb"]
    reasons = " ".join(found.others.values())
    assert "first 1 MB" in reasons and "first 10 files" in reasons and len(found.others) < 12


@given(st.sampled_from(list(DISGUISES.values())), st.integers(0, 4000), st.binary(max_size=9))
def test_a_damaged_file_is_never_passed_over(tmp_path_factory, content, place, noise):
    damaged = content[:place] + noise + content[place + 4 :]
    found = opened(tmp_path_factory.getbasetemp(), "damaged", damaged)
    assert found.notebooks or found.others


def test_everyone_in_a_flat_folder_gets_one_row(tmp_path):
    notebook = finished().answer("table-length", "from mine import length as table_length")
    files = {
        "ada.zip": zipped({"hw/a.ipynb": notebook.content, "hw/mine.py": b"length = 152"}),
        "ada.pdf": b"%PDF",
        "j.smith": b"My homework",
        "j.jones.py": b"table_length = 152",
        "eve.html": b"<html>",
        ".DS_Store": b"",
        "Thumbs.db": b"",
    }
    (tmp_path / "in").mkdir()
    for name, content in files.items():
        (tmp_path / "in" / name).write_bytes(content)
    rows, printed = grade(1, tmp_path / "in", tmp_path / "grades.csv")
    totals = {student: row["total"] for student, row in rows.items()}
    assert totals == {"ada": "9", "eve": "0", "j.jones": "0", "j.smith": "0"}
    assert "graded 1 of 4" in printed
    assert "ada.pdf" in rows["ada"]["notes"]
    assert rows["eve"]["notes"] == "not graded: eve.html (not a notebook)"
    assert "ada.pdf" in (tmp_path / "grades_written.html").read_text(encoding="utf-8")
