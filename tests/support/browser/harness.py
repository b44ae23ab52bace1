"""A real server and a real Chromium, for the browser tests."""

import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import httpx
from playwright.sync_api import Error as PlaywrightError

BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    # Under these names a page is no secure context, as on a real network, yet stays on loopback.
    *("--host-resolver-rules=MAP wifi.test 127.0.0.2, MAP ice.test 127.0.0.1", "--no-proxy-server"),
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def launch_browser(playwright):
    """From the setting, else from PATH, else Playwright's download. None if there is none."""
    found = (shutil.which(name) for name in [*BROWSER_NAMES, MAC_CHROME])
    if path := os.environ.get("ICETABLE_CHROMIUM") or next(filter(None, found), None):
        return playwright.chromium.launch(executable_path=path, args=FLAGS)
    try:
        if not Path(playwright.chromium.executable_path).exists():
            install = [sys.executable, "-m", "playwright", "install", "chromium"]
            subprocess.run(install, capture_output=True, timeout=300, check=True)
        return playwright.chromium.launch(args=FLAGS)
    except (subprocess.SubprocessError, PlaywrightError):
        return None


class Server:
    """`icetable serve` on loopback, in a process of its own."""

    def __init__(self, data, port=0, env=None, flags=(), program="icetable"):
        command = ["serve", "--no-browser", "--port", str(port), "--data", str(data), *flags]
        self.data = data
        self.process = subprocess.Popen(
            [sys.executable, "-m", program, *command],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert address, self.process.communicate()[1]
        self.address, self.port = address[0], int(address[1])
        self.said = ""
        while "#owner" not in self.said:
            self.said += next(self.process.stdout)
        self.owners_link = self.said.split()[-1]

    @cached_property
    def cookie_name(self):
        answer = httpx.post(f"{self.address}api/me", trust_env=False, timeout=120)
        return answer.headers["set-cookie"].partition("=")[0]

    def stop(self, how=signal.SIGINT):
        """End it, and return what it wrote to its standard error."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=60)[1]
