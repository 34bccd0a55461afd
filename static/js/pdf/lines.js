// Gathers a page's runs of text into lines, in the order in which they are read.

// A gap wider than this, in ems, may be that between two columns.
const WIDE_GAP = 0.9;
// A column has several lines of prose, which tells it from the column of a table.
const PROSE_CHARACTERS = 25, PROSE_LINES = 4;

const level = (a, b) => Math.abs(a.y - b.y) < 0.5 * Math.max(a.size, b.size);
export const textOf = ({ runs }) => runs.map(({ text }) => text).join(" ");

// Joins neighbours on one baseline that are at most `gap` ems apart.
function joined(parts, gap) {
  const lines = [];
  for (const part of parts) {
    const last = lines.at(-1);
    if (last && level(last, part) && part.x >= last.x && part.x - last.right <= gap * part.size) {
      last.runs.push(...part.runs);
      last.right = Math.max(last.right, part.right);
    } else lines.push({ ...part, runs: [...part.runs] });
  }
  return lines;
}

// Where the second column begins, if there is one.
function gutter(pieces) {
  const prose = pieces.filter((piece) => textOf(piece).length >= PROSE_CHARACTERS);
  let [best, fewest] = [null, pieces.length / 5];
  for (const x of new Set(prose.map((piece) => Math.floor(piece.x) - 1))) {
    const sides = [prose.filter((piece) => piece.right <= x), prose.filter((piece) => piece.x >= x)];
    const across = pieces.filter((piece) => piece.x < x && piece.right > x).length;
    if (across < fewest && sides.every((side) => side.length >= PROSE_LINES)) [best, fewest] = [x, across];
  }
  return best;
}

const downwards = (pieces) => [...pieces].sort((a, b) => (level(a, b) ? a.x - b.x : a.y - b.y));

// The file's own order is trusted, unless it goes back from a column to the one on its left.
function inColumns(pieces) {
  const x = gutter(pieces);
  if (x === null) return joined(pieces, Infinity);
  const side = (piece) => (piece.right <= x ? "left" : piece.x >= x ? "right" : "across");
  const sides = pieces.filter((piece) => textOf(piece).length >= PROSE_CHARACTERS).map(side);
  if (!sides.some((each, index) => each === "left" && sides[index - 1] === "right")) return joined(pieces, Infinity);
  const lines = [];
  let band = { left: [], right: [] };
  const endBand = () => {
    lines.push(...inColumns(band.left), ...inColumns(band.right));
    band = { left: [], right: [] };
  };
  for (const piece of downwards(pieces)) {
    if (side(piece) === "across") {
      endBand();
      lines.push(piece);
    } else band[side(piece)].push(piece);
  }
  endBand();
  return lines;
}

// The stretches of text that no wide gap breaks.
export const piecesOf = (runs) => joined(runs.map((run) => ({ ...run, runs: [run] })), WIDE_GAP);
export const linesOf = inColumns;
