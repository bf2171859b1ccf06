"""Firefox and WebKit, by WebDriver. Their programs must be on the PATH: nothing is downloaded."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.card_table import _PILES, _POINTS, DRAW, _selector
from tests.browser.chromium import PATIENCE_MS

_NOTE_FAULTS = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(`${event.message} at ${event.filename}:${event.lineno}`));
  addEventListener("unhandledrejection", (event) => faults.push(`${event.reason} ${event.reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_LANDED = """
  const place = (style) => String(new DOMMatrix(style.transform));
  const cards = [...document.querySelectorAll("[data-card]")];
  return cards.every((card) => card.matches(".up") && place(card.style) === place(getComputedStyle(card)));
"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(
        f"{names[0]} is not on the PATH; docs/testing.md says what to install.", pytrace=False
    )


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(_program("WebKitWebDriver")))


class Tab:
    """A page, used by mouse and keyboard."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        assert not self.faults()
        self.driver.get(self.url + path)
        self.driver.execute_script(_NOTE_FAULTS)

    def faults(self):
        """What the page has thrown since it loaded."""
        return self.driver.execute_script("return window.faults")

    def until(self, condition, what):
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.03, passing)
        return wait.until(lambda _: condition(), f"waiting for {what}")

    def says(self, text):
        self.until(lambda: text in self.driver.execute_script("return document.body.innerText"), repr(text))

    def table(self, name):
        return self.driver.execute_script("return document.querySelector('[data-game]')?.dataset[arguments[0]]", name)

    def reaches(self, version):
        self.until(lambda: self.table("version") == str(version), f"version {version}")

    def piles(self):
        return self.driver.execute_script(f"return ({_PILES})()")

    def press(self, name, within=""):
        path = f'{within}//*[self::button or self::a][normalize-space()="{name}" or @aria-label="{name}"]'

        def pressed():
            for button in self.driver.find_elements(By.XPATH, path):
                if button.is_displayed() and button.is_enabled() and button.get_attribute("aria-disabled") != "true":
                    button.click()
                    return True
            return False

        self.until(pressed, f"the button {name!r}")

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def play(self, action):
        """Click the stock or drag a card, and wait for the server's answer."""
        version, names = int(self.table("version")), ["stock"] if action == DRAW else [action["card"], action["to"]]
        self.until(lambda: self.driver.execute_script(_LANDED), "the cards to land")
        start, *end = self.driver.execute_script(f"return ({_POINTS})(arguments[0])", [*map(_selector, names)])
        chain = ActionChains(self.driver, duration=0)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for x, y in end:
            mouse.move_to_location((start[0] + x) / 2, (start[1] + y) / 2).move_to_location(x, y)
        mouse.pointer_up()
        chain.perform()
        self.reaches(version + 1)
