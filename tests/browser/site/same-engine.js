// WebAssembly against the binary. CARDSHARP_CASES may name more files of cases, with colons between them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { pageTest, server } from "../fixture.js";
import { benchIn } from "../static-host.js";
import { DESKTOP, startServer } from "../support.js";

const DEPTH = 11;
const FILES = [
  new URL("../../cases/sentences.tsv", import.meta.url),
  ...(process.env.CARDSHARP_CASES?.split(delimiter) ?? []),
];

/** A file's columns have names: `fen`, `card` or `sentence`, and perhaps `side`. */
function questionsIn(file) {
  const [names, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows
    .map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])))
    .map(({ fen, card, sentence, side }) => ({ position: fen, card: card ?? sentence, side }));
}

pageTest("the site's bench count is the binary's, with SIMD", DESKTOP, async (page) => {
  const native = JSON.parse(execFileSync(process.env.CARDSHARP, ["bench", "--json", "--depth", DEPTH]));
  await page.goto(server.url);
  const { nodes, tier } = await benchIn(page, server.url, DEPTH);
  assert.deepEqual({ nodes, tier }, { nodes: native.nodes, tier: "simd128" });
});

pageTest(
  "the site's rulings are the binary's, word for word, on the cases and every card's example",
  DESKTOP,
  async () => {
    const binary = await startServer();
    try {
      const examples = (await binary.api("/cards")).cards.map(({ card, fen }) => ({ position: fen, card }));
      const questions = [...FILES.flatMap(questionsIn), ...examples];
      let valid = 0;
      for (const question of questions) {
        const ask = (table) => table.api("/referee", question).catch(() => "refused");
        const [here, there] = await Promise.all([ask(server), ask(binary)]);
        assert.deepEqual(here, there, JSON.stringify(question));
        valid += here.ruling?.verdict === "valid";
      }
      assert.ok(valid > questions.length / 2, `only ${valid} of ${questions.length} are valid`);
      console.log(`${questions.length} rulings are the same, ${valid} of them valid`);
    } finally {
      binary.stop();
    }
  },
);
