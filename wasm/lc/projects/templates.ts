// The sources that a new module starts with.

interface Pair {
  spec: string;
  flow: string;
  tests?: string;
}

const empty = (name: string): Pair => ({
  spec: `module ${name} version "1" {
    description = "Say here what ${name} must do.";

    artifacts {
        file "main.js";
    }

    // Until this names a real evaluator, nothing can be accepted. To use tests of your own,
    // write ${name}.test.js and name the group "js-v1" and the evaluator "js-tests-v1".
    evaluate "placeholder" {
        hard works = Pass("placeholder");
    }
}
`,
  flow: `implement ${name} using "placeholder" {
    limit iterations 3, time 10m;
    policy = "local-files-v1";

    return unresolved("This flow has no steps yet.");
}
`,
});

const calculator = (name: string): Pair => ({
  spec: `module ${name} version "1" {
    target {
        language = JavaScript;
    }

    description = "A web page that adds, subtracts, multiplies or divides two numbers, and says so when asked to divide by zero. It is three plain files and loads nothing else.";

    artifacts {
        file "index.html";
        file "calculator.js";
        file "style.css";
    }

    evaluate "calculator-v1" {
        hard sums = Pass("calculator-arithmetic-v1");
        hard page = Pass("calculator-ui-v1");
    }
}
`,
  flow: `implement ${name} using "calculator-v1" {
    limit iterations 5, time 60m;
    policy = "local-files-v1";

    installed = await models.list();
    coder = await models.load(models.select(installed, prefer = "coder"));
    contract = freeze(${name}.spec);
    draft = checkout("${name.toLowerCase()}-app");
    failures = none;

    // A small model does best with one file and one short list of needs at a time, and takes a ban for a suggestion.
    markup = "Write a short HTML page with plain markup. Its head has only <title>Calculator</title> and <link rel='stylesheet' href='style.css'>. Its body has these 7 lines:\\n"
        + "1. <label>First <input type='number' id='a'></label>\\n"
        + "2. <label>Second <input type='number' id='b'></label>\\n"
        + "3. <select id='operation' aria-label='Operation'>, with four options whose values are +, -, * and /\\n"
        + "4. <button id='calculate'>Calculate</button>\\n"
        + "5. <button id='clear'>Clear</button>\\n"
        + "6. <output id='result'></output>\\n"
        + "7. <script src='calculator.js'></script>";
    behaviour = "Write JavaScript in three parts.\\n"
        + "1. function calculate(a, b, operation) switches on operation, which is '+', '-', '*' or '/', and returns the answer. For '/' with b equal to 0 it throws new Error('Cannot divide by zero').\\n"
        + "2. document.getElementById('calculate').addEventListener('click', ...) reads a = Number(document.getElementById('a').value), b likewise, and operation = document.getElementById('operation').value. In a try block it sets document.getElementById('result').textContent to calculate(a, b, operation). The catch block sets it to 'Error'.\\n"
        + "3. document.getElementById('clear').addEventListener('click', ...) sets the value of 'a' and of 'b' to '', and the textContent of 'result' to ''.";
    looks = "Write three short CSS rules, for body, label and button, that make one narrow column with room between the controls.";

    while (!accepted(draft, contract)) {
        draft = await coder.revise(draft, contract, failures, file = "index.html", format = "source", instruction = markup);
        draft = await coder.revise(draft, contract, failures, file = "calculator.js", format = "source", instruction = behaviour);
        draft = await coder.revise(draft, contract, failures, file = "style.css", format = "source", instruction = looks);

        results = await evaluate(draft, contract);
        ruling = verify(contract, results);
        checkpoint(draft, results);
        if (ruling.status == Pass) {
            return accept(draft, results);
        } else if (ruling.status == Unknown) {
            return needs_review(results);
        }
        failures = ruling.violations;
    }
    return unresolved();
}
`,
});

export const templates = { empty, calculator };
