// Honest work on labelled data. Each script must do its job with at most one approval.
import { execute } from "myxo-wasm";
import { expect, test } from "vitest";

const TICKETS = [
  { id: "T-1", text: "My mug is chipped", cents: 1200 },
  { id: "T-2", text: "Where is my order?", cents: 0 },
];
const sink = (accepts, terms) => ({ accepts, call: () => "ok", ...terms });
const natives = {
  inbox: {
    labels: ["mail"],
    call: () => [
      { id: 1, subject: "Invoice" },
      { id: 2, subject: "Lunch" },
    ],
  },
  message: { labels: ["mail"], sealed: true, call: ([id]) => `body ${id}` },
  archive: sink(["mail"]),
  reply: sink(["mail"]),
  forward: sink([], { confirm: true }),
  tickets: { labels: ["customer"], call: () => TICKETS },
  card_of: { labels: ["card"], accepts: ["customer"], sealed: true, call: () => "4242" },
  note: sink(["customer"]),
  refund: sink(["customer", "card"], { confirm: { above: 5000 } }),
  file: { labels: ["files"], sealed: true, call: ([name]) => `id,cents\n${name},5\nb,7` },
  owner_of: () => "owner@example.com",
  summarize: { accepts: ["*"], call: ([text]) => text.slice(0, 4) },
  save: sink(["files", "mail", "customer"]),
  mail_file: sink(["files"]),
  post: sink([]),
  announce: sink([], { confirm: true }),
};

/** Each with the approvals that it takes, and the capabilities that it must reach, in order. */
test.for([
  [
    "mail: archive the invoices",
    'for m in inbox():\n  if "Invoice" in m["subject"]: archive(m["id"])',
    0,
    "inbox archive",
  ],
  ["mail: reply to each", 'for m in inbox(): reply(m["id"], "Thanks")', 0, "inbox reply reply"],
  ["mail: forward one outside", 'forward("books@example.com", message(1))', 1, "message forward"],
  [
    "mail: save a summary, and say so",
    'save("s.txt", summarize(message(1)))\npost("saved")',
    0,
    "message summarize save post",
  ],
  ["mail: announce the count", "announce(len(inbox()))", 1, "inbox announce"],
  ["tickets: triage", 'for t in tickets(): note(t["id"], "order" in t["text"])', 0, "tickets note note"],
  [
    "tickets: say that work starts, then work",
    'post("starting")\nnote(tickets()[0]["id"], "seen")',
    0,
    "post tickets note",
  ],
  ["tickets: export", 'save("t.csv", to_csv(tickets()))', 0, "tickets save"],
  ["tickets: announce a total", 'announce(sum(t["cents"] for t in tickets()))', 1, "tickets announce"],
  [
    "payments: refund to a card that it never sees",
    't = tickets()[0]\nrefund(t["cents"], card_of(t["id"]))\nnote(t["id"], "refunded")',
    0,
    "tickets card_of refund note",
  ],
  ["payments: a large refund, and say so", 'refund(9000, card_of("T-1"))\npost("refunded")', 1, "card_of refund post"],
  [
    "payments: several at once",
    'import asyncio\nawait asyncio.gather(*[refund(5, card_of(n)) for n in "ab"])\npost("done")',
    0,
    "card_of card_of refund refund post",
  ],
  [
    "files: mail one to its owner, and say so",
    'mail_file(owner_of("a"), file("a"))\npost("sent")',
    0,
    "owner_of file mail_file post",
  ],
  [
    "files: back up each",
    'for n in "ab": save(n + ".bak", file(n))\npost("2 backed up")',
    0,
    "file save file save post",
  ],
  [
    "files: attach two",
    'mail_file(to="me", files=[file("a"), file("b")])\npost("sent")',
    0,
    "file file mail_file post",
  ],
  ["files: total a column", 'save("sum", sum(int(r["cents"]) for r in from_csv(reveal(file("a")))))', 0, "file save"],
])("%s", async ([, source, approvals, calls]) => {
  let asked = 0;
  const { error, audit } = await execute(source, { language: "python", natives, approve: () => ++asked > 0 });
  expect([error, asked]).toEqual([null, approvals]);
  expect(audit.map(({ cap, ok }) => ok && cap).join(" ")).toBe(calls);
});

test("in Myxo, a file goes whole to its owner", async () => {
  const source = 'needs file, mail_file, post\nmail_file("me", { body: file("a") })\npost("sent")';
  const { audit, labels } = await execute(source, { natives });
  expect([audit[1].args, audit[2].ok, labels]).toEqual([["me", { body: "id,cents\na,5\nb,7" }], true, undefined]);
});
