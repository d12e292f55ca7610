"""A drag, a slider and a button, in each program and each browser that shows a notebook."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import which

import pytest
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from leastsq_helpers.colab import with_set_up
from tools import drivers, lab

PICTURE = ".lsq"
LAYERS = ".lsq-plot > svg"
RINGS = ".lsq-knob"
SLIDERS = ".lsq input[type=range]"
BOXES = ".lsq [role=spinbutton]"
BUTTONS = ".lsq button"
NUMBERS = ".lsq-number"
BUSY = ".lsq-readouts[aria-busy=true]"
STILL = ".lsq-still"

ROOT = Path(__file__).parents[2]
X, Y = [1, 2, 3], [8, 1, 6]
DRAG_LINE = f"""import leastsq_helpers as lsq
lsq.drag_line({X}, {Y}, gauges="squared", loss=lambda e: (e**2).sum())"""

# Colab cannot be run in a test. Notebook 6 on its versions of August 2026 is the nearest thing.
COLAB = """
    anywidget==0.9.21 chardet==5.2.0 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1
    jupyter_client==7.4.9 matplotlib==3.10.0 notebook==6.5.7 numpy==2.1.3 pandas==2.2.3
    psutil==5.9.5 requests==2.32.4 scipy==1.16.3 traitlets==5.7.1 pip pooch tqdm
""".split()  # noqa: SIM905

# Each runs all the cells if the kernel is ready, and says whether it did.
RUN_IN_LAB = f"""
    if (!({lab.KERNEL_IS_READY})()) return false;
    jupyterapp.commands.execute("notebook:run-all-cells");
    return true;"""
RUN_IN_NOTEBOOK_6 = """
    const kernel = window.Jupyter?.notebook?.kernel;
    if (!kernel?.info_reply.status || !kernel.comm_manager.targets["jupyter.widget"]) return false;
    Jupyter.notebook.execute_all_cells();
    return true;"""


class Page:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1280, 1100)

    def open(self, server, route, name, source, run=None):
        folder, address = server
        lab.write_notebook(path := folder / f"{name}.ipynb", source)
        for wheel in folder.glob("*.whl"):  # On Colab, a notebook installs the course itself.
            path.write_bytes(with_set_up(path.read_bytes(), str(wheel)))
        base, query = address.split("?")
        self.driver.get(f"{base}{route}/{name}.ipynb?reset&{query}")
        if run:
            self.wait("the kernel", lambda: self.driver.execute_script(run))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def wait(self, what, condition):
        patience = WebDriverWait(self.driver, 60, 0.1, [StaleElementReferenceException])
        try:
            return patience.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"Gave up waiting for {what}. The page says:\n{self.text()}")

    def point_at(self, element):
        """Bring it into view, and wait until the page has stopped moving it."""
        script = """const [element, done] = arguments;
            const place = () => JSON.stringify(element.getBoundingClientRect());
            element.scrollIntoView({block: "center", behavior: "instant"});
            const before = place();
            requestAnimationFrame(() => requestAnimationFrame(() => done(place() === before)));"""
        self.wait("the layout", lambda: self.driver.execute_async_script(script, element))
        return ActionChains(self.driver, duration=20).move_to_element(element)

    def drag(self, element, right, down):
        hand = self.point_at(element).click_and_hold()
        for _ in range(4):
            hand.move_by_offset(right // 4, down // 4)
        hand.release().perform()

    def press(self, label):
        (button,) = (b for b in self.all(BUTTONS) if words(b) == label)
        self.point_at(button).click().perform()


def words(element):
    """In WebKit, Selenium's own `text` can be empty for what is plainly on the page."""
    return element.get_property("textContent").strip()


def number(text):
    return float(text.replace("−", "-"))


def line(page):
    """The slope and the intercept, as their boxes give them."""
    return tuple(number(box.get_property("value")) for box in page.all(BOXES))


def sums_agree(page):
    """Only Python can work out the last, "Your loss"."""
    if page.all(BUSY):
        return False
    slope, intercept = line(page)
    expected = sum((y - intercept - slope * x) ** 2 for x, y in zip(X, Y, strict=True))
    shown = [number(words(reading)) for reading in page.all(NUMBERS)[-2:]]
    return shown == pytest.approx([expected] * 2, rel=1e-3)


def check_drag_line(page):
    # The still comes last, and after it the page has no more to lay out.
    page.wait("the picture", lambda: all(map(page.all, [RINGS, SLIDERS, BUTTONS, STILL])))
    page.point_at(page.all(PICTURE)[0])  # Firefox does not draw what is off the screen.
    page.wait("the first sums", lambda: len(line(page)) == 2 and sums_agree(page))
    start = line(page)
    page.wait("the still to hide", lambda: not any(s.is_displayed() for s in page.all(STILL)))
    # A host's own style can shrink an SVG, and leave the rest working.
    gap = """const height = element => element.getBoundingClientRect().height;
        return height(arguments[0].parentNode) - height(arguments[0]);"""
    assert page.driver.execute_script(gap, page.all(LAYERS)[0]) < 1, "The drawing is cut short."

    slider = page.all(SLIDERS)[0]
    assert slider.accessible_name == "Slope"
    page.drag(slider, 12, 0)  # Its thumb starts in the middle.
    page.wait("the slider", lambda: line(page)[0] > start[0] and sums_agree(page))
    assert line(page)[1] == start[1]

    page.press("Reset")
    page.wait("the reset", lambda: line(page) == start and sums_agree(page))

    page.drag(page.all(RINGS)[-1], 0, -80)
    page.wait("the drag", lambda: line(page)[0] > start[0] and sums_agree(page))

    assert "least: 24" not in page.text()
    page.press("Show the least-squares line")
    page.wait("the least sum", lambda: "least: 24" in page.text())


@pytest.fixture
def page(request, need):
    """In Chromium, unless a test names another browser."""
    name = getattr(request, "param", "chromium")
    if name == "chromium":
        programs = {"Chromium": lab.chromium(), "chromedriver": which("chromedriver")}
    elif name == "firefox":
        firefox = which("firefox-esr") or which("firefox")
        programs = {"Firefox": firefox, "geckodriver": which("geckodriver")}
    else:
        programs = {"Xvfb": which("Xvfb"), "WebKitWebDriver": which("WebKitWebDriver")}
    paths = [need(path, program) for program, path in programs.items()]
    with getattr(drivers, name)(*paths) as driver:
        yield Page(driver)
        if shots := os.environ.get("LEASTSQ_SHOTS"):
            driver.save_screenshot(Path(shots, f"{request.node.name}.png"))


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """One server, whose extensions serve JupyterLab, Notebook 7 and Voilà."""
    folder = tmp_path_factory.mktemp("jupyter")
    expose = "--JupyterNotebookApp.expose_app_in_browser=True"
    with lab.serve(folder, [sys.executable, "-m", "jupyterlab", expose]) as address:
        yield folder, address


@pytest.fixture(scope="module")
def colab(need, tmp_path_factory):
    uv, folder = need(which("uv"), "uv"), tmp_path_factory.mktemp("colab")
    python = folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", python, *COLAB], check=True)
    subprocess.run([uv, "build", "--quiet", "--wheel", ROOT, "--out-dir", folder], check=True)
    with lab.serve(folder, [python, "-m", "notebook"]) as address:
        yield folder, address


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call.
@pytest.mark.parametrize("page", ["chromium", "firefox", "webkit"], indirect=True)
def test_jupyterlab(page, jupyter):
    page.open(jupyter, "lab/tree", f"lab_{page.driver.name}", DRAG_LINE, RUN_IN_LAB)
    check_drag_line(page)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("page", ["firefox", "webkit"], indirect=True)
def test_the_site(page, site_address):
    page.driver.get(site_address)
    page.wait("the picture", lambda: page.all(RINGS) and "ŷ =" in page.text())
    start = line(page)
    page.drag(page.all(RINGS)[-1], 0, -80)
    page.wait("the drag", lambda: line(page)[0] > start[0])
    page.press("Show the least-squares line")
    page.wait("Python's answer", lambda: "least: 1,193,442" in page.text())
    assert line(page)[0] > start[0]


def test_notebook_7(page, jupyter):
    page.open(jupyter, "notebooks", "notebook_7", DRAG_LINE, RUN_IN_LAB)
    check_drag_line(page)


def test_voila(page, jupyter):
    page.open(jupyter, "voila/render", "voila", DRAG_LINE)
    check_drag_line(page)


def test_notebook_6_on_colabs_versions(page, colab):
    page.open(colab, "notebooks", "notebook_6", DRAG_LINE, RUN_IN_NOTEBOOK_6)
    check_drag_line(page)


def test_own_data_on_colabs_versions(page, colab):
    folder, _ = colab
    (folder / "spring.csv").write_text("load,stretch\n1,2.5\n2,4.25\n3,7\n", "utf-8")
    source = """import ipywidgets, leastsq_helpers as lsq
print(ipywidgets.__version__, lsq.read_table("spring.csv")["stretch"].tolist())
lsq.explore.OwnData()"""
    page.open(colab, "notebooks", "own_data", source, RUN_IN_NOTEBOOK_6)
    page.wait("the table", lambda: "7.7.1 [2.5, 4.25, 7.0]" in page.text())
    page.wait("the picture", lambda: any(s.is_displayed() for s in page.all(f"{PICTURE} svg")))
