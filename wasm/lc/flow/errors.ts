// The refusals of projects: what was asked is understood, and can't be done as things stand.
import type { Diagnostic } from "../language/types.js";

export type ProjectErrorCode =
  | "already-applied"
  | "already-exists"
  | "bad-example"
  | "bad-name"
  | "bad-path"
  | "bad-record"
  | "bad-zip"
  | "conflict"
  | "invalid-module"
  | "locked"
  | "not-accepted"
  | "not-restartable"
  | "other-project"
  | "stale-evidence"
  | "still-running"
  | "too-large"
  | "unknown-run"
  | "write-failed";

export class ProjectError extends Error {
  override readonly name = "ProjectError";
  readonly code: ProjectErrorCode;
  /** For "conflict", the files that changed. For "write-failed", those that could not be put back. */
  readonly paths: string[];
  /** For "invalid-module". */
  readonly diagnostics: Diagnostic[];

  constructor(
    code: ProjectErrorCode,
    message: string,
    details: ErrorOptions & { paths?: string[]; diagnostics?: Diagnostic[] } = {},
  ) {
    super(message, details);
    this.code = code;
    this.paths = details.paths ?? [];
    this.diagnostics = details.diagnostics ?? [];
  }
}
