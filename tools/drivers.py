"""Chromium, Firefox and WebKit under Selenium.

Each is given the path of its driver. Without one, Selenium would go online to look for it.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.lab import QUIET


def chromium(browser: str, driver: str) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for argument in ["--headless", "--no-sandbox", "--disable-dev-shm-usage", *QUIET]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox(browser: str, driver: str) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def webkit(xvfb: str, driver: str) -> Iterator[WebDriver]:
    """The driver starts its own MiniBrowser, which has no headless mode."""
    with _screen(xvfb) as display:
        service = webdriver.WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as opened:
            yield opened


@contextmanager
def _screen(xvfb: str) -> Iterator[str]:
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
