"""The package's imports run one way, and the three dependency lists agree."""

import ast
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "leastsq_helpers"
BASE = {"fitting", "data", "drawing"}
MAY_IMPORT = {
    **dict.fromkeys([*BASE, "ipynb", "stamps", "__init__"], set()),
    "colab": {"ipynb"},
    "links": {"ipynb", "stamps"},
    "course": {"colab", "ipynb", "links"},
    "launch": {"course"},
    "studies": BASE,
    "widgets": BASE | {"studies"},
    "homework": BASE | {"studies", "course", "ipynb", "links", "stamps"},
    "site": BASE | {"course", "colab", "links", "widgets", "homework"},
    "cli": BASE | {"studies", "course", "colab", "launch", "widgets", "homework", "site"},
}
CONDA_NAMES = {"matplotlib-base": "matplotlib", "jupyter_client": "jupyter-client"}


def imported_layers(path):
    package = path.relative_to(ROOT).parent.parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = getattr(node, "level", 0), getattr(node, "module", None)
            start = [*package[: len(package) + 1 - level] * bool(level), *filter(None, [module])]
            for alias in node.names:
                top, *rest = ".".join([*start, alias.name]).split(".")
                if top == PACKAGE.name and rest:
                    yield rest[0]


def test_imports_run_one_way():
    wrong, seen = [], set()
    for path in PACKAGE.rglob("*.py"):
        layer = Path(path.relative_to(PACKAGE).parts[0]).stem
        used = set(imported_layers(path))
        seen |= used
        wrong += [(path.name, other) for other in used - {layer} - MAY_IMPORT[layer]]
    assert not wrong
    assert seen >= BASE


@pytest.mark.parametrize(
    ("name", "extra"), [("environment.yml", [{"pip": ["-e ."]}]), ("binder/environment.yml", [])]
)
def test_conda_environments_agree_with_pyproject(name, extra):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # conda-forge has builds for Intel Macs, and so needs none of the caps.
    wanted = [each.partition(";")[0] for each in listed if "darwin" not in each]
    text = (ROOT / name).read_text("utf-8")
    for conda, pip in CONDA_NAMES.items():
        text = text.replace(conda, pip)
    assert yaml.safe_load(text)["dependencies"] == ["python=3.12", *wanted, *extra]
