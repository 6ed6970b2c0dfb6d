// A small module with its own evaluator and model, for the tests of projects, Apply and workspaces.
export const NOTE = {
  "Note.lcspec": `module Note version "1" {
    artifacts { file "a.txt"; file "b.txt"; }
    evaluate "notes" { hard polite = Pass("polite"); }
  }`,
  "Note.lcflow": `implement Note using "notes" {
    limit iterations 1, time 10m;
    policy = "local-files-v1";
    writer = await model("fake");
    spec = freeze(Note.spec);
    draft = checkout("out");
    checkpoint(draft);
    draft = await writer.revise(draft, spec, format = "source");
    evidence = await evaluate(draft, spec);
    verdict = verify(spec, evidence);
    if (verdict.status == Pass) { return accept(draft, evidence); }
    return unresolved();
  }`,
};

export const polite = {
  group: "notes",
  id: "polite",
  version: "1",
  evaluate: async ({ files }) => ({ status: files[0].content === "please" ? "Pass" : "Fail", message: "say please" }),
};

/** One model, whose every reply is what `answer` gives. */
export const modelsSaying = (answer) => ({
  list: async () => [{ id: "fake", displayName: "fake", providerId: "llamacpp", sizeBytes: 1 }],
  load: async () => ({
    contextSize: 16384,
    supportsGrammar: true,
    generate: async () => ({ text: await answer(), truncated: false, usage: { promptTokens: 1, completionTokens: 1 } }),
    dispose() {},
  }),
});
