// The files of a one-function LC module, for a flow to run on.

export const DOUBLE = {
  "Double.lcspec": `module Double version "1" {
    target { language = JavaScript; }
    description = "Export double(n), which gives twice n.";
    artifacts { file "double.js"; }
    evaluate "js-v1" { hard tests = Pass("js-tests-v1"); }
  }`,
  "Double.lcflow": `implement Double using "js-v1" {
    limit iterations 2, time 5m, cost 0usd;
    policy = "local-files-v1";
    available = await models.list(provider = "llamacpp");
    developer = await models.load(models.select(available));
    spec = freeze(Double.spec);
    candidate = checkout("out");
    feedback = none;
    while (!accepted(candidate, spec)) {
      candidate = await developer.revise(candidate, spec, feedback, format = "source");
      evidence = await evaluate(candidate, spec);
      verdict = verify(spec, evidence);
      if (verdict.status == Pass) { return accept(candidate, evidence); }
      feedback = verdict.violations;
    }
    return unresolved();
  }`,
  "Double.test.js": `import { double } from "./double.js";
    test("doubles", () => assert(double(5) === 10));`,
};
