"""The same numbers as on the desktop, and soon enough."""

import json
import re
import statistics
import subprocess
import time

import numpy
from browser import EXAMPLES, desktop, fragment, shares_on_desktop, wait_for

DISTILGPT2 = "distilbert/distilgpt2"
WITHOUT_VALUES = "softmax-3-5-2.attn"
SIXTEEN_TOKENS = "The quick brown fox jumps over the lazy dog and then runs far away from home"

# The command line of a second copy of the site's program.
COMMAND_LINE = """
    const [files, commands] = arguments;
    const version = await (await module("download.js")).fetchVersion(() => {});
    const printed = [];
    const program = await (await module("instance.js")).instantiate(version, { print: (line) => printed.push(line), printErr: (line) => printed.push(line) });
    await (await module("models.js")).mountKept(program.FS);
    for (const [name, text] of Object.entries(files)) program.FS.writeFile(name, text);
    return commands.map((command) => (program.callMain([...command]), printed.splice(0).join("\\n")));"""

# For each press: the time until the part of the canvas in `place` has what it ends up with.
WATCH_REPAINTS = """
    const [x, y, width, height] = arguments[0];
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    let pressed, shown;
    window.delays = [];
    addEventListener("pointerdown", (event) => { pressed = event.timeStamp; delays.push(null); }, true);
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
        draw.call(this, image, ...rest);
        const now = performance.now();
        let sum = 0;
        for (let row = y; row < y + height; ++row)
            for (let at = (row * image.width + x) * 4, end = at + width * 4; at < end; ++at) sum = (sum * 31 + image.data[at]) | 0;
        if (sum !== shown && pressed) delays[delays.length - 1] = now - pressed;
        shown = sum;
    };"""


def with_shares_selected(scene):
    return {**scene, "view": {"page": "attention"}}


def text_of(pdf):
    return subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True).stdout.split()


def test_every_examples_shares(browser, host, tmp_path):
    browser.visit(host.address)
    furthest = 0
    for example in sorted(EXAMPLES.glob("*.attn")):
        (scene := tmp_path / example.name).write_text(json.dumps(with_shares_selected(json.loads(example.read_text()))))
        browser.hand_over(scene, "File", "Open…")
        wait_for(lambda name=example.name: browser.driver.title.startswith(name), example.name)
        furthest = max(furthest, abs(numpy.load(browser.export_selected()) - shares_on_desktop(scene)).max())
    print(f"{browser.name}: the examples' shares are within {furthest:.1e} of the desktop's")
    assert furthest <= 1e-5


def test_paper_and_seeds_give_the_same_digits(browser, host, tmp_path):
    browser.visit(host.address)
    browser.choose("File", "Worksheet", "This scene", "Practice: from X", "Save PDFs")  # Letter, in an en-US browser
    sheet, key = browser.download_as("sheet.pdf"), browser.downloaded("sheet-key.pdf")
    files = ["--out", tmp_path / "a.pdf", "--key", tmp_path / "b.pdf"]
    desktop("worksheet", "--kind", "weights", "--variants", 4, "--page-size", "letter", *files)
    assert text_of(sheet) == text_of(tmp_path / "a.pdf")
    assert text_of(key) == text_of(tmp_path / "b.pdf")

    examples = {example.name: example.read_text() for example in sorted(EXAMPLES.glob("*.attn"))}
    options = [
        [name, "--paper", "--decimals", str(decimals), "--json", "--show", "totals", "--show", "shares"]
        + ([] if name == WITHOUT_VALUES else ["--show", "output"])
        for name in examples
        for decimals in (2, 3, 6)
    ]
    printed = browser.run(COMMAND_LINE, examples, [["compute", *words] for words in options])
    for (name, *words), text in zip(options, printed, strict=True):
        assert text[text.index('{"tokens"') :] == desktop("compute", EXAMPLES / name, *words).stdout.strip(), name


def test_a_mask_click_is_repainted_at_once(browser, host):
    browser.visit(host.address + fragment({"format": 1, "text": "Watch the man code", "view": {"page": "attention"}}))
    browser.click("man, the", "Mask")
    time.sleep(2)
    browser.run(WATCH_REPAINTS, browser.find("man, code", "Shares")["place"])
    for _ in range(15):
        browser.click("man, the", "Mask")
        time.sleep(0.5)
    delays = browser.run("return delays")
    print(
        f"{browser.name}: a mask click is repainted after {statistics.median(delays):.0f} ms, at worst {max(delays):.0f}"
    )
    assert statistics.median(delays) <= 50


def test_distilgpt2_from_the_site(browser, host, hub):
    scene = {"format": 1, "model": DISTILGPT2, "text": SIXTEEN_TOKENS}
    link = fragment({**scene, "view": {"page": "attention", "layer": 5, "head": 7}})
    browser.visit(host.address + link)
    browser.see("MB) is not on this computer yet. Download it from this site?")
    assert host.fetched(".safetensors") == []
    browser.click("Yes")
    browser.see("Next token", seconds=120)
    shares = numpy.load(browser.export_selected())
    assert shares.shape == (16, 16)
    gap = abs(shares - shares_on_desktop(link, name="layer.5.head.7.shares")).max()

    started = time.monotonic()
    browser.reload()
    browser.see("Next token", seconds=120)
    again = time.monotonic() - started
    assert len(host.fetched(".safetensors")) == 1
    assert hub.requests == []

    command = ["compute", fragment(scene), "--show", "layer.5.head.7.shares", "--repeat", "100"]
    here, there = (
        float(re.search(r"([\d.]+) ms a run", text)[1])
        for text in (browser.run(COMMAND_LINE, {}, [command])[0], desktop(*command).stderr)
    )
    print(
        f"{browser.name}: distilgpt2's shares are within {gap:.1e}; a reload takes {again:.1f} s; a pass takes {here:.1f} ms against {there:.1f}: {here / there:.2f} times"
    )
    assert gap <= 1e-5
    assert here <= 3 * there


def test_every_page_is_drawn(browser, host):
    trained = json.loads((EXAMPLES / "two-heads-trained.attn").read_text())
    names = "sentence overview tokens embedding qkv attention output heads block train side-by-side spread"
    names += " cache rotation blocks"
    scenes = {name: {**trained, "view": {"page": name}} for name in names.split()}
    scenes["given"] = json.loads((EXAMPLES / "three-positions.attn").read_text())
    scenes["matrix"] = {**trained, "view": {"page": "matrix", "selection": {"at": "scores", "row": 0, "col": 0}}}
    scenes["slide"] = {**trained, "view": {"page": "slide", "slide": "shares"}}
    for name in ("overview", "prediction"):
        scenes[f"gpt2-{name}"] = {"format": 1, "model": DISTILGPT2, "text": SIXTEEN_TOKENS, "view": {"page": name}}
    seen = set()
    for name, scene in scenes.items():
        browser.driver.get("about:blank")
        browser.visit(host.address + fragment(scene))
        if name == "gpt2-overview":
            browser.click("Yes")
        wait_for(lambda: "#" not in browser.driver.current_url, name, 120)  # the link has opened
        if scene.get("model") == DISTILGPT2:
            browser.see("Next token", seconds=120)
        time.sleep(1)
        seen.add(browser.picture(f"page-{name}").read_bytes())
    assert len(seen) == len(scenes)
