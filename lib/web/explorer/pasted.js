// Finds the moves in what people copy: a position, a link to this page, a command of the agent, or
// a row of a results file.

const QUOTES = /["'`‘’“”]/g;
const LINK = /#(?:play|explore|review|\d)[\w=&%+,]*/;
const COMMAND = /agent\s+(review|analyse|solve)\s(.*)/s;
// Of these commands' options, only --json has no value.
const OPTION = /(?<=^|\s)(?:--json|--?[a-z][\w-]*[=\s]\s*\S+)/g;
const CSV_FIELD = /"(?:[^"]|"")*"|[^,;|\t\r\n]+/g;

function readCommand([, subcommand, rest]) {
  const game = rest.match(/--game[=\s]\s*(\w+)/)?.[1] ?? "nineboard";
  return game === "nineboard"
    ? { text: rest.replace(OPTION, ""), mode: subcommand === "review" ? "review" : "explore" }
    : { error: `this page plays only nineboard, and that is a game of ${game}` };
}

// Columns may be in any order, but only the moves are single digits with spaces between them.
function readRow(fields) {
  const games = new Set(fields.filter((field) => /^[1-9]( [1-9])+$/.test(field)));
  return games.size === 1
    ? { text: [...games][0], mode: "review" }
    : { error: `those results hold ${games.size} lists of nine-board moves. Paste one game’s row` };
}

// Returns a `hash` to follow; or the `text` of a position, perhaps with the `mode` that suits it;
// or an `error`.
export function readPasted(pasted) {
  const text = pasted.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const plain = text.replace(QUOTES, "").trim();
  const fields = (text.match(CSV_FIELD) ?? []).map((field) => field.replace(QUOTES, "").trim());
  if (fields.length > 1 && fields.some((field) => /^(x|o|draw)$/i.test(field))) {
    return readRow(fields);
  }
  if (LINK.test(plain)) {
    return { hash: plain.match(LINK)[0] };
  }
  if (plain.includes("://")) {
    return { error: "that link holds no moves. In a report, copy the command under a replay" };
  }
  return COMMAND.test(plain) ? readCommand(plain.match(COMMAND)) : { text: plain };
}
