"""`befell serve`, used as a person would use it."""

import csv
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import befell

CHROMIUM = shutil.which("chromium")
OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium isn't on PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(demo_store, tmp_path_factory):
    store = shutil.copytree(demo_store, tmp_path_factory.mktemp("served") / "store")
    command = [sys.executable, "-c", "from befell.cli.main import main; main()"]
    command += ["serve", "--store", store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE.split())
        yield browser.new_page()
        browser.close()


@pytest.fixture
def page(tab):
    """A page that must log no error, as it would for anything that its policy blocks."""
    errors = []
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.set_viewport_size({"width": 1200, "height": 800})
    yield tab
    assert errors == []


def test_from_the_overview_to_a_schema_its_sentence_and_a_download(page, address):
    page.goto(address)
    name = page.locator(".cards h3 a").first.inner_text()
    page.locator(".cards h3 a").first.click()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".sequence")).to_be_visible()
    sentence = page.locator("#instances q").first.inner_text()
    page.locator("#instances .quote").first.click()
    expect(page.locator("#here")).to_contain_text(sentence)
    expect(page.locator("#here")).to_be_in_viewport()
    shown = page.locator("li.event .kind").all_inner_texts()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert sorted(row["type"] for row in csv.DictReader(file)) == sorted(shown) != []


def test_filtering_and_auditing_need_only_the_keyboard(page, address):
    page.goto(f"{address}/events")
    for key in "Tab", "Enter", "Tab", "Tab":  # by the skip link, to the second field
        page.keyboard.press(key)
    page.keyboard.type("police\n")
    expect(page).to_have_url(re.compile("participant=police"))
    expect(page.locator("tbody tr").first).to_contain_text(re.compile("police", re.IGNORECASE))
    page.goto(f"{address}/audit")
    for key in "rw":
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.locator(".estimate")).to_contain_text("50%")


def test_nothing_overflows_a_phone(page, address, demo_store, tmp_path):
    page.set_viewport_size({"width": 380, "height": 700})
    report = befell.report(demo_store, tmp_path / "report.html").as_uri()
    for url in f"{address}/incidents", f"{address}/relgrams", report:
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 380, url
