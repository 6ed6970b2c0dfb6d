// The sources that a new module starts with.

interface Pair {
  spec: string;
  flow: string;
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
    markup = "Write a short HTML page with plain markup. Its head has only <title>Calculator</title> and <link rel='stylesheet' href='style.css'>. Its body has, in this order:\\n"
        + "- <input type='number' id='a'> and <input type='number' id='b'>, each with a <label for>\\n"
        + "- <select id='operation'> with a <label for>, and four options whose values are +, -, * and /\\n"
        + "- <button id='calculate'>Calculate</button> and <button id='clear'>Clear</button>\\n"
        + "- <output id='result'></output>\\n"
        + "- <script src='calculator.js'></script>";
    behaviour = "Write JavaScript in three parts.\\n"
        + "1. function calculate(a, b, operation) switches on operation, which is '+', '-', '*' or '/', and returns the answer. For '/' with b equal to 0 it throws new Error('Cannot divide by zero').\\n"
        + "2. A click listener on document.getElementById('calculate') calls calculate with the Number values of the elements 'a' and 'b' and the value of 'operation'. It sets the textContent of 'result' to the answer, or in a catch block to the error's message.\\n"
        + "3. A click listener on document.getElementById('clear') sets the values of 'a', 'b' and 'result' to ''.";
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
