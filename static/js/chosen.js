// Reads the files that are chosen or dropped, and gives Python their text (morale/web/adventure/files.py).
import { PDF, PDF_FILES } from "./files.js";

class Refusal extends Error {}

const send = (action, value) => window.morale.send(action, "", value);
const refuser = (file) => (cause) => {
  throw new Refusal(`“${file.name}” ${cause}`);
};
const head = (bytes) => String.fromCharCode(...bytes.subarray(0, 1024));
const isPdf = (bytes) => head(bytes).includes("%PDF-");

async function bytesOf(file, most) {
  const refuse = refuser(file);
  if (file.size > most) refuse(`is past the limit of ${most / 1e6} MB.`);
  // A file in a cloud folder may not be on the phone.
  return new Uint8Array(await file.arrayBuffer().catch(() => refuse("could not be read. Is it on this device?")));
}

function decoded(bytes, refuse) {
  if (isPdf(bytes)) refuse("is a PDF. Open it under Play, as a new adventure.");
  if (/^(PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf)/.test(head(bytes))) {
    refuse("is a word processor's document or a zip. Unpack it, or save it as a PDF or as plain text.");
  }
  const encoding = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[head(bytes).slice(0, 2)] ?? "utf-8";
  if (encoding === "utf-8" && head(bytes).includes("\0")) refuse("is not a text file.");
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    refuse("is not in UTF-8. In a text editor, choose Save As, and UTF-8 as the encoding.");
  }
  return text.trim() ? text : refuse("is empty.");
}

// A browser remembers a failed import, so nothing is imported until every file is known to have come.
async function pdfReader(refuse) {
  const fetched = (name) => fetch(PDF + name).then((response) => (response.ok ? response.blob() : Promise.reject()));
  return Promise.all(PDF_FILES.map(fetched))
    .then(() => import(`${PDF}pages.js`))
    .catch(() => refuse("needs the PDF reader, which could not be fetched. Go online once, take any update, and try again."));
}

async function readOne(input, file) {
  try {
    send(input.dataset.file, decoded(await bytesOf(file, input.dataset.most), refuser(file)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    send("refuse", error.message);
  }
}

const adventureInput = () => document.querySelector("input[data-file][multiple]");
// The files of the adventure being read, each with its `choice` of pages and, for a PDF, its `count` of them.
let chosen = [];
let reading = new AbortController();

async function readAdventure() {
  reading.abort();
  const { signal } = (reading = new AbortController());
  const { file: action, most } = adventureInput().dataset;
  const tell = (...event) => (adventureInput() ? signal.aborted || send(...event) : reading.abort());
  let told = 0;
  const report = (share, problem = "") => {
    const files = chosen.map(({ file, count, choice }) => [file.name, count, choice]);
    tell("file_progress", JSON.stringify({ share, problem, files }));
    told = performance.now();
  };
  report(0);
  const texts = [];
  for (const entry of chosen) {
    const refuse = refuser(entry.file);
    const counted = (count) => (entry.count = count);
    const advanced = (share) => performance.now() - told > 200 && report((texts.length + share) / chosen.length);
    try {
      const bytes = await bytesOf(entry.file, most);
      const reader = isPdf(bytes) && (await pdfReader(refuse));
      signal.throwIfAborted();
      const text = reader ? await reader.pdfText(bytes, entry.choice, { signal, refuse, counted, advanced }) : decoded(bytes, refuse);
      texts.push([entry.file.name, text]);
    } catch (error) {
      return report(0, error instanceof Refusal ? error.message : `“${entry.file.name}” could not be read to its end. It may be damaged.`);
    }
  }
  report(1);
  if (texts.length === 1) tell(action, texts[0][1]);
  else tell("several_files", JSON.stringify(texts));
}

function choose(files) {
  chosen = [...files].map((file) => ({ file, count: 0, choice: "" }));
  readAdventure();
}

addEventListener("change", async ({ target }) => {
  if (!target.files?.length) return;
  if (target.multiple) choose(target.files);
  else await readOne(target, target.files[0]);
  target.value = "";
});

for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!adventureInput() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop" && event.dataTransfer.files.length) choose(event.dataTransfer.files);
  });
}

addEventListener("submit", ({ target }) => {
  if (!target.matches(".page-choice")) return;
  for (const input of target.querySelectorAll("[data-pages]")) chosen[input.dataset.pages].choice = input.value.trim();
  readAdventure();
});

// Cancel, or text typed in place of the files.
addEventListener("click", ({ target }) => target.closest("[data-do=discard]") && reading.abort(), true);
addEventListener("input", ({ target }) => target.matches(".adventure-text") && reading.abort(), true);
