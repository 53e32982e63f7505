"""Getting in: the first visit, later ones, and places where the program can't run."""

import gzip
import json
import subprocess
import tarfile
import time

import pytest
from browser import EXAMPLES, SCHOOL, fragment, wait_for
from PIL import Image
from servers import ROOT, SITE

WATCH_CANVAS = """
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
        draw.apply(this, args);
        window.firstPicture ??= Date.now();
    };"""


def kept_versions(browser):
    return [name.rstrip("/").rpartition("/")[2] for name in browser.run("return caches.keys()")]


def wait_until_kept(browser, host):
    wait_for(
        lambda: browser.run("return !!(await caches.match(location.href))")
        and kept_versions(browser) == [host.version],
        "the kept version",
    )


def test_the_first_visit_is_small_and_quick(browser, host, hub):
    plain = host.answer

    def watched(path):
        status, headers, body = plain(path)
        return (
            status,
            headers,
            body.replace(b"<body>", f"<body><script>{WATCH_CANVAS}</script>".encode()) if path == host.FOLDER else body,
        )

    host.answer = watched
    time.sleep(3)  # the browser's own start isn't the site's
    asked = time.time()
    browser.visit(host.address)
    seconds = wait_for(lambda: browser.run("return window.firstPicture"), "a picture") / 1000 - asked
    wait_until_kept(browser, host)
    files = [SITE / (path.removeprefix(host.FOLDER) or "index.html") for _, path in host.requests]
    megabytes = sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file()) / 1e6
    print(f"{browser.name}: the first visit takes {megabytes:.2f} MB, and {seconds:.2f} s to the first picture")
    assert megabytes <= 7
    assert seconds <= 3
    browser.see("Watch the man code")
    fetched = browser.run("return performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [address for address in fetched if not address.startswith((host.address, "blob:"))] == []
    assert hub.requests == []


def test_it_runs_offline_and_a_new_version_replaces_the_kept_one(browser, host):
    browser.visit(host.address)
    wait_until_kept(browser, host)
    host.version = "version-later"
    browser.reload()
    wait_until_kept(browser, host)

    host.reachable = False
    browser.driver.get("about:blank")
    browser.visit(host.address + fragment(json.loads((EXAMPLES / "three-positions.attn").read_text())))
    browser.see("0.665241")
    assert "version-later" in browser.run("return document.querySelector('link[rel=icon]').href")


@pytest.mark.parametrize("lost", ["gate.js", "tab.js", "program.bin"])
def test_the_kept_version_serves_when_a_new_one_doesnt_arrive(browser, host, lost):
    browser.visit(host.address)
    wait_until_kept(browser, host)
    plain = host.answer
    host.version = "version-later"
    host.answer = lambda path: (503, {}, b"") if path.endswith(lost) else plain(path)
    browser.driver.get("about:blank")
    browser.driver.get(host.address + fragment({"format": 1, "text": "the dog runs"}))
    wait_for(lambda: browser.driver.find_elements("link text", "Try again"), browser.notice)[0].click()
    browser.wait_until_running()
    browser.see("the dog runs")
    assert browser.driver.current_url == host.address


def test_a_progress_bar_shows_while_it_loads(browser, host):
    plain = host.answer
    host.answer = lambda path: (time.sleep(2 * path.endswith(".bin")), plain(path))[1]
    browser.driver.get(host.address)
    wait_for(lambda: host.fetched(".bin"), "the request for the program")
    assert browser.driver.find_element("id", "progress").is_displayed()
    browser.picture("loading")


def test_a_missing_file_is_named(browser, host):
    plain = host.answer
    host.answer = lambda path: (404, {}, b"") if path.endswith(".bin") else plain(path)
    browser.driver.get(host.address)
    wait_for(lambda: "404 for program.bin" in browser.notice(), browser.notice)


def test_a_frame_offers_a_tab_with_the_same_link(browser, host):
    link = host.address + fragment({"format": 1, "text": "the dog runs"})
    host.pages["/course"] = f'<iframe src="{link}" width="900" height="600"></iframe>'
    browser.driver.get(host.origin + "/course")
    browser.driver.switch_to.frame(0)
    wait_for(lambda: "inside another page’s frame" in browser.notice(), browser.notice)
    browser.driver.find_element("link text", "Open Attention Lab in its own tab").click()
    wait_for(lambda: len(browser.driver.window_handles) == 2, "a new tab")
    browser.driver.switch_to.window(browser.driver.window_handles[1])
    browser.wait_until_running()
    browser.see("the dog runs")


def test_plain_http_and_an_old_browser_are_told_why(browser, host):
    browser.driver.get(host.address.replace("localhost", SCHOOL))
    wait_for(lambda: "only over https" in browser.notice(), browser.notice)
    assert browser.driver.find_element("id", "offer").get_attribute("href").startswith(f"https://{SCHOOL}")

    page = host.answer(host.FOLDER)[2].decode()
    host.pages[host.FOLDER] = page.replace("<body>", "<body><script>WebAssembly.validate = () => false</script>")
    browser.driver.get(host.address)
    wait_for(lambda: "too old" in browser.notice(), browser.notice)


@pytest.mark.browser(density=2, dark=True)
def test_it_follows_the_screen(browser, host):
    browser.visit(host.address)
    canvas = "return [...document.querySelector('#qt-shadow-container').shadowRoot.querySelectorAll('canvas')].map((c) => [c.width, c.height])"
    assert browser.run(canvas) == [[2560, 1440]]
    assert Image.open(browser.picture("dense-and-dark")).convert("L").resize((1, 1)).getpixel((0, 0)) < 80
    browser.resize(1024, 600)
    wait_for(lambda: browser.run(canvas) == [[2048, 1200]], lambda: browser.run(canvas))

    browser.choose("View", "Dark")
    browser.reload()
    assert Image.open(browser.picture("small-and-light")).convert("L").resize((1, 1)).getpixel((0, 0)) > 200


def test_a_letter_at_the_edge_of_its_label_is_drawn(browser, host):
    browser.visit(host.address)
    x, y, _, height = next(item["place"] for item in browser.screen() if item["name"] == "Try")
    picture = Image.open(browser.picture("letters")).convert("L")
    density = picture.width / browser.run("return innerWidth")
    darkest, lightest = picture.crop([round(side * density) for side in (x, y, x + 5, y + height)]).getextrema()
    assert lightest - darkest > 100


def test_the_site_carries_its_licences_and_source():
    licences = (SITE / "licences.txt").read_text()
    for words in ("GNU GENERAL PUBLIC LICENSE", "Permission is hereby granted", "SIL OPEN FONT LICENSE", "Emscripten"):
        assert words in licences
    with tarfile.open(SITE / "source.tar.gz") as source:
        packed = {name.removeprefix("attention-lab/") for name in source.getnames()}
    tracked = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True, check=True).stdout.split(
        "\n"
    )
    assert {name.split("/")[0] for name in packed} == {name.split("/")[0] for name in tracked if name}
