// Takes the words out of a PDF with pdf.js. This folder is fetched when the first PDF is chosen.
import { getDocument, GlobalWorkerOptions } from "./pdf.js";
import { markdown } from "./markdown.js";

const MOST_PAGES = 1000;
// A scan may carry a stamp or a page number as text, but not this many characters on a page.
const FEWEST_CHARACTERS = 40;
// So many pages, spread through a file, are enough to tell a scan.
const SAMPLE = 16;
const BOLD = /bold|black|heavy|demi|[-,]bd|(?:cm|sf)bx|-medi(?:ital)?$/i;

GlobalWorkerOptions.workerSrc = new URL("pdf.worker.js", import.meta.url).href;

// "3-5, 9" is pages 3, 4, 5 and 9, and "3-" runs to the end. Nothing is every page.
function pageNumbers(choice, count, refuse) {
  const numbers = new Set();
  for (const range of choice.replace(/\s*(?:[-–—]|to)\s*/g, "-").match(/[^\s,;]+/g) ?? ["1-"]) {
    const [, from, dash, to] = range.match(/^(\d+)(-?)(\d*)$/) ?? [];
    const [first, last] = [Number(from), Number(dash ? to || count : from)];
    if (!(first >= 1 && first <= last && last <= count)) refuse(`has pages 1 to ${count}. Choose among them, as in 1-4, 7.`);
    for (let number = first; number <= last; number++) numbers.add(number);
  }
  if (numbers.size > MOST_PAGES) refuse(`is past the limit of ${MOST_PAGES.toLocaleString("en")} pages. Choose fewer.`);
  return [...numbers].sort((a, b) => a - b);
}

// Safari cannot iterate over a stream, which `getTextContent` may do.
async function textItems(page) {
  const reader = page.streamTextContent().getReader();
  const items = [];
  for (let chunk; !(chunk = await reader.read()).done; ) items.push(...chunk.value.items);
  return items.filter(({ str }) => str?.trim());
}

// A font's name comes only with the drawing of a page, which is slow. So only a page with a new font is drawn.
async function learnFonts(page, items, isBold) {
  const fresh = new Set(items.map(({ fontName }) => fontName).filter((id) => !isBold.has(id)));
  if (!fresh.size) return;
  await page.getOperatorList();
  for (const id of fresh) isBold.set(id, page.commonObjs.has(id) && BOLD.test(page.commonObjs.get(id)?.name));
}

// The page's upright runs of text. `y` is a baseline, measured from the top.
async function runsOf(page, isBold) {
  const items = await textItems(page);
  await learnFonts(page, items, isBold);
  const view = page.getViewport({ scale: 1 });
  const runs = items.map(({ str, transform: [a, b, c, d, e, f], width, fontName }) => {
    const [x, y] = view.convertToViewportPoint(e, f);
    const [aheadX, aheadY] = view.convertToViewportPoint(e + a, f + b);
    const upright = aheadX - x > 3 * Math.abs(aheadY - y);
    return { text: str, x, y, right: x + width, size: Math.hypot(c, d), bold: isBold.get(fontName), upright };
  });
  page.cleanup();
  const upright = runs.filter((run) => run.upright);
  if (upright.length * 2 >= runs.length) return { height: view.height, runs: upright };
  // A page printed on its side is read as it would be held.
  return { height: view.width, runs: turned(items, isBold, page.view) };
}

function turned(items, isBold, [, , width, height]) {
  return items.map(({ str, transform: [a, b, c, d, e, f], width: length, fontName }) => {
    const [cos, sin] = [a, b].map((part) => part / Math.hypot(a, b));
    const x = e * cos + f * sin;
    const y = e * sin - f * cos + (sin < -0.5 ? width : cos > 0.5 ? height : 0);
    return { text: str, x, y, right: x + length, size: Math.hypot(c, d), bold: isBold.get(fontName) };
  });
}

async function hasText(pdf, numbers) {
  const step = Math.ceil(numbers.length / SAMPLE);
  for (const number of numbers.filter((_, index) => index % step === 0)) {
    const items = await textItems(await pdf.getPage(number));
    if (items.map(({ str }) => str).join("").length >= FEWEST_CHARACTERS) return true;
  }
  return false;
}

// The text of the chosen pages. `refuse` throws, and is given the rest of a sentence that begins with the file's name.
export async function pdfText(data, choice, { signal, refuse, counted, advanced }) {
  // No picture is decoded, and no font is installed.
  const task = getDocument({ data, maxImageSize: 1, disableFontFace: true, isEvalSupported: false, useWasm: false, verbosity: 0 });
  signal.addEventListener("abort", () => task.destroy());
  try {
    const pdf = await task.promise.catch(({ name }) =>
      refuse(name === "PasswordException" ? "is locked with a password. Save a copy without one." : "is a damaged PDF. Download it again."),
    );
    counted(pdf.numPages);
    const numbers = pageNumbers(choice, pdf.numPages, refuse);
    if (!(await hasText(pdf, numbers))) {
      refuse(`has no text${choice ? " on those pages" : ""}, and may be a scan. Put it through text recognition (OCR) first.`);
    }
    const [pages, isBold] = [[], new Map()];
    for (const number of numbers) {
      signal.throwIfAborted();
      pages.push({ number, ...(await runsOf(await pdf.getPage(number), isBold)) });
      advanced(pages.length / numbers.length);
    }
    return markdown(pages);
  } finally {
    task.destroy();
  }
}
