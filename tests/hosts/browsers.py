"""Three browsers behind one interface: Selenium's, since Playwright drives no stock WebKit."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from functools import partial

from jupyter_lab import chromium, free_port
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

from .marionette import Marionette

_PATIENCE = 120
# The visible elements that match, in the page's order and through every shadow root.
_FIND = """
const [selector, text] = arguments;
const under = (root) => [...root.querySelectorAll("*")].flatMap(
    (one) => one.shadowRoot ? [one, ...under(one.shadowRoot)] : [one]);
return under(document).filter(
    (one) => one.matches(selector) && one.textContent.includes(text) && one.checkVisibility());
"""
_CENTRE = """
arguments[0].scrollIntoView({ block: "center", behavior: "instant" });
return arguments[0].getBoundingClientRect().y;
"""


def _until(check, what, *passing):
    return WebDriverWait(None, _PATIENCE, 0.1, passing).until(
        lambda _: check(), f"Never seen: {what}"
    )


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.run = driver.execute_script

    def until(self, check, what):
        passing = exceptions.StaleElementReferenceException, exceptions.JavascriptException
        try:
            return _until(check, what, *passing)
        except exceptions.TimeoutException as error:
            error.add_note(self.run("return document.body.innerText"))
            for card in self.all(".card[data-state]"):
                text = "return `${arguments[0].dataset.state}: ${arguments[0].innerText}`"
                error.add_note(self.run(text, card))
            raise

    def holds(self, expression):
        return self.until(lambda: self.run(f"return {expression}"), expression)

    def all(self, selector, text=""):
        return self.run(_FIND, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text), f"{selector} {text}")[0]

    def click(self, selector, text="", right=0):
        """With the pointer, once the element has come to rest in the middle of the window."""
        places = []

        def resting():
            element = self.find(selector, text)
            places.append(self.run(_CENTRE, element))
            return places[-3:] == [places[-1]] * 3 and element

        element = self.until(resting, f"{selector} {text} at rest")
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.move_to_element_with_offset(element, right, 0).click().perform()

    def type(self, keys, holding=None):
        """Into whatever has the focus."""
        actions = webdriver.ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(keys).key_up(holding).perform()
        else:
            actions.send_keys(keys).perform()

    def saved(self, pattern):
        """The text of a file that was downloaded."""
        files = partial(self.downloads.glob, pattern)
        return self.until(lambda: "".join(path.read_text("utf-8") for path in files()), pattern)


def _program(name):
    # Given no path, Selenium would look for the program on the internet.
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. .ci/hosts installs it."
    return path


@contextmanager
def _running(name, *arguments, **options):
    with subprocess.Popen([_program(name), *arguments], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium()
    for flag in ("--headless", "--disable-dev-shm-usage", "--disable-component-update"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    with webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver"))) as driver:
        yield driver


@contextmanager
def _firefox(downloads):
    port, profile = free_port(), downloads.with_name("profile")
    preferences = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    connect = partial(socket.create_connection, ("127.0.0.1", port), 2 * _PATIENCE)
    with (
        _running("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile),
        _until(connect, "Firefox", ConnectionRefusedError) as connection,
        webdriver.Remote(Marionette(connection), options=webdriver.FirefoxOptions()) as driver,
    ):
        yield driver


@contextmanager
def _webkit(downloads):
    """WebKitGTK's MiniBrowser, which has no headless mode, and saves files in the home folder."""
    command = "Xvfb", "-displayfd", "1", "-screen", "0", "1300x1100x24"
    with _running(*command, stdout=subprocess.PIPE, text=True) as screen:
        settings = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(downloads),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


_BROWSERS = {"Chromium": _chromium, "Firefox": _firefox, "WebKit": _webkit}


@contextmanager
def browser(name, folder):
    (downloads := folder / "downloads").mkdir()
    with _BROWSERS[name](downloads) as driver:
        driver.set_window_size(1250, 1000)
        yield Page(driver, downloads)
