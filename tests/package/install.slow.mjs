// The two ways to get the package, each of which builds it. `npm run test:install` runs this, and provides the Nodes.
import { rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { afterAll, describe } from "vitest";

import { root } from "../../tools/build/commands.mjs";
import { testInstalled } from "./installed.mjs";
import { newFolder, pack } from "./project.mjs";

const fully = { nodes: process.env.MYXO_NODES.split(path.delimiter), minimize: true };
const folder = newFolder();
afterAll(() => rmSync(folder, { recursive: true }));

describe("from npm pack", () => testInstalled(() => pack(root, folder), fully));

describe("from a git URL, at the last commit", () => testInstalled(() => `git+${pathToFileURL(root)}`, fully));
