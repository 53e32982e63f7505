"""What a student does, and that none of it is lost."""

import base64
import json
import re
import subprocess
import time

import numpy
from browser import EXAMPLES, desktop, fragment, shares_on_desktop, wait_for
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

THREE = {**json.loads((EXAMPLES / "three-positions.attn").read_text()), "view": {"page": "attention", "decimals": 3}}
WITHOUT_C = [[0.731059, 0.268941, 0]]  # e² and e¹ over their sum
LESSON = {
    "format": 1,
    "title": "Homework",
    "steps": [
        {"title": "Look first", "text": "Three scores.", "scene": THREE},
        {
            "title": "One share",
            "text": "Work it out.",
            "scene": THREE,
            "ask": {"prompt": "The share of A?", "cells": [{"at": "shares", "row": 0, "col": 0}]},
        },
        {"title": "The end", "text": "Well done.", "scene": THREE},
    ],
}


def exclude(browser, column):
    browser.click(f"query, {column}", "Mask")


def clipboard(kind="UTF8_STRING"):
    return subprocess.run(
        ["xclip", "-selection", "clipboard", "-o", "-t", kind], capture_output=True, check=False
    ).stdout


def put_on_clipboard(text):
    subprocess.run(
        ["xclip", "-selection", "clipboard"],
        input=text.encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )


def drop(browser, file, place):
    script = """const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
        const [clientX, clientY] = arguments[2];
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: transfer, clientX, clientY, bubbles: true }));"""
    browser.run(script, file.name, base64.b64encode(file.read_bytes()).decode(), place)


def test_a_teachers_link_is_changed_saved_and_shared_on(browser, host, tmp_path):
    (scene := tmp_path / "sent.attn").write_text(json.dumps(THREE))
    browser.visit(desktop("link", scene, "--base", host.address).stdout.strip())
    browser.see("query, A: 0.665")
    exclude(browser, "C")
    browser.see("query, A: 0.731")
    numpy.testing.assert_allclose(numpy.load(browser.export_selected()), [[1, 1, 0]])
    numpy.testing.assert_allclose(shares_on_desktop(browser.save("mon élève.attn")), WITHOUT_C, atol=1e-6)
    assert browser.driver.title == "mon élève.attn — Attention Lab"

    browser.click("Share")
    link = wait_for(lambda: clipboard().decode().startswith(host.address + "#scene=") and clipboard(), clipboard)
    numpy.testing.assert_allclose(shares_on_desktop(link.decode()), WITHOUT_C, atol=1e-6)
    browser.press("z", Keys.CONTROL)
    browser.see("query, A: 0.665")
    browser.press("s", Keys.CONTROL)
    assert shares_on_desktop(browser.downloaded("mon élève.attn"))[0][2] > 0.09


def test_a_link_asks_before_it_replaces_work_and_a_cut_one_says_so(browser, host):
    browser.visit(host.address + fragment(THREE))
    exclude(browser, "C")
    other = fragment({"format": 1, "text": "the dog runs"})
    browser.run("location.hash = arguments[0]", other)
    browser.see("changes that aren’t saved")
    browser.click("Cancel")
    browser.see("query, A: 0.731")
    browser.run("location.hash = arguments[0]", other[:-9])
    browser.see("cut short")


def test_two_tabs_keep_their_own_work_through_a_reload(browser, host):
    first = browser.driver.current_window_handle
    browser.visit(host.address + fragment(THREE))
    exclude(browser, "C")
    browser.reload()  # at once, before any copy is due
    browser.see("query, A: 0.731")

    browser.driver.switch_to.new_window("tab")
    browser.visit(host.address)
    browser.see("Watch the man code")
    assert "Bring it back" not in browser.texts()
    browser.run("location.hash = arguments[0]", fragment(THREE))
    exclude(browser, "B")
    browser.save("same.attn")
    browser.reload()
    browser.see("query, A: 0.881")
    assert browser.driver.title.startswith("same.attn —")

    browser.driver.switch_to.window(first)
    browser.reload()
    browser.see("query, A: 0.731")
    assert browser.driver.title.startswith("Untitled*")


def test_a_sleeping_tab_keeps_its_place(browser, host):
    first = browser.driver.current_window_handle
    browser.visit(host.address + fragment(THREE))
    browser.see("query, A: 0.665")
    browser.driver.get(host.origin + "/elsewhere")
    browser.driver.switch_to.new_window("tab")
    browser.visit(host.address)
    browser.driver.switch_to.window(first)
    browser.visit(host.address)
    browser.see("query, A: 0.665")


def test_a_closed_tabs_work_is_offered_until_it_is_discarded(browser, host):
    home = browser.driver.current_window_handle

    def visit_in_a_new_tab(address):
        if browser.driver.current_window_handle != home:
            time.sleep(1)
            browser.driver.close()
            browser.driver.switch_to.window(home)
        browser.driver.switch_to.new_window("tab")
        browser.visit(address)

    visit_in_a_new_tab(host.address + fragment(THREE))
    exclude(browser, "C")
    visit_in_a_new_tab(host.address + fragment({"format": 1, "text": "the dog runs"}))
    browser.see("the dog runs")  # another link isn't held up by it
    for address in (host.address + fragment(THREE), host.address):
        visit_in_a_new_tab(address)
        browser.click("Bring it back")
        browser.see("query, A: 0.731")
    visit_in_a_new_tab(host.address)
    browser.click("Discard")
    visit_in_a_new_tab(host.address)
    browser.see("Watch the man code")
    assert "Bring it back" not in browser.texts()


def test_a_lesson_is_answered_and_goes_on_after_a_reload(browser, host):
    browser.visit(host.address + fragment(LESSON, "lesson"))
    browser.click("Next")
    browser.see("The share of A?")
    browser.reload()
    browser.see("The share of A?")
    browser.click("Shares[query, A]")
    browser.type("0.665", Keys.ENTER)
    browser.see("Right")
    browser.click("Next")
    browser.see("Well done.")
    browser.driver.get("about:blank")
    browser.visit(host.address + fragment(LESSON, "lesson"))
    browser.see("Well done.")

    browser.choose("Lessons", "Lesson 1")
    browser.click("Next")
    browser.reload()
    browser.click("Lessons")
    assert re.search(r"1 of \d+", browser.find("Lesson 1")["name"])


def test_files_are_opened_and_dropped(browser, host, tmp_path):
    browser.visit(host.address)
    browser.hand_over(EXAMPLES / "c-excluded.attn", "File", "Open…")
    browser.see("query, A: 0.731")
    (scene := tmp_path / "trois scènes.attn").write_text(json.dumps(THREE))
    drop(browser, scene, [640, 400])
    browser.see("query, A: 0.665")
    (table := tmp_path / "scores.csv").write_text("0,0,0\n")
    drop(browser, table, browser.middle_of("query, A", "Scores"))
    browser.see("query, A: 0.333")
    (stray := tmp_path / "notes.attn").write_text("no scene")
    drop(browser, stray, [640, 400])
    browser.see("The scene was not opened.\n\nnotes.attn")


def test_cells_and_text_are_copied_and_pasted(browser, host):
    browser.visit(host.address + fragment(THREE))
    browser.click("query, A", "Scores")
    browser.press("c", Keys.CONTROL)
    wait_for(lambda: b"2\t1\t0" in clipboard(), clipboard)
    assert clipboard("image/png").startswith(b"\x89PNG")
    put_on_clipboard("tensor([[1., 1., 1.]])")
    browser.press("v", Keys.CONTROL)
    browser.see("query, A: 0.333")

    browser.choose("File", "New", "Discard", "Text")
    put_on_clipboard("le garçon code")
    browser.press("a", Keys.CONTROL)
    browser.press("v", Keys.CONTROL)
    wait_for(lambda: browser.find("Text")["value"] == "le garçon code", lambda: browser.find("Text"))


def test_a_table_is_pasted_into_a_dialog_and_selected_text_is_dragged(browser, host):
    browser.visit(host.address)
    browser.choose("Model", "Given numbers")
    put_on_clipboard("7 8 9")
    browser.click("0", "Scores")
    browser.press("v", Keys.CONTROL)
    browser.see("7 | 8 | 9")
    browser.click("Cancel")

    browser.choose("File", "Open a link")
    browser.type("some words " * 5)
    browser.press("a", Keys.CONTROL)
    x, y, _, _ = browser.find("Paste the link")["place"]
    drag = ActionChains(browser.driver, duration=50)
    drag.w3c_actions.pointer_action.move_to_location(x + 30, y + 40).pointer_down().move_by(60, 0).pointer_up()
    drag.perform()
    browser.click("Cancel")
    browser.see("Watch the man code")


def test_accents_are_typed_with_real_keys(browser, host):
    browser.visit(host.address)
    browser.click("Text")
    browser.press("a", Keys.CONTROL)
    subprocess.run(["setxkbmap", "de"], check=True)
    try:
        keys = "c a f dead_acute e space udiaeresis b e r space dead_circumflex i l e at"
        subprocess.run(["xdotool", "key", "--delay", "120", *keys.split()], check=True)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    wait_for(lambda: browser.find("Text")["value"] == "café über île@", lambda: browser.find("Text"), 5)


def test_a_finger_taps_holds_and_drags(browser, host):
    def touch(*places, seconds=0):
        finger = ActionBuilder(browser.driver, mouse=PointerInput("touch", "finger"), duration=50)
        finger.pointer_action.move_to_location(*places[0]).pointer_down().pause(seconds)
        for place in places[1:]:
            finger.pointer_action.move_to_location(*place)
        finger.pointer_action.pointer_up()
        finger.perform()

    browser.visit(host.address + fragment(THREE))
    cells = [browser.middle_of(f"query, {column}", "Mask") for column in "ABC"]
    touch(cells[2])
    browser.see("query, A: 0.731")
    assert browser.run("return document.activeElement.inputMode") == "none"  # no keyboard comes up
    touch(cells[0], cells[1])
    browser.see("Nothing is allowed")
    touch(browser.middle_of("query, A", "Scores"), seconds=0.9)
    touch(browser.middle_of("Allow row"))
    browser.see("query, A: 0.665")


def test_training_and_presenting(browser, host):
    browser.visit(
        host.address
        + fragment(
            {"format": 1, "text": "Watch the man code", "settings": {"weights": "random"}, "view": {"page": "train"}}
        )
    )
    before = numpy.load(browser.export_selected())
    ActionChains(browser.driver).send_keys(Keys.ESCAPE).perform()
    browser.click("Play")
    wait_for(lambda: browser.driver.title.startswith("Untitled*"), "trained weights")
    browser.picture("trained")
    assert not numpy.allclose(shares_on_desktop(browser.save()), before, atol=0.01)

    browser.click("Present")
    wait_for(lambda: browser.run("return !!document.fullscreenElement"), "the full screen")
    browser.picture("present")
    browser.run("await document.exitFullscreen()")  # as the browser does at Esc
    browser.see("File")
