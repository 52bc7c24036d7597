"""What tests do on any page."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe


def download(page, control):
    with page.expect_download(timeout=60_000) as started:
        control.click()
    return Path(started.value.path()).read_bytes()


def assert_fits_and_passes_axe(page, width):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    found = Axe().run(page)
    assert not found.violations_count, (page.url, found.generate_report())
