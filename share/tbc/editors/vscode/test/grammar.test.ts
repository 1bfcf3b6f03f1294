import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, type IRawGrammar, Registry, parseRawGrammar } from "vscode-textmate";

const root = "../../../..";

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns: string[]): OnigScanner => new OnigScanner(patterns),
    createOnigString: (text: string): OnigString => new OnigString(text),
  })),
  loadGrammar: (scope): Promise<IRawGrammar> => {
    const path = `syntaxes/${scope.replace("source.", "")}.tmLanguage.json`;
    return Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path));
  },
});

/** Each token as its text and its innermost scope, and whether all that was opened is closed. */
async function scan(text: string, scope = "source.tb"): Promise<[Map<string, string>, boolean]> {
  const grammar = await registry.loadGrammar(scope);
  assert(grammar);
  const scopes = new Map<string, string>();
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) {
      scopes.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1) ?? "");
    }
    state = ruleStack;
  }
  return [scopes, state.depth === 1];
}

const cases: [text: string, token: string, scope: string][] = [
  ["fn twice(x) { return 2 * x }", "twice", "entity.name.function.tb"],
  ["expect bandwidth > 1.5GB/s", "1.5GB/s", "constant.numeric.tb"],
  ["for i in 0..<8 {}", "..<", "keyword.operator.tb"],
  ['array a: bf16[4] in "C0"', "bf16", "support.type.tb"],
  ['transfer "G{i + 1} # G0"', "1", "constant.numeric.tb"],
  ['transfer "G{i + 1} # G0"', "# G0", "string.quoted.double.tb"],
  ['let s = "a\\q"', "\\q", "invalid.illegal.escape.tb"],
  ['let s = "never closed\nlet t = 1', "let", "storage.type.tb"],
  ["paint a -> b to (@x, 0) wrap", "wrap", "keyword.other.tb"],
  ["paint a -> b to (@x, 0) wrap", "@x", "variable.other.geovar.tb"],
  ["let to = 1", "to", "source.tb"],
  ["1 4 (G0->G[0..3]->C*) # why", "G[0..3]", "support.constant.device.tb"],
  ["1 4 (G0->G[0..3]->C*) # why", "# why", "comment.line.number-sign.tb"],
  ["let a = [\n  1, true]", "true", "constant.language.tb"],
];

for (const [text, token, scope] of cases) {
  void test(`${token} in ${JSON.stringify(text)}`, async (): Promise<void> => {
    assert.equal((await scan(text))[0].get(token), scope);
  });
}

void test("a configuration has lines, and no keywords", async (): Promise<void> => {
  const [scopes] = await scan("-1 (C0 D1 G1 1 64M)\ntest", "source.tb-config");
  assert.equal(scopes.get("D1"), "support.constant.device.tb");
  assert.equal(scopes.get("test"), "source.tb-config");
});

void test("every word that the lexer reserves is marked", async (): Promise<void> => {
  const lexer = readFileSync(`${root}/grammar/ScriptLexer.g4`, "utf8");
  const words = lexer.slice(0, lexer.indexOf("\nCONST")).match(/(?<=: ')[a-z]+(?=';)/g);
  assert(words);
  for (const word of words) {
    assert.match((await scan(word))[0].get(word) ?? "", /^(keyword|storage|constant)\./, word);
  }
});

void test("no example leaves a string or a bracket open", async (): Promise<void> => {
  const names = readdirSync(`${root}/examples`).filter((name) => name.endsWith(".tb"));
  assert.notEqual(names.length, 0);
  for (const name of names) {
    assert((await scan(readFileSync(`${root}/examples/${name}`, "utf8")))[1], name);
  }
});
