import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const { grammars } = JSON.parse(readFileSync("package.json", "utf8")).contributes;
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: (scope) => JSON.parse(readFileSync(grammars.find((one) => one.scopeName === scope).path, "utf8")),
});

/** The innermost scope of each token, by its text, and whether anything is left open at the end. */
async function highlight(text, language = "source.ssf") {
  const grammar = await registry.loadGrammar(language);
  const scopes = new Map();
  let state = textmate.INITIAL;
  for (const line of text.split(/\r\n?|\n/)) {
    const result = grammar.tokenizeLine(line, state);
    for (const token of result.tokens) scopes.set(line.slice(token.startIndex, token.endIndex), token.scopes.at(-1));
    state = result.ruleStack;
  }
  return { scopes, open: state.depth > 1 };
}

const cases = [
  ["scene end was 桟橋 { }", { scene: "storage.type", end: "entity.name.type", was: "storage.modifier" }],
  ["action show(n: int = 1) { }", { show: "entity.name.function", int: "support.type", 1: "constant.numeric" }],
  ['on "bell" { x = off }', { on: "storage.type", off: "constant.language", x: "variable.other" }],
  ['Анна "Да // нет" voice="a1" // Softly.',
    { Анна: "entity.name.function", "Да // нет": "string.quoted", voice: "variable.parameter", "// Softly.": "comment" }],
  ['"${if n > 0 then "a}" else twice(n)} b"',
    { then: "keyword.control", "a}": "string.quoted", twice: "entity.name.function", " b": "string.quoted" }],
  ['"[b]x[/b][sic]\\[\\q"',
    { "[b]": "entity.name.tag", "[sic]": "string.quoted", "\\[": "constant.character", "\\q": "invalid" }],
  ['ask n r"\\d${x}\\" pause', { "\\d${x}\\": "string.regexp", pause: "keyword.other" }],
  ['"one\nscene two" wait', { "scene two": "string.quoted", wait: "keyword.other" }],
  ["tag = pier.show + 灯once2", { tag: "variable.other", show: "variable.other", 灯once2: "variable.other" }],
];
for (const [text, wanted] of cases) {
  test(text, async () => {
    const { scopes } = await highlight(text);
    for (const [token, scope] of Object.entries(wanted)) assert.match(scopes.get(token) ?? token, RegExp(`^${scope}`));
  });
}

test("every keyword is highlighted", async () => {
  const table = readFileSync("../../grammar/builtins.def", "utf8");
  const keywords = [...table.matchAll(/^SSF_(?:STATEMENT|KEYWORD)\("(\w+)"/gm)];
  assert.ok(keywords.length > 60);
  for (const [, word] of keywords) {
    assert.match((await highlight(`${word} name`)).scopes.get(word), /^(keyword|storage|constant)/, word);
  }
});

test("a real script leaves nothing open", async () => {
  assert.equal((await highlight(readFileSync("../../tests/unit/fmt/messy.ssf", "utf8"))).open, false);
  assert.equal((await highlight('"unclosed')).open, true);
});

test("the manifest", async () => {
  const { scopes } = await highlight("quest_name = The Pier;", "source.ssf-manifest");
  assert.equal(scopes.get("The Pier"), "string.unquoted.ssf");
});
