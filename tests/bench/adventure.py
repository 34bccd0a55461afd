"""From 100 pages, pasted or as a PDF, to their rooms, in the browser, against the start of a stock page."""

from statistics import median

from tests.bench.timing import fresh_phone, start
from tests.browser import chromium
from tests.browser.printing import printed

CHARACTERS, TIMES = 300_000, 3
PROSE = "Damp straw lies in drifts along the north wall, and a cold draught stirs it whenever the door is opened. "
READY = """async (text) => {
  const hook = (name) => document.querySelector(`[data-testid=${name}]`), began = performance.now();
  hook("paste").value = text;
  hook("paste").dispatchEvent(new Event("input", { bubbles: true }));
  hook("keep").click();
  while (!hook("start-room")) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""
# From the choice of the file. It also gives the longest wait for a frame.
PDF_READY = """() => {
  window.timed = new Promise((done) => addEventListener("change", async () => {
    const hook = (name) => document.querySelector(`[data-testid=${name}]`), began = performance.now();
    let last = began, longest = 0;
    hook("keep").click();
    while (!hook("start-room")) {
      await new Promise(requestAnimationFrame);
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }
    done([last - began, longest]);
  }, { once: true }));
}"""


def pages():
    def room(key):
        block = (
            f"Reed men ({key % 7 + 2}): AC 7; HD {key % 3 + 1}; hp 4 each; #AT 1; D 1-6; ML {key % 4 + 6}\n"
        )
        return f"{key}. Store room\n{PROSE * 6}\n{block * (key % 3 > 0)}{PROSE * 2}\n\n"

    return "".join(map(room, range(1, 400)))[:CHARACTERS]


def as_pdf(playwright):
    rooms = [room.partition("\n") for room in pages().split("\n\n")]
    html = [f"<h2>{title}</h2><p>{'<p>'.join(text.splitlines())}" for title, _, text in rooms]
    browser = chromium.launch(playwright)
    pdf = printed(
        browser, ["".join(html[len(html) * n // 100 : len(html) * (n + 1) // 100]) for n in range(100)]
    )
    browser.close()
    return {"name": "stores.pdf", "mimeType": "application/pdf", "buffer": pdf}


def report(playwright, sites):
    pdf, pdf_times = as_pdf(playwright), []
    with fresh_phone(playwright, sites["stock"].url) as phone:
        stock = median([start(phone) for _ in range(TIMES + 1)][1:])
    with fresh_phone(playwright, sites["ours"].url) as phone:
        times = []
        for _ in range(TIMES):
            start(phone, "#/adventure/new?rules=bx")
            times.append(phone.page.evaluate(READY, pages()))
        for _ in range(TIMES):
            start(phone, "#/adventure/new?rules=bx")
            phone.page.evaluate(PDF_READY)
            phone.page.get_by_label("Choose files…").set_input_files(pdf)
            pdf_times.append(phone.page.evaluate("timed"))
    ready, longest = map(median, zip(*pdf_times, strict=True))
    print(f"A 100-page PDF ready: {ready:.0f} ms; the longest wait for a frame: {longest:.0f} ms", flush=True)
    print(f"100 pages ready: {median(times):.0f} ms; a stock page's cached start: {stock:.0f} ms", flush=True)
