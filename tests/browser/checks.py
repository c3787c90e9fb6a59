"""What every screen of the page must satisfy."""

from axe_playwright_python.sync_playwright import Axe

_SMALL_TARGETS = """() => [...(document.querySelector("dialog") ?? document)
  .querySelectorAll("button, a, select, summary")]
  .filter((element) => element.checkVisibility())
  .map((element) => [element.getBoundingClientRect(), element.outerHTML])
  .filter(([box]) => Math.min(box.width, box.height) < 43.5)
  .map(([, text]) => text)"""


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.evaluate(_SMALL_TARGETS) == []
    findings = Axe().run(page).response["violations"]
    serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
    assert [(finding["id"], finding["nodes"][0]["html"]) for finding in serious] == []


def bytes_loaded(page):
    """Of the page and all that it has fetched, pictures aside."""
    return page.evaluate(
        """() => performance.getEntries()
          .filter((entry) => entry.encodedBodySize && !["img", "image"].includes(entry.initiatorType))
          .reduce((total, entry) => total + entry.encodedBodySize, 0)"""
    )
