// The samples beside this file are one project, as each released format stored it. They must open for ever: never edit one.
import { readFileSync } from "node:fs";
import { expect } from "vitest";

export const sample = (name) => readFileSync(new URL(name, import.meta.url), "utf8").trim();

export async function expectSampleProject(playground) {
  expect(await playground.fileNames()).toEqual(["main.myx", "prix été.myx"]);
  expect(await playground.valuesOf("Limits")).toEqual(["45", "32", "64", "5000", "100"]);
  expect(await playground.valuesOf("pay")).toEqual(["7", "20", "5", "", ""]);
  expect(await playground.run()).toBe("Refused by the fence");
  expect(await playground.ledgerRows()).toEqual(['done pay(7, "Zoë 🍄")', 'refused pay(8, "Bo")']);
}
