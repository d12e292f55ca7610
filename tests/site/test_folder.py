"""Building never replaces or deletes a file that it did not write."""

import pytest

from leastsq_helpers import course
from leastsq_helpers.cli import main
from leastsq_helpers.site import fetching, folder


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def held(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.name != folder.LIST)
    return {path.relative_to(root).as_posix(): path.read_text() for path in files}


def test_a_rebuild_removes_only_its_own_unchanged_files(tmp_path):
    out = make(tmp_path / "out", {"CNAME": "mine"})
    first = {"index.html": "1", "same": "1", "a/b/old": "1", "c/old": "1", "edited": "1"}
    folder.fill(out, make(tmp_path / "first", first))
    make(out, {"c/notes": "mine", "edited": "mine"})
    date = (out / "same").stat().st_mtime_ns
    folder.fill(out, make(tmp_path / "second", {"index.html": "2", "same": "1"}))
    mine = dict.fromkeys(["CNAME", "c/notes", "edited"], "mine")
    assert held(out) == {"index.html": "2", "same": "1", **mine}
    assert not (out / "a").exists() and (out / "same").stat().st_mtime_ns == date


@pytest.mark.parametrize("mine", ["index.html", "page.html", "assets", "assets/x/notes"])
def test_it_refuses_to_replace_a_file_and_changes_nothing(tmp_path, mine):
    out = tmp_path / "out"
    folder.fill(out, make(tmp_path / "first", {"index.html": "1", "other": "1"}))
    before = held(make(out, {mine: "mine"}))
    second = dict.fromkeys(["index.html", "other", "page.html", "assets/x"], "2")
    with pytest.raises(ValueError, match=mine.removesuffix("/notes").split("/")[-1]):
        folder.fill(out, make(tmp_path / "second", second))
    assert held(out) == before


def test_a_build_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch):
    out, names = tmp_path / "out", "abcd"
    folder.fill(out, make(tmp_path / "first", dict.fromkeys(names, "1")))
    write, calls = folder.write_file, iter(range(3))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(folder, "write_file", lambda *args: (next(calls), write(*args)))
        folder.fill(out, make(tmp_path / "second", dict.fromkeys(names, "2")))
    assert set(held(out).values()) == {"1", "2"}
    folder.fill(out, make(tmp_path / "third", dict.fromkeys(names, "3")))
    assert held(out) == dict.fromkeys(names, "3")


def test_a_clash_is_refused_before_anything_is_fetched(tmp_path, capsys, monkeypatch):
    monkeypatch.delattr(fetching, "npm")
    assert main(["site", str(make(tmp_path, {"index.html": "mine"}))]) == 1
    assert main(["site", str(tmp_path / "index.html")]) == 1
    assert capsys.readouterr().err.count("index.html. Move that away") == 2


def test_it_says_that_npm_is_missing(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path / "cache")
    monkeypatch.setenv("PATH", "")
    assert main(["site", str(tmp_path / "out")]) == 1
    assert "It comes with Node.js" in capsys.readouterr().err
    assert not (tmp_path / "out").exists() and not list((tmp_path / "cache").glob("*/*"))


def test_it_refuses_to_build_in_or_around_the_course(tmp_path, capsys):
    course.copy(tmp_path, solutions=True)
    notebooks = course.notebooks()
    for target in [notebooks, notebooks / "site", notebooks.parent, tmp_path]:
        assert main(["site", str(target)]) == 1
        assert "its solutions must not be published" in capsys.readouterr().err
