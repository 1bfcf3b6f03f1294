import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

type Field = "file" | "line" | "column" | "severity" | "message" | "code";
interface Manifest {
  contributes: { problemMatchers: [{ pattern: { regexp: string } & Record<Field, number> }] };
}

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as Manifest;
const { regexp, ...groups } = manifest.contributes.problemMatchers[0].pattern;

/** What the matcher finds in all that the tbc on the PATH says of `script`. */
function problemsIn(script: string): Record<string, string | undefined>[] {
  const flags = ["--check", "--machine=gpus=2", "--diagnostic-columns=utf-16", "-"];
  const { error, stderr } = spawnSync("tbc", flags, { input: script, encoding: "utf8" });
  assert.ifError(error);
  return stderr
    .split("\n")
    .map((line) => new RegExp(regexp).exec(line))
    .filter((match) => match !== null)
    .map((match) => Object.fromEntries(Object.entries(groups).map(([key, at]) => [key, match[at]])));
}

void test("an error is one problem, whatever its notes and its quoted line hold", (): void => {
  const line = '\tlet s = "😀 a.tb:1:1: error: no"; let s = 2';
  const [problem, ...others] = problemsIn(`1 4 (G0 G0 G1)\n${line}\n`);
  assert.deepEqual(others, []);
  assert.deepEqual(problem, {
    file: "<stdin>",
    line: "2",
    column: String(line.lastIndexOf("s") + 1),
    severity: "error",
    message: "'s' is already declared in this block",
    code: "redeclared",
  });
});

void test("a warning keeps its severity", (): void => {
  const found = problemsIn("1 4 (G0 G0 G1) (G1 G1 G0)\n");
  assert.deepEqual(
    found.map(({ severity, code }) => [severity, code]),
    [["warning", "surplus-entries"]],
  );
});
