"""The loader against a server on this machine, which serves made-up files or the survey's own."""

import gzip
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

import leastsq_helpers as lsq
from tools.lessons import LESSONS, run
from tools.xport import xport

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "nhanes"

# Only the first person is eligible: then a child, a pregnancy, a diagnosis and a missing test.
FILES = {
    "DEMO_I": xport(
        RIDAGEYR=[50, 15, 30, 60, 70],
        RIAGENDR=[2, 1, 2, 1, 1],
        RIDRETH1=[4, 1, 2, 3, 5],
        RIDEXPRG=[None, None, 1, None, None],
    ),
    "DIQ_I": xport(DIQ010=[3, 2, 2, 1, 2]),
    "BMX_I": xport(BMXBMI=[27.3] * 5, BMXWAIST=[90.1] * 5),
    "GHB_I": xport(LBXGH=[5.4] * 5),
    "GLU_I": xport(LBXGLU=[99] * 5),
    "OGTT_I": xport(LBXGLT=[141, 100, 100, 100, None]),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path.rpartition("/")[2].removesuffix(".xpt"))
        if body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.withheld = dict(FILES), [], 0

        def load(*cycles, under=""):
            source = f"http://127.0.0.1:{server.server_port}{under}"
            return lsq.load_nhanes(*cycles or ["2015-2016"], source=source, cache=tmp_path)

        server.load = load
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_keeps_the_eligible_in_the_simulated_tables_columns(server, capsys):
    people = server.load()
    assert people.to_numpy().tolist() == [
        ["2015-2016", 50, "female", "Black", 27.3, 90.1, 5.4, 99, 141]
    ]
    assert people.dtypes.equals(lsq.load("screening").dtypes)
    assert server.asked[0] == "/2015/DataFiles/DEMO_I.xpt"
    assert "DEMO_I.xpt: 100%" in capsys.readouterr().err


def test_the_cache_answers_for_its_own_source_only(server):
    first = server.load()
    server.files["GLU_I"] = xport(LBXGLU=[88] * 5)
    assert server.load().equals(first)
    assert len(server.asked) == 6
    assert server.load(under="/mirror")["fasting_glucose"][0] == 88


@pytest.mark.parametrize(
    "body, withheld, message",
    [
        (None, 0, "404"),
        (b"\n<!DOCTYPE html><title>Sign in</title>", 0, "web page"),
        (FILES["DEMO_I"], 800, "broke off"),
        (FILES["DEMO_I"][:-100], 0, "incomplete"),
        (FILES["DEMO_I"][:400], 0, "incomplete"),
        (FILES["GLU_I"], 0, "not a survey file"),
        (b"", 0, "incomplete"),
    ],
    ids=["absent", "html", "broken off", "cut in data", "cut in header", "wrong file", "empty"],
)
def test_a_bad_download_is_explained_and_not_kept(server, tmp_path, body, withheld, message):
    server.files["DEMO_I"], server.withheld = body, withheld
    with pytest.raises(OSError, match=message):
        server.load()
    assert not list(tmp_path.iterdir())
    server.files, server.withheld = FILES, 0
    assert len(server.load()) == 1


def test_no_network(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(OSError, match="cannot be reached.*screening"):
        server.load()
    assert not list(tmp_path.iterdir())


def test_an_unknown_cycle_lists_the_cycles(server):
    with pytest.raises(ValueError, match="2017-2018 is not.*2005-2006"):
        server.load("2017-2018")


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the survey's files are not here")
def test_the_real_survey(server):
    server.files = {p.name[:-7]: gzip.decompress(p.read_bytes()) for p in REFERENCE.glob("*.gz")}
    first, second = (half for _, half in server.load("2013-2014", "2015-2016").groupby("cycle"))
    counts = [(len(half), (half["glucose_2h"] >= 200).sum()) for half in (first, second)]
    assert counts == [(1823, 94), (1602, 105)]
    design = np.column_stack([np.ones(len(first)), first["age"], first["bmi"]])
    coef = np.linalg.lstsq(design, first["glucose_2h"])[0]
    assert coef == pytest.approx([44.472, 0.8249, 1.1567], rel=1e-4)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the survey's files are not here")
def test_lesson_7s_conclusions_hold_for_real_people(server, monkeypatch):
    server.files = {p.name[:-7]: gzip.decompress(p.read_bytes()) for p in REFERENCE.glob("*.gz")}
    real = server.load("2013-2014", "2015-2016")
    monkeypatch.setattr(lsq, "load_nhanes", lambda *cycles: real[real.cycle.isin(cycles)])

    def as_a_reader_edits(code):
        code = code.replace('lsq.load("screening")  # Real people:', "")
        return code.replace("140  # Put yours here.", "122")

    cells = run(LESSONS[7], as_a_reader_edits)

    def printed(cell, pattern):
        return [float(found) for found in re.findall(pattern, cells[cell][1])]

    assert "1,823 NHANES people" in cells["train-test"][1]
    assert "people referred: 0" in cells["nobody"][1]
    assert printed("threshold-code", r"(\d+)%") == pytest.approx([80, 60, 10], abs=4)
    plain_training, plain_test, junk_training, junk_test = printed("overfit", r"\d+\.\d")
    assert junk_training < plain_training and junk_test > plain_test
    *simple, with_blood = printed("contest", r"0\.\d+")
    assert np.ptp(simple) < 0.021 and with_blood > max(simple) + 0.1
