"""The main path in WebKit, which is Safari's engine: Debian's `webkit2gtk-driver`, under Xvfb."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 90
CLAIM_OR_STOP = ".target[data-next=true], .good:enabled:not([aria-disabled])"
TITLES = ["IceDice", "Snowman Meltdown", "Black ICE", "Ice Pack", "ICECOOL2"]
NOTING_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    localStorage["icetable.pace"] = '"instant"';"""


@pytest.fixture
def webkit(tmp_path):
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and xvfb and browser):
        pytest.skip("no WebKit: install webkit2gtk-driver and xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as page:
                page.set_window_size(1280, 880)
                yield page
        finally:
            screen.terminate()


def wait_for(page, condition):
    waiting = WebDriverWait(page, PATIENCE_SECONDS, 0.05, ignored_exceptions=[WebDriverException])
    return waiting.until(lambda _: condition())


def find(page, selector):
    return wait_for(page, lambda: page.find_element(By.CSS_SELECTOR, selector))


def press(page, name):
    named = f"@aria-label='{name}' or normalize-space()='{name}'"
    path = f"(//button[{named}] | //a[{named}])[last()]"
    wait_for(page, lambda: page.find_element(By.XPATH, path).click() or True)


def test_each_game_opens_and_one_is_played_to_its_review(webkit, shared_server):
    def step():
        """Take a pyramid, and stop. True once the game is over."""
        for control in webkit.find_elements(By.CSS_SELECTOR, CLAIM_OR_STOP)[:1]:
            control.click()
        return webkit.find_elements(By.CSS_SELECTOR, ".end")

    webkit.get(shared_server.address)
    webkit.execute_script(NOTING_ERRORS)
    cover, card = (find(webkit, part).rect["width"] for part in (".card .cover", ".card"))
    assert cover == pytest.approx(card, abs=1)
    for title in TITLES[1:]:
        press(webkit, f"Play {title}")
        press(webkit, "Start")
        if title == "Ice Pack":
            press(webkit, "Ready")
        find(webkit, ".stage button:enabled")
        press(webkit, "Games")
    press(webkit, "Play IceDice")
    wait_for(
        webkit, lambda: webkit.find_element(By.XPATH, "//label[normalize-space()='1']")
    ).click()
    press(webkit, "Start")
    wait_for(webkit, step)
    press(webkit, "Review the game")
    find(webkit, ".review .graph svg")
    assert webkit.execute_script("return errors") == []
