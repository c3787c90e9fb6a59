"""What every screen of the page must satisfy."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

_SMALL_TARGETS = """() => [...(document.querySelector("dialog") ?? document)
  .querySelectorAll("button, a, select, summary")]
  .filter((element) => element.checkVisibility())
  .map((element) => [element.getBoundingClientRect(), element.outerHTML])
  .filter(([box]) => Math.min(box.width, box.height) < 43.5)
  .map(([, text]) => text)"""

_NOT_IN_VIEW = """(elements) => elements.flatMap((element) => {
  const box = element.getBoundingClientRect();
  const name = element.outerHTML.slice(0, 120);
  if (!box.width || !box.height) return [`not drawn: ${name}`];
  if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) {
    return [`off screen, from ${Math.round(box.top)} to ${Math.round(box.bottom)}: ${name}`];
  }
  const drawing = element.ownerSVGElement;
  const clips = (parent) => parent !== document.body && getComputedStyle(parent).overflowY !== "visible";
  for (let parent = element.parentElement; parent && parent !== document.body; parent = parent.parentElement) {
    const frame = parent.getBoundingClientRect();
    if (clips(parent) && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1)) return [`cut off: ${name}`];
  }
  const points = [0.1, 0.5, 0.9].flatMap((x) => [0.05, 0.5, 0.95].map((y) => [x, y]));
  const covers = points
    .map(([x, y]) => document.elementFromPoint(box.left + x * box.width, box.top + y * box.height))
    .filter((top) => top && !element.contains(top) && !top.contains(element) && !drawing?.contains(top));
  return covers.length ? [`covered by ${covers[0].outerHTML.slice(0, 80)}: ${name}`] : [];
})"""
_ILLEGIBLE = """() => {
  const faults = [];
  const texts = document.createTreeWalker(document.querySelector("dialog") ?? document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || element.closest("svg, option") || !element.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < 12) faults.push(`${size} px: ${text.data}`);
    for (const word of text.data.matchAll(/\\p{Script=Latin}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const rows = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => Math.round(box.top)));
      if (rows.size > 1) faults.push(`broken: ${word[0]}`);
    }
  }
  return faults;
}"""


def assert_in_view(page, *selectors):
    """Each selector matches something, and all that it matches is on screen, whole and uncovered."""
    for selector in selectors:
        page.wait_for_selector(selector, state="attached")
    page.evaluate("scrollTo(0, 0)")
    faults = [fault for selector in selectors for fault in page.locator(selector).evaluate_all(_NOT_IN_VIEW)]
    assert faults == []


def assert_legible(page):
    """No text outside a drawing is under 12 pixels, and no word is broken between two lines."""
    assert page.evaluate(_ILLEGIBLE) == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_blindly(page, locator):
    """Taps where something is, without waiting until it takes taps."""
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def double_tap(page, locator, ms):
    """Taps one spot twice, whatever has come to lie there.

    The page's own clock times the gap, so that a busy computer cannot stretch it. It runs on afterwards.
    """
    locator.click(trial=True)
    box = locator.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with stopped_clock(page):
        page.mouse.click(*spot)
        pass_time(page, ms)
        page.mouse.click(*spot)


@contextmanager
def stopped_clock(page):
    """Needs a phone that is not hasty. Time then passes on it only by `pass_time`."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    try:
        yield
    finally:
        page.clock.resume()


def pass_time(page, ms):
    """Lets the page take the replies that it awaits, and then has its clock run on."""
    page.clock.run_for(1)
    while page.evaluate("import('/static/store.js').then(({ store }) => store.sending)"):
        page.wait_for_timeout(20)
    page.clock.run_for(ms - 1)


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
