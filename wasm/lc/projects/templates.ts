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
    limit iterations 20, time 60m;
    policy = "local-files-v1";

    installed = await models.list();
    coder = await models.load(models.select(installed, prefer = "coder"));
    contract = freeze(${name}.spec);
    draft = checkout("${name.toLowerCase()}-app");

    // A small model does best with one file and one short list of needs at a time, and takes a ban for a suggestion.
    markup = "Write a short HTML page of plain markup. Its head links the stylesheet style.css. Its body has, in this order:\\n"
        + "1. A label that says First number, for a number input with the id a.\\n"
        + "2. A label that says Second number, for a number input with the id b.\\n"
        + "3. A label that says Operation, for a select with the id operation. Its four options have the values +, -, * and /.\\n"
        + "4. A button with the id calculate.\\n"
        + "5. A button with the id clear.\\n"
        + "6. An output element with the id result.\\n"
        + "7. A script element whose src is calculator.js.";
    behaviour = "Write JavaScript in three parts.\\n"
        + "1. A function calculate(a, b, operation) returns the answer. The operation is '+', '-', '*' or '/'. It throws an Error for a division by zero.\\n"
        + "2. A click listener on the button with the id calculate reads numbers from the inputs with the ids a and b, and the value of the select with the id operation. It shows only the answer as the text of the element with the id result, or the word Error if calculate throws.\\n"
        + "3. A click listener on the button with the id clear empties the inputs a and b, and the text of result.";
    looks = "Write three short CSS rules, for body, label and button, that make one narrow column with room between the controls.";

    // Each turn of a loop is an iteration. After the first three, only the file that a gate blames is revised.
    instructions = [markup, behaviour, looks];
    for place in [0, 1, 2] {
        draft = await coder.revise(draft, contract, file = contract.files[place], format = "source", instruction = instructions[place]);
    }

    while (!accepted(draft, contract)) {
        results = await evaluate(draft, contract);
        ruling = verify(contract, results);
        checkpoint(draft, results);
        if (ruling.status == Pass) {
            return accept(draft, results);
        } else if (ruling.status == Unknown) {
            return needs_review(results);
        }

        failure = ruling.failures[0];
        place = 1;
        if (failure.file == "index.html") {
            place = 0;
        } else if (failure.file == "style.css") {
            place = 2;
        }
        draft = await coder.revise(draft, contract, failure, file = contract.files[place], format = "source", instruction = instructions[place], tries = 4);
    }
    return unresolved();
}
`,
});

export const templates = { empty, calculator };
