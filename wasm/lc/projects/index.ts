// The public names for projects. What needs Node is in node.ts, and what needs a browser is in browser.ts.
export { type ApplyOptions, applyRun, changesOf } from "./apply.js";
export { discover, type Discovery } from "./discovery.js";
export { ProjectError, type ProjectErrorCode } from "../flow/errors.js";
export type { SharedProject } from "./lock.js";
export { memoryProject } from "./memory.js";
export { type ProjectModule, readModule } from "./modules.js";
export { createModule, type ModulePlan, type NewModule, planModule } from "./new-module.js";
export type { Change } from "./transaction.js";
export { type StartedRun, Workspace, type WorkspaceOptions, type WorkspaceRun } from "./workspace.js";
