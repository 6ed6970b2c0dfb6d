// Every message between the package and its two binaries. generate.mjs writes both ends from this, as part of the build.
// Nothing stores these messages, so they have no version. fields.mjs says what each type is.
import {
  bits,
  bytes,
  computed,
  count,
  custom,
  enumeration,
  f64,
  flag,
  list,
  maybe,
  member,
  nonEmpty,
  nullable,
  optional,
  record,
  text,
  textMap,
  u32,
  union,
} from "./fields.mjs";

/** Data in the wire format of core/myxo/object/wire.h. */
const value = custom(text, "Value | undefined", "readSizedValue");

const bounds = (path) => ({
  max: member(`${path}.max`, f64),
  total: member(`${path}.total`, f64),
  perRun: member(`${path}.perRun`, f64),
});

const Capability = record("Capability", {
  name: text,
  meter: enumeration("Meter", ["none", "value", "field", "count"]),
  field: text,
  ...bounds("bounds"),
  unsafe: member("isUnsafe", flag),
  sealed: member("isSealed", flag),
  fewestArguments: count,
  mostArguments: count,
  isTool: flag,
  fieldPosition: count,
  parameterNames: list(text),
});

const fence = {
  requireManifest: member("fenceRules.requiresManifest", flag),
  allowUnsafe: member("fenceRules.allowsUnsafe", flag),
  fenceTerms: member("capabilities", list(Capability)),
};

/** What an error and a diagnostic have in common. */
const finding = {
  code: text,
  message: text,
  hint: nonEmpty,
  file: optional(text),
  line: member("begin.line", u32),
  column: member("begin.column", u32),
  endLine: member("end.line", u32),
  endColumn: member("end.column", u32),
  excerpt: text,
};

const ScriptError = record("ScriptError", {
  kind: enumeration("FaultKind", ["syntax", "runtime", "fail", "fence", "limit", "cancelled", "paused"]),
  ...finding,
  value: { ...value, isOmittable: true },
  omittedFrames: u32,
  stack: list(
    record("StackEntry", {
      agent: nonEmpty,
      file: optional(text),
      line: member("position.line", u32),
      column: member("position.column", u32),
    }),
  ),
});

const Event = union("Event", {
  output: record("OutputEvent", { text }),
  call: record("CallEvent", {
    seq: u32,
    name: text,
    args: member("arguments", custom(text, "Arguments", "readArguments")),
    amount: maybe(f64),
    file: maybe(text),
    line: u32,
    refusal: maybe(text),
    seals: list(u32),
  }),
  load: record("LoadEvent", { id: u32, path: text, fromKey: maybe(text) }),
  testBegin: record("TestBeginEvent", { name: text }),
  testEnd: record("TestEndEvent", { name: text, error: nullable(ScriptError) }),
  clock: record("ClockEvent", { id: u32 }),
  task: record("TaskEvent", { id: u32, name: member("agent", text), file: optional(text), line: u32, request: bytes }),
  cancelTasks: record("CancelTasksEvent", { upTo: u32 }),
  reveal: record("RevealEvent", { seals: list(u32) }),
});

const bound = custom(f64, "Bound", "readBound");
const names = list(text);

export const ENGINE = {
  includes: ["envelopes.h"],
  toCore: [
    record("ScriptMessage", { file: optional(text), source: text, isPython: flag }),
    // In the buffer, the globals follow this message.
    record("RunOptions", {
      maxSteps: member("limits.steps", count),
      maxMemory: member("limits.memory", count),
      maxOutput: member("limits.output", count),
      maxDepth: member("limits.depth", count),
      maxConcurrency: member("limits.callsInFlight", count),
      promoteAt: count,
      jit: enumeration("JitMode", ["off", "whenHot", "always"]),
      seed: bits,
      canLoadModules: flag,
      strict: member("isStrict", flag),
      runsTests: flag,
      showsGlobals: flag,
      record: member("isRecorded", flag),
      ...fence,
    }),
    record("Host", {
      listsCapabilities: flag,
      ...fence,
      globals: names,
      listsModules: flag,
      modules: list(record("WovenSource", { path: text, source: text })),
    }),
    // In the buffer, the answer's value follows this message.
    record("TimedAnswer", {
      to: member("answer.request", enumeration("Request", ["call", "load", "clock", "task"])),
      id: member("answer.id", u32),
      outcome: member(
        "answer.outcome",
        enumeration("CallOutcome", [
          "returned",
          "threw",
          "notPerformed",
          "unknown",
          "notData",
          "notApproved",
          "badArguments",
          "unsafeRepeat",
          "overBudget",
          "unaccepted",
        ]),
      ),
      isDropped: member("answer.isDropped", flag),
      at: member("timing.resumptions", count),
      order: member("timing.order", u32),
    }),
    record("Stop", {
      reason: enumeration("StopReason", [
        "timeout",
        "cancelled",
        "cannotWait",
        "tooMuchData",
        "paused",
        "journalMismatch",
      ]),
      detail: text,
      blamedCall: u32,
    }),
  ],
  fromCore: [
    record("Turn", {
      events: list(Event),
      isWaiting: flag,
      resumptions: f64,
      nextTimerMs: f64,
      isHot: flag,
      outcome: maybe(record("Outcome", { value, error: nullable(ScriptError), steps: f64, peakBytes: f64 })),
    }),
    record("Compiled", { error: nullable(ScriptError) }),
    record("Checked", {
      findings: list(record("Finding", { severity: enumeration("Severity", ["error", "warning"]), ...finding })),
    }),
    record("Plan", {
      declared: names,
      referenced: names,
      undeclared: names,
      unused: names,
      ungranted: names,
      unsafe: names,
      blindSpots: names,
      bounds: list(
        record("NamedBound", {
          name: member("first", text),
          calls: member("second.calls", bound),
          value: member("second.value", bound),
          worstValue: member("second.worstValue", bound),
          notes: member("second.notes", names),
        }),
      ),
    }),
    record("LivingMesh", {
      pathways: list(
        record("LivingMesh::Strength", { name: text, type: computed("nameOf(from.type)", text), strength: f64 }),
      ),
      omittedPathways: u32,
      memoized: list(
        record("LivingMesh::Memoized", { agent: text, file: optional(text), line: u32, hits: f64, cachedResults: u32 }),
      ),
      omittedMemoized: u32,
    }),
  ],
};

const sources = record("lc::Sources", { spec: text, flow: text, tests: textMap });
const evaluators = list(record("lc::Evaluator", { group: text, id: text, version: text, testSuffix: text }));
const status = enumeration("lc::Status", ["Pass", "Fail", "Unknown"]);

/** The second binary answers in JSON, whose keys are names. */
export const TOOLS = {
  includes: ["tools/envelopes.h"],
  toCore: [
    record("Question", {
      source: text,
      line: member("position.line", u32),
      column: member("position.column", u32),
      grants: member(
        "surroundings.grants",
        list(
          record("editor::Grant", {
            name: text,
            signature: text,
            summary: text,
            ...bounds("ceilings"),
            unsafe: member("isUnsafe", flag),
            confirm: member("needsApproval", flag),
          }),
        ),
      ),
      globals: member("surroundings.globals", names),
      modules: member(
        "surroundings.modules",
        list(record("editor::WovenFile", { path: text, key: text, source: text })),
      ),
    }),
    record("GrammarOptions", {
      allowsModules: flag,
      inCodeBlock: flag,
      isReply: flag,
      capabilities: list(record("GrammarCapability", { name: text, fewest: count, most: count })),
    }),
    record("ModelReply", {
      script: text,
      hasLengthKey: member("host.hasLengthKey", flag),
      capabilities: member("host.capabilities", names),
      globals: member("host.globals", names),
    }),
    record("ModuleToCheck", { sources, name: optional(text), evaluators }),
    record("StoredEvidence", {
      status: member("evidence.status", status),
      candidateHash: member("evidence.binding.candidateHash", text),
      specHash: member("evidence.binding.specHash", text),
      testsHash: member("evidence.binding.testsHash", text),
      evaluatorVersion: member("evidence.binding.evaluatorVersion", text),
      sources,
      files: textMap,
      evaluators,
    }),
    record("lc::Launch", { id: text, modulePath: text, sources, evaluators }),
    record("lc::Reply", {
      error: optional(text),
      text: optional(text),
      models: list(record("lc::ModelInfo", { id: text, displayName: text, providerId: text, sizeBytes: f64 })),
      contextSize: f64,
      truncated: member("isTruncated", flag),
      status,
      passed: u32,
      total: u32,
      answer: record("lc::Answer", { text, onlyBlock: optional(text), hasFence: flag, isAfterReasoning: flag }),
      isModelUnavailable: flag,
    }),
  ],
  fromCore: [],
};
