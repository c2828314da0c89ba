// Highlighting. The keywords come from the compiler's own table.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import builtins from "../../grammar/builtins.def";

const keywords = new Set([...builtins.matchAll(/^SSF_(?:STATEMENT|KEYWORD)\("(\w+)"/gm)].map((row) => row[1]));
const NAME = /^[\p{L}_][\p{L}\p{N}\p{M}_]*/u;

// What is open, from the outside in: a string's quotes, or the brace of a hole in one.
type Open = string[];

function inString(stream: StringStream, open: Open, quotes: string): string {
  if (stream.match(/^\\./)) return "escape";
  if (stream.match("${")) {
    open.push("{");
    return "escape";
  }
  if (stream.match(/^\[\/?[a-z]+(=[^\]"]*)?\]/)) return "typeName";
  if (stream.match(quotes)) open.pop();
  else stream.match(/^.[^"\\$[]*/u);
  return "string";
}

export const ssf = StreamLanguage.define<Open>({
  name: "ssf",
  languageData: { commentTokens: { line: "//" } },
  startState: () => [],
  copyState: (open) => [...open],
  token(stream, open) {
    const last = open.at(-1);
    if (last?.startsWith('"')) return inString(stream, open, last);
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.eat('"')) {
      open.push(stream.current());
      return "string";
    }
    if (last && stream.eat("}")) {
      open.pop();
      return "escape";
    }
    if (stream.match(/^\d+(\.\d+)?/)) return "number";
    if (!stream.match(NAME)) return stream.next() ? "punctuation" : null;
    return stream.peek() === "=" ? "propertyName" : keywords.has(stream.current()) ? "keyword" : null;
  },
});
