// The Write page's parts, as a visitor finds them.

export function writePageOn(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const button = (name) => page.getByRole("button", { name, exact: true });
  return {
    region,
    button,
    task: page.getByLabel("What should the script do?"),
    grammar: page.getByRole("switch", { name: "Use the grammar" }),
    grant: (name) => page.getByRole("group", { name, exact: true }),
    script: async () => (await region("Script").locator(".cm-line").allTextContents()).join("\n"),
    output: () => region("Output").locator(".cm-line").allTextContents(),

    /** Presses a button that sets the model to work, and gives the summary of its attempts. */
    async ask(name = "Write the script") {
      const status = region("Attempts").getByRole("status");
      const before = await region("Attempts").textContent();
      await button(name).click();
      const isOver = ([card, before]) => card.textContent !== before && card.querySelector("progress") === null;
      await page.waitForFunction(isOver, [await region("Attempts").elementHandle(), before], { polling: 50 });
      return status.textContent();
    },

    /** Gives the outcome's headline. */
    async approve() {
      const earlier = await region("Outcome").getByText("Steps").elementHandles();
      await button("Approve and run").click();
      await Promise.all(earlier.map((figure) => figure.waitForElementState("hidden")));
      await region("Outcome").getByText("Steps").waitFor();
      return region("Outcome").getByRole("heading").textContent();
    },

    /** Each row as its call and its outcome. */
    ledger: () =>
      region("Ledger")
        .locator("tbody tr")
        .evaluateAll((rows) => rows.map((row) => `${row.querySelector("code").textContent} ${row.className}`)),
  };
}
