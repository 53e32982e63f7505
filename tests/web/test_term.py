"""An assignment's round trip: its link, three students, handing in, and grading."""

import csv
import json
import subprocess

from browser import EXAMPLES, desktop, fragment
from selenium.webdriver import Keys

WITHOUT_C = json.loads((EXAMPLES / "c-excluded.attn").read_text())
CHOICES = [{"text": "It is 0", "right": True}, {"text": "It is small"}]
ASSIGNMENT = {
    "format": 1,
    "title": "Week 3",
    "markdown": True,
    "assignment": {"vary": False},
    "steps": [
        {"title": "Share", "text": "Use **e^x^**.", "ask": {"cells": [{"at": "shares", "row": 0, "col": 0}]}},
        {"title": "Output", "ask": {"cells": [{"at": "output", "row": 0, "col": 0}]}},
        {"title": "The share of C", "ask": {"choices": CHOICES}},
    ],
}


def begin(browser, link, student):
    browser.driver.get("about:blank")
    browser.visit(link)
    browser.click("Your name")
    browser.press("a", Keys.CONTROL)
    browser.type(student, Keys.ENTER)
    browser.see(f"Week 3 · {student}")


def answer(browser, field, typed, verdict):
    browser.click("Check")
    browser.see("Type a number first")
    browser.click(field)
    browser.type(typed, Keys.ENTER)
    browser.see(verdict)


def test_three_students_hand_in_and_are_graded(browser, host, tmp_path):
    steps = [{**step, "scene": WITHOUT_C} for step in ASSIGNMENT["steps"]]
    (lesson := tmp_path / "week.lesson").write_text(json.dumps({**ASSIGNMENT, "steps": steps}))
    link = desktop("link", lesson, "--base", host.address).stdout.strip()
    (folder := tmp_path / "handed in").mkdir()

    for student, share, output, verdict in ("One", "0.731", "1.462", "Right"), ("Two", "0.665", "1.33", "Not yet"):
        begin(browser, link, student)
        answer(browser, "Shares[", share, verdict)
        browser.click("Next")
        browser.see("2 of 3")
        answer(browser, "Output[", output, verdict)
        browser.choose("Next", "It is 0")
        browser.see("Right")
        browser.click("Hand in")
        browser.download_as(f"{student}.answers").rename(folder / f"{student}.answers")

    begin(browser, link, "Three")
    answer(browser, "Shares[", "0.73", "Right")
    begin(browser, link, "Three")  # the tab was left
    browser.see("Right")
    browser.choose("Hand in", "Hand in anyway")
    browser.download_as("Three.answers").rename(folder / "Three.answers")

    browser.choose("Lessons", "Grade an assignment")
    browser.hand_over(folder, "Choose the folder")
    browser.see("3 students")
    browser.see("1 kept the old shares")
    browser.picture("grades")
    browser.click("Save the grades")
    in_browser = browser.download_as("grades.csv").read_text()
    desktop("grade", lesson, folder, "--out", tmp_path / "desktop.csv")
    assert in_browser == (tmp_path / "desktop.csv").read_text()
    scores = {row["student"]: row["score"] for row in csv.DictReader(in_browser.lstrip("\ufeff").splitlines())}
    assert scores == {"One": "3", "Two": "1", "Three": "1"}


def test_a_lesson_is_exported_as_slides(browser, host):
    steps = [{**step, "scene": WITHOUT_C} for step in ASSIGNMENT["steps"][:2]]
    browser.visit(host.address + fragment({"format": 1, "title": "Talk", "steps": steps}, "lesson"))
    browser.see("Check")
    browser.choose("Lessons", "Export this lesson as slides")
    pdf = browser.download_as("talk.pdf")
    pages = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout.split("\f")
    assert ["1.462" in page for page in pages[2:4]] == [False, True]
