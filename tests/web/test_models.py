"""Models from the hub's stand-in and from the user's files."""

import shutil

import numpy
from browser import fragment, shares_on_desktop, wait_for
from selenium.webdriver import Keys
from servers import tiny_model

TEXT = "the cat sat"


def link_to(model):
    return fragment({"format": 1, "model": model, "text": TEXT, "view": {"page": "attention"}})


def assert_runs(browser, folder):
    expected = shares_on_desktop("--model", folder, "--text", TEXT)
    wait_for(lambda: sum(item["within"] == "Shares" for item in browser.screen()) == numpy.size(expected), "shares")
    numpy.testing.assert_allclose(numpy.load(browser.export_selected()), expected, atol=1e-5)


def test_a_model_comes_through_a_redirect_after_a_yes_and_is_kept(browser, host, hub):
    folder = hub.folders["tiny/llama-sharded"]
    browser.visit(host.address + link_to("tiny/llama-sharded"))
    browser.see("Download it from Hugging Face?")
    assert hub.requests == []
    browser.reload()  # the link hasn't opened yet, and so is still there
    browser.click("Yes")
    assert_runs(browser, folder)
    assert len(hub.storage.fetched("")) == len(list(folder.glob("model-*.safetensors")))

    hub.requests.clear()
    browser.driver.get("about:blank")
    browser.visit(host.address + link_to("tiny/llama-sharded"))
    assert_runs(browser, folder)
    assert hub.requests == []


def test_the_size_is_named_and_too_large_a_model_is_refused(browser, host, hub):
    browser.visit(host.address + link_to("tiny/gpt2"))
    hub.storage.claimed_size = 3_000_000_000
    browser.click("Yes")
    browser.see("its weights need 3000 MB of memory")
    browser.click("OK")

    hub.storage.claimed_size = 300_000_000
    browser.reload()
    browser.click("Yes")
    browser.see("tiny/gpt2 is 300 MB. Go on?")
    assert hub.storage.fetched("") == []
    browser.click("Yes")  # and the file ends early
    browser.see("the connection was lost")
    browser.click("OK")

    browser.run("location.hash = arguments[0]", link_to("tiny/none"))
    browser.click("Yes")
    browser.see("has no such public model")


def test_a_folder_is_opened_and_kept(browser, host, tmp_path):
    folder, same = tiny_model("bert", tmp_path / "mon modèle"), tiny_model("bert", tmp_path / "same")
    browser.visit(host.address + fragment({"format": 1, "text": TEXT, "view": {"page": "attention"}}))
    browser.hand_over(folder, "Model", "A model’s folder")
    browser.see("[CLS]")
    assert_runs(browser, same)

    shutil.rmtree(folder)
    browser.driver.get("about:blank")
    browser.visit(host.address + fragment({"format": 1, "text": TEXT, "view": {"page": "attention"}}))
    browser.choose("Discard", "Model", "mon modèle")
    browser.see("[CLS]")
    browser.type(Keys.ESCAPE)
    assert_runs(browser, same)
