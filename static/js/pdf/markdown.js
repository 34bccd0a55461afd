// Writes a PDF's pages as the Markdown that the adventure reader takes: **bold**, and # before larger type.
import { linesOf, piecesOf, textOf } from "./lines.js";

// The share of a page's height, at its top and at its foot, in which a running head may stand.
const MARGIN = 0.14;
const PAGE_NUMBER = /^[-–—\s]*(?:page\s*)?\d{1,4}(?:\s*(?:of|\/)\s*\d+)?[-–—\s]*$/i;
// Type this many times the size of the body is a heading.
const LARGER = 1.12, LONGEST_HEADING = 90;
// Baselines this many ems apart are in different paragraphs.
const PARAGRAPH = 1.65;

// The size in which most of the characters are set.
function usualSize(runs) {
  const characters = new Map();
  for (const { size, text } of runs) {
    const rounded = Math.round(size * 2) / 2;
    characters.set(rounded, (characters.get(rounded) ?? 0) + text.length);
  }
  return [...characters].reduce((most, each) => (each[1] > most[1] ? each : most), [0, 0])[0];
}

// What stands in the top or bottom margin, clear of the body.
function inMargins({ pieces, height }) {
  const outer = (piece) => piece.y < height * MARGIN || piece.y > height * (1 - MARGIN);
  const inwards = (piece, other) => (other.y - piece.y) * (piece.y < height / 2 ? 1 : -1);
  const near = (piece, other) => Math.abs(inwards(piece, other)) > piece.size / 2 && inwards(piece, other) < piece.size * PARAGRAPH;
  return pieces.filter((piece) => outer(piece) && !pieces.some((other) => near(piece, other) && !PAGE_NUMBER.test(textOf(other))));
}

// A running head comes again at the same height. Its numbers stay the same or, in small type, go up with the page's.
function runningHeads(pages, body) {
  const [heads, alike] = [new Set(), new Map()];
  for (const page of pages) {
    for (const piece of inMargins(page)) {
      const text = textOf(piece);
      if (PAGE_NUMBER.test(text)) heads.add(piece);
      const fromPage = text.replace(/^\d+(?![\d.):])|\d+$|(?<=page )\d+/i, (number) => `#${number - page.number}`);
      for (const form of new Set([text, piece.size < body * LARGER ? fromPage : text])) {
        const key = `${Math.round(piece.y / 4)} ${form}`;
        alike.set(key, [...(alike.get(key) ?? []), piece]);
      }
    }
  }
  const often = pages.length > 4 ? 3 : 2;
  for (const pieces of alike.values()) if (pieces.length >= often) pieces.forEach((piece) => heads.add(piece));
  // The name of a short chapter may come only once, in small type and level with the other heads.
  const heights = new Set([...heads].map((piece) => Math.round(piece.y)));
  for (const piece of pages.flatMap(inMargins)) if (heights.has(Math.round(piece.y)) && piece.size < body * LARGER) heads.add(piece);
  return heads;
}

function written({ runs }, markBold) {
  let [text, bold, last] = ["", false, null];
  for (const run of runs) {
    // Some programs make bold by printing the words twice.
    if (last?.text === run.text && Math.abs(run.x - last.x) < run.size / 10) continue;
    const space = last && (run.x - last.right > run.size * 0.12 || /\s$/.test(last.text) || /^\s/.test(run.text)) ? " " : "";
    const next = markBold && run.bold;
    text += (bold && !next ? "**" : "") + space + (next && !bold ? "**" : "") + run.text.trim();
    [bold, last] = [next, run];
  }
  return bold ? `${text}**` : text;
}

// A hyphen at the end of a line is dropped, unless the rest of the text shows that it belongs to the word.
function mended(text) {
  const split = /(?<!\p{L})(\p{L}+)[-‐\u00ad](?:\*\*\n+\*\*|\n+)(\p{Ll}+)(\S*) ?/gu;
  const words = new Set(text.replace(split, " ").toLowerCase().match(/\p{L}+(?:-\p{L}+)?/gu));
  const has = (word) => words.has(word.toLowerCase());
  return text
    .replace(split, (_, start, end, rest) => {
      const compound = has(`${start}-${end}`) || (start.length > 3 && end.length > 2 && has(start) && has(end));
      return `${start}${compound && !has(start + end) ? "-" : ""}${end}${rest} `;
    })
    .replace(/(\d[-–])\n(?=\d)/g, "$1")
    .replace(/\*\* ?\n\*\*(?=\p{Ll})/gu, " ")
    .replace(/\u00ad| +$/gm, "");
}

// Where no title has a key, a short bold line that begins a paragraph is the name of a place.
function withBoldTitles(text) {
  if (/^(?:#+ |\*\*)(?:room |area )?[a-z]?\d{1,3}[a-z]?\b/im.test(text)) return text;
  return text.replace(/(?<=\n\n)\*\*(\p{Lu}[^*\d\n]{1,50}(?<![.,:;]))\*\*$/gmu, "#### $1");
}

export function markdown(read) {
  const body = usualSize(read.flatMap(({ runs }) => runs));
  const pages = read.map((page) => ({ ...page, pieces: piecesOf(page.runs) }));
  const heads = runningHeads(pages, body);
  const lines = pages.flatMap(({ pieces }) => linesOf(pieces.filter((piece) => !heads.has(piece))));
  let [text, last] = ["", null];
  for (const line of lines) {
    const size = usualSize(line.runs);
    const heading = size >= body * LARGER && textOf(line).length <= LONGEST_HEADING;
    const drop = last ? line.y - last.y : 0;
    const words = written(line, !heading);
    const runsOn = heading && last?.heading && last.size === size && drop > 0 && drop < size * 1.35 && !/^\S*\d/.test(words);
    // At the top of a column there is no gap to go by, but a bold line is a title.
    const apart = drop > size * PARAGRAPH || (drop < 0 && line.runs.every(({ bold }) => bold));
    if (runsOn) text += ` ${words}`;
    else if (heading) text += `\n\n${size >= body * 1.7 ? "#" : size >= body * 1.3 ? "##" : "###"} ${words}`;
    else text += (last?.heading || apart ? "\n\n" : "\n") + words;
    last = { y: line.y, size, heading };
  }
  return `${withBoldTitles(mended(text)).trim()}\n`;
}
