"""A real browser on the site, driven by the words on its screen."""

import base64
import json
import os
import shutil
import subprocess
import time
import zlib

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService
from servers import ROOT

PICTURES = ROOT / "build/web-pictures"
EXAMPLES = ROOT / "resources/examples"
SCHOOL = "school.test"  # a name for this computer that browsers don't trust as they do localhost
# Through eval, since Firefox's driver would import a second copy of the module.
MODULE = """const module = (name) => window.eval("(address) => import(address)")(
    document.querySelector("link[rel=icon]").href.replace("icon.svg", name));"""

FILES_AS_FOLDER = """Object.assign(arguments[0], { webkitdirectory: false, multiple: true });
    window.eval(`Object.defineProperty(File.prototype, "webkitRelativePath",
        { get() { return "${arguments[1]}/" + this.name; } })`);"""


def desktop(*arguments):
    """What the desktop's program prints."""
    command = [ROOT / "build/bin/attention-lab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def shares_on_desktop(*scene, name="shares"):
    return json.loads(desktop("compute", *scene, "--show", name, "--json").stdout)["matrices"][name]


def fragment(content, kind="scene"):
    """A link's end, made without the program."""
    return f"#{kind}=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(content).encode())).decode().rstrip("=")


def wait_for(condition, what, seconds=15):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what() if callable(what) else what}"
        time.sleep(0.05)
    return found


def start_chromium(downloads, density, dark):
    options = webdriver.ChromeOptions()
    options.add_argument(f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost")
    options.add_argument(f"--force-device-scale-factor={density}")
    options.add_argument("--disable-gpu")
    if dark:
        options.add_argument("--force-dark-mode")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it refuses to start as root otherwise
    allowed = {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", allowed)
    return webdriver.Chrome(options=options, service=ChromiumService(shutil.which("chromedriver")))


def start_firefox(downloads, density, dark):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    for name, value in {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "focusmanager.testmode": False,  # or dead keys compose nothing
        "pdfjs.disabled": True,
        "layout.css.devPixelsPerPx": str(density),
        "ui.systemUsesDarkTheme": int(dark),
        "network.dns.forceResolve": "127.0.0.1",
        "network.proxy.type": 0,
    }.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options=options, service=FirefoxService(shutil.which("geckodriver"), log_path=os.devnull))


class Browser:
    def __init__(self, name, downloads, density=1, dark=False):
        self.name = name
        self.downloads = downloads
        self.driver = (start_chromium if name == "chromium" else start_firefox)(downloads, density, dark)
        self.driver.set_script_timeout(120)
        self.driver.set_window_position(0, 0)
        self.resize(1280, 720)

    def run(self, script, *arguments):
        """Runs the body of an async function, in which `module(name)` imports one of the site's."""
        return self.driver.execute_script(f"{MODULE} return (async () => {{ {script} }})();", *arguments)

    def resize(self, width, height):
        def fits():
            inner = self.run("return [innerWidth, innerHeight]")
            outer = self.driver.get_window_size()
            self.driver.set_window_size(outer["width"] + width - inner[0], outer["height"] + height - inner[1])
            return inner == [width, height]

        wait_for(fits, "the size")

    def notice(self):
        """What covers the program, or None once it runs."""
        try:
            hidden, text = self.run("const n = document.getElementById('notice'); return [n.hidden, n.innerText]")
        except (WebDriverException, TypeError):  # between two pages
            return "no page"
        return None if hidden else text

    def visit(self, address):
        self.driver.get(address)
        self.wait_until_running()

    def reload(self):
        self.driver.refresh()
        self.wait_until_running()

    def wait_until_running(self):
        wait_for(lambda: self.notice() is None, self.notice)

    def screen(self):
        return self.run("return (await module('tab.js')).describe()")

    def texts(self):
        return " | ".join(text for item in self.screen() if (text := f"{item['name']} {item['value']}".strip()))

    def see(self, text, seconds=15):
        wait_for(lambda: text in self.texts(), lambda: f"“{text}” among:\n{self.texts()}", seconds)

    def find(self, name, within=""):
        """The last item of that name (a field comes after its label), or else the first whose name begins so."""

        def matching():
            items = [
                item
                for item in self.screen()
                if item["name"].startswith(name) and item["within"].startswith(within) and item["place"][2] > 0
            ]
            return next((item for item in reversed(items) if item["name"] == name), items and items[0])

        return wait_for(matching, lambda: f"“{name}” among:\n{self.texts()}")

    def middle_of(self, name, within=""):
        x, y, width, height = self.find(name, within)["place"]
        return x + width // 2, y + height // 2

    def pointing_at(self, name, within=""):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self.middle_of(name, within))
        return actions

    def click(self, name, within=""):
        wait_for(lambda: self.find(name, within)["enabled"], f"“{name}” to be enabled")
        self.pointing_at(name, within).click().perform()

    def choose(self, *names):
        for name in names:
            self.click(name)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def press(self, key, *modifiers):
        actions = ActionChains(self.driver)
        for modifier in modifiers:
            actions.key_down(modifier)
        actions.send_keys(key)
        for modifier in modifiers:
            actions.key_up(modifier)
        actions.perform()

    def downloaded(self, name):
        """Moves the file out of the way of the next one."""
        file = self.downloads / name
        wait_for(lambda: file.exists() and file.stat().st_size and not list(self.downloads.glob("*.part")), name)
        return file.rename(self.downloads.parent / name)

    def download_as(self, name):
        self.see("your downloads")
        self.press("a", Keys.CONTROL)
        self.type(name, Keys.ENTER)
        return self.downloaded(name)

    def save(self, name="work.attn"):
        self.choose("File", "Save as")
        return self.download_as(name)

    def export_selected(self):
        """The selected matrix, or else the shares, as a NumPy file."""
        self.choose("File", "Export the selected matrix")
        self.see("Format")
        if "PNG" in self.texts():  # the last choice is remembered
            self.choose("PNG", "NumPy array")
        self.click("Save")
        return self.download_as("matrix.npy")

    def hand_over(self, path, *menu):
        """Answers the file dialog that the menu's entry opens."""
        self.run("HTMLInputElement.prototype.click = () => {}")  # no driver can work the system's own dialog
        self.choose(*menu)
        field = wait_for(lambda: self.driver.find_elements("css selector", "input[type=file]"), "a file dialog")[0]
        if path.is_dir() and self.name == "firefox":  # its driver can hand over only files
            self.run(FILES_AS_FOLDER, field, path.name)
            path = "\n".join(map(str, path.iterdir()))
        field.send_keys(str(path))

    def picture(self, name):
        PICTURES.mkdir(exist_ok=True)
        time.sleep(0.4)  # for what glides
        self.driver.save_screenshot(str(path := PICTURES / f"{self.name}-{name}.png"))
        return path
