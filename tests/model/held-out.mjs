// Contracts that nothing was tuned on. They were written before the loop was, and their replies are not read.
import { readFileSync } from "node:fs";
import { memoryProject, planModule } from "myxo-wasm/lc";

async function described(name, description, ...examples) {
  const { files } = await planModule(memoryProject({}), { name, description, examples });
  return Object.fromEntries(files.map(({ path, content }) => [path.split("/").at(-1), content]));
}

const POSTAGE_FLOW = readFileSync(
  new URL("../../examples/lc/Synthesis/Postage/Postage.lcflow", import.meta.url),
  "utf8",
);

export const HELD_OUT = {
  Slug: await described(
    "Slug",
    "It takes a title, and returns its runs of ASCII letters and digits in lowercase, joined by single hyphens.",
    'slug("Hello World") -> "hello-world"',
    'slug("  Ten   tips!  ") -> "ten-tips"',
    'slug("C++ & C#, 2nd ed.") -> "c-c-2nd-ed"',
    'slug("---") -> ""',
    'slug("a_b") -> "a-b"',
  ),
  Ranges: await described(
    "Ranges",
    "It takes text that lists page numbers and ranges, separated by commas, and returns the pages as an array in that order. For any other text, or a range that runs backwards, it returns null.",
    'pages("1-3,7") -> [1, 2, 3, 7]',
    'pages("5") -> [5]',
    'pages("9,2-3") -> [9, 2, 3]',
    'pages("3-1") -> null',
    'pages("") -> null',
    'pages("1,,2") -> null',
    'pages("two") -> null',
  ),
  LateFee: {
    "LateFee.lcflow": POSTAGE_FLOW.replaceAll("Postage", "LateFee"),
    "LateFee.lcspec": `module LateFee version "1" {
      target { language = Myxo; }
      description = "Write agent late_fee(days), which reports a number: 0 for up to 3 days, and after that 2 for each day beyond the third, but never more than 20. Expose late_fee.";
      artifacts { file "late_fee.myx"; }
      evaluate "myxo-v1" { hard clean = Pass("myxo-check-v1"); hard tests = Pass("myxo-tests-v1"); }
    }`,
    "LateFee.test.myx": `weave "late_fee.myx"\n${[
      [0, 0],
      [3, 0],
      [4, 2],
      [10, 14],
      [13, 20],
      [40, 20],
    ]
      .map(([days, fee]) => `test "${days} days" { expect late_fee(${days}) is ${fee} }`)
      .join("\n")}`,
  },
};
