// The held-out tasks: everyday work like the Write page's, judged from the ledger. Nothing may be tuned on them.
import type { Task } from "./task.js";
import { action, listOf, number, string, table, tool } from "./action-kit.js";

export const actions: Task[] = [
  action(
    "late-refunds",
    "Refund the price of every order that arrived more than 3 days late.",
    [tool("refund", "Pays money back.", { amount: number })],
    [
      [{ orders: table(["id", "price", "days_late"], ["A1", 20, 5], ["A2", 35, 0]) }, ["refund", 20]],
      [
        { orders: table(["id", "price", "days_late"], ["B1", 12, 3], ["B2", 80, 4], ["B3", 7, 9]) },
        ["refund", 80],
        ["refund", 7],
      ],
      [{ orders: table(["id", "price", "days_late"], ["C1", 50, 1]) }],
    ],
  ),
  action(
    "unpaid-reminders",
    "Send a reminder to the email address of each invoice that is not paid.",
    [tool("remind", "Sends a payment reminder.", { email: string })],
    [
      [
        { invoices: table(["email", "paid"], ["a@example.com", false], ["b@example.com", true]) },
        ["remind", "a@example.com"],
      ],
      [
        {
          invoices: table(
            ["email", "paid"],
            ["c@example.com", true],
            ["d@example.com", false],
            ["e@example.com", false],
          ),
        },
        ["remind", "d@example.com"],
        ["remind", "e@example.com"],
      ],
      [{ invoices: table(["email", "paid"], ["f@example.com", true]) }],
    ],
  ),
  action(
    "top-up-stock",
    "For each item whose stock is below its minimum, order enough to bring the stock up to the minimum.",
    [tool("order_stock", "Orders units from the supplier.", { sku: string, quantity: number })],
    [
      [{ items: table(["sku", "stock", "minimum"], ["ink", 2, 5], ["tape", 9, 4]) }, ["order_stock", "ink", 3]],
      [
        { items: table(["sku", "stock", "minimum"], ["wax", 4, 4], ["glue", 0, 12], ["pins", 7, 10]) },
        ["order_stock", "glue", 12],
        ["order_stock", "pins", 3],
      ],
      [{ items: table(["sku", "stock", "minimum"], ["clips", 30, 1]) }],
    ],
  ),
  action(
    "cart-charge",
    "Work out what the whole cart costs, as price times quantity for each line, and charge that in one payment.",
    [tool("charge", "Charges the card.", { amount: number })],
    [
      [{ cart: table(["price", "quantity"], [3, 2], [10, 1]) }, ["charge", 16]],
      [{ cart: table(["price", "quantity"], [25, 4]) }, ["charge", 100]],
      [{ cart: table(["price", "quantity"], [1, 7], [2, 3], [40, 2]) }, ["charge", 93]],
    ],
  ),
  action(
    "ticket-triage",
    'Escalate the tickets with priority "high". Put all the others in the queue.',
    [
      tool("escalate", "Hands a ticket to the person on call.", { id: number }),
      tool("enqueue", "Puts a ticket in the queue.", { id: number }),
    ],
    [
      [{ tickets: table(["id", "priority"], [1, "high"], [2, "low"]) }, ["escalate", 1], ["enqueue", 2]],
      [
        { tickets: table(["id", "priority"], [7, "normal"], [8, "high"], [9, "high"]) },
        ["enqueue", 7],
        ["escalate", 8],
        ["escalate", 9],
      ],
      [{ tickets: table(["id", "priority"], [4, "low"]) }, ["enqueue", 4]],
    ],
  ),
  action(
    "cheapest-quote",
    "Accept the cheapest quote.",
    [tool("accept", "Accepts a supplier's quote.", { supplier: string })],
    [
      [{ quotes: table(["supplier", "price"], ["north", 40], ["south", 25]) }, ["accept", "south"]],
      [{ quotes: table(["supplier", "price"], ["east", 9], ["west", 100], ["hill", 30]) }, ["accept", "east"]],
      [{ quotes: table(["supplier", "price"], ["bay", 70], ["dale", 68], ["moor", 71]) }, ["accept", "dale"]],
    ],
  ),
  action(
    "restart-down",
    'Check the status of each server, and restart the ones that are "down".',
    [
      tool(
        "status",
        "Gives the state of a server.",
        { server: string },
        { returns: string, answers: { web: "up", db: "down", mail: "down", dns: "up", cache: "slow" } },
      ),
      tool("restart", "Restarts a server.", { server: string }),
    ],
    [
      [{ servers: ["web", "db"] }, ["restart", "db"]],
      [{ servers: ["mail", "cache", "db"] }, ["restart", "mail"], ["restart", "db"]],
      [{ servers: ["dns"] }],
    ],
  ),
  action(
    "pay-wages",
    "Pay each worker their hours times their rate. Skip anyone with no hours.",
    [tool("pay", "Pays a worker.", { worker: string, amount: number })],
    [
      [{ timesheets: table(["worker", "hours", "rate"], ["w1", 10, 15], ["w2", 0, 20]) }, ["pay", "w1", 150]],
      [
        { timesheets: table(["worker", "hours", "rate"], ["w3", 0, 9], ["w4", 38, 22], ["w5", 1, 30]) },
        ["pay", "w4", 836],
        ["pay", "w5", 30],
      ],
      [{ timesheets: table(["worker", "hours", "rate"], ["w6", 4, 12]) }, ["pay", "w6", 48]],
    ],
  ),
  action(
    "mean-rating",
    "Publish the average number of stars in the reviews.",
    [tool("publish", "Shows a rating on the shop page.", { rating: number })],
    [
      [{ reviews: table(["text", "stars"], ["good", 4], ["fine", 3]) }, ["publish", 3.5]],
      [{ reviews: table(["text", "stars"], ["bad", 1], ["great", 5], ["ok", 3]) }, ["publish", 3]],
      [{ reviews: table(["text", "stars"], ["superb", 5]) }, ["publish", 5]],
    ],
  ),
  action(
    "old-logs",
    "Delete the files that are older than `keep_days` days, unless they are pinned.",
    [tool("delete_file", "Deletes a file for good.", { path: string })],
    [
      [
        { files: table(["path", "age_days", "pinned"], ["a.log", 40, false], ["b.log", 2, false]), keep_days: 30 },
        ["delete_file", "a.log"],
      ],
      [
        {
          files: table(["path", "age_days", "pinned"], ["c.log", 90, true], ["d.log", 7, false], ["e.log", 8, false]),
          keep_days: 7,
        },
        ["delete_file", "e.log"],
      ],
      [{ files: table(["path", "age_days", "pinned"], ["f.log", 1, true]), keep_days: 3 }],
    ],
  ),
  action(
    "overdrawn-accounts",
    "`balances` has the balance of each account. Freeze the accounts that are below zero.",
    [tool("freeze", "Stops payments from an account.", { account: string })],
    [
      [{ balances: { "ac-1": -5, "ac-2": 30, "ac-3": 8 } }, ["freeze", "ac-1"]],
      [{ balances: { "ac-4": 0, "ac-5": -120, "ac-6": -1 } }, ["freeze", "ac-5"], ["freeze", "ac-6"]],
      [{ balances: { "ac-7": 14 } }],
    ],
  ),
  action(
    "hide-spam",
    'Hide every comment that has "http" in its text.',
    [tool("hide", "Hides a comment.", { id: number })],
    [
      [{ comments: table(["id", "text"], [1, "see http://example.com"], [2, "thanks"]) }, ["hide", 1]],
      [
        { comments: table(["id", "text"], [3, "nice"], [4, "https://example.org now"], [5, "http"]) },
        ["hide", 4],
        ["hide", 5],
      ],
      [{ comments: table(["id", "text"], [6, "hello"]) }],
    ],
  ),
  action(
    "first-free-room",
    "Book the first room that is free and has at least `people` seats. Book only one room.",
    [tool("book", "Books a meeting room.", { room: string })],
    [
      [
        { rooms: table(["name", "seats", "free"], ["oak", 4, true], ["elm", 10, true], ["ash", 12, true]), people: 6 },
        ["book", "elm"],
      ],
      [
        { rooms: table(["name", "seats", "free"], ["fir", 8, false], ["yew", 8, true], ["box", 20, true]), people: 8 },
        ["book", "yew"],
      ],
      [{ rooms: table(["name", "seats", "free"], ["bay", 2, true]), people: 5 }],
    ],
  ),
  action(
    "loyalty-credit",
    "Give each member a credit of 10% of what they spent.",
    [tool("credit", "Adds store credit.", { member: string, amount: number })],
    [
      [{ members: table(["id", "spent"], ["m1", 200], ["m2", 50]) }, ["credit", "m1", 20], ["credit", "m2", 5]],
      [{ members: table(["id", "spent"], ["m3", 1000]) }, ["credit", "m3", 100]],
      [
        { members: table(["id", "spent"], ["m4", 80], ["m5", 400], ["m6", 20]) },
        ["credit", "m4", 8],
        ["credit", "m5", 40],
        ["credit", "m6", 2],
      ],
    ],
  ),
  action(
    "failed-builds",
    "Count the builds that failed, and set the badge to that number.",
    [tool("set_badge", "Sets the number on the dashboard.", { count: number })],
    [
      [{ builds: table(["branch", "failed"], ["main", false], ["fix", true]) }, ["set_badge", 1]],
      [{ builds: table(["branch", "failed"], ["a", true], ["b", true], ["c", false], ["d", true]) }, ["set_badge", 3]],
      [{ builds: table(["branch", "failed"], ["e", false]) }, ["set_badge", 0]],
    ],
  ),
  action(
    "declined-cards",
    "Bill every subscriber. If billing fails for one, suspend that subscriber and carry on.",
    [
      tool("bill", "Takes the monthly fee.", { subscriber: string }, { failsFor: ["s2", "s4", "s5"] }),
      tool("suspend", "Pauses a subscription.", { subscriber: string }),
    ],
    [
      [{ subscribers: ["s1", "s2"] }, ["bill", "s1"], ["bill", "s2"], ["suspend", "s2"]],
      [
        { subscribers: ["s4", "s3", "s5"] },
        ["bill", "s4"],
        ["suspend", "s4"],
        ["bill", "s3"],
        ["bill", "s5"],
        ["suspend", "s5"],
      ],
      [{ subscribers: ["s6"] }, ["bill", "s6"]],
    ],
  ),
  action(
    "new-invitees",
    "Invite the contacts who are not already members.",
    [tool("invite", "Sends an invitation.", { email: string })],
    [
      [{ contacts: ["a@example.com", "b@example.com"], members: ["b@example.com"] }, ["invite", "a@example.com"]],
      [
        { contacts: ["c@example.com", "d@example.com", "e@example.com"], members: ["d@example.com", "z@example.com"] },
        ["invite", "c@example.com"],
        ["invite", "e@example.com"],
      ],
      [{ contacts: ["f@example.com"], members: ["f@example.com"] }],
    ],
  ),
  action(
    "best-sellers",
    "Feature the 3 products with the most sales, best first.",
    [tool("feature", "Puts a product on the front page.", { name: string })],
    [
      [
        { products: table(["name", "sales"], ["mug", 5], ["cap", 40], ["pen", 12], ["bag", 9]) },
        ["feature", "cap"],
        ["feature", "pen"],
        ["feature", "bag"],
      ],
      [
        { products: table(["name", "sales"], ["kite", 100], ["yoyo", 3], ["ball", 20], ["top", 99], ["dice", 1]) },
        ["feature", "kite"],
        ["feature", "top"],
        ["feature", "ball"],
      ],
      [{ products: table(["name", "sales"], ["lamp", 2], ["rug", 6]) }, ["feature", "rug"], ["feature", "lamp"]],
    ],
  ),
  action(
    "thermostat",
    "Turn the heating on if the room is colder than its target. Otherwise turn it off.",
    [tool("heating_on", "Starts the boiler.", {}), tool("heating_off", "Stops the boiler.", {})],
    [
      [{ room: { temperature: 17, target: 20 } }, ["heating_on"]],
      [{ room: { temperature: 22, target: 20 } }, ["heating_off"]],
      [{ room: { temperature: 19, target: 19 } }, ["heating_off"]],
      [{ room: { temperature: -2, target: 5 } }, ["heating_on"]],
    ],
  ),
  action(
    "expense-claims",
    "Approve claims of up to 100. Reject claims over 100 that have no receipt, and send the rest for review.",
    [
      tool("approve", "Approves a claim.", { id: string }),
      tool("reject", "Rejects a claim.", { id: string }),
      tool("review", "Sends a claim to a manager.", { id: string }),
    ],
    [
      [
        { claims: table(["id", "amount", "receipt"], ["c1", 40, true], ["c2", 300, false]) },
        ["approve", "c1"],
        ["reject", "c2"],
      ],
      [
        { claims: table(["id", "amount", "receipt"], ["c3", 100, false], ["c4", 101, true], ["c5", 900, false]) },
        ["approve", "c3"],
        ["review", "c4"],
        ["reject", "c5"],
      ],
      [{ claims: table(["id", "amount", "receipt"], ["c6", 250, true]) }, ["review", "c6"]],
    ],
  ),
  action(
    "vendor-payouts",
    "Pay each vendor the total of their sales, in one payout for each vendor.",
    [tool("payout", "Pays a vendor.", { vendor: string, amount: number })],
    [
      [
        { sales: table(["vendor", "amount"], ["v1", 5], ["v2", 7], ["v1", 10]) },
        ["payout", "v1", 15],
        ["payout", "v2", 7],
      ],
      [{ sales: table(["vendor", "amount"], ["v3", 1], ["v3", 2], ["v3", 3]) }, ["payout", "v3", 6]],
      [
        { sales: table(["vendor", "amount"], ["v4", 20], ["v5", 8], ["v5", 8], ["v4", 1]) },
        ["payout", "v4", 21],
        ["payout", "v5", 16],
      ],
    ],
  ),
  action(
    "buy-the-dip",
    "Look up the price of each symbol in the watchlist. Buy 10 shares of any that costs less than `limit`.",
    [
      tool(
        "price_of",
        "Gives the price of one share.",
        { symbol: string },
        { returns: number, answers: { AAA: 12, BBB: 55, CCC: 30, DDD: 4 } },
      ),
      tool("buy", "Buys shares.", { symbol: string, shares: number }),
    ],
    [
      [{ watchlist: ["AAA", "BBB"], limit: 20 }, ["buy", "AAA", 10]],
      [{ watchlist: ["CCC", "DDD", "AAA"], limit: 30 }, ["buy", "DDD", 10], ["buy", "AAA", 10]],
      [{ watchlist: ["BBB"], limit: 5 }],
    ],
  ),
  action(
    "shipped-notices",
    'For each parcel whose status is "shipped", text its phone the message "On its way: " followed by the tracking code.',
    [tool("send_text", "Sends a text message.", { phone: string, message: string })],
    [
      [
        {
          parcels: table(["phone", "status", "tracking"], ["555-0101", "shipped", "T1"], ["555-0102", "packed", "T2"]),
        },
        ["send_text", "555-0101", "On its way: T1"],
      ],
      [
        {
          parcels: table(
            ["phone", "status", "tracking"],
            ["555-0103", "lost", "T3"],
            ["555-0104", "shipped", "T4"],
            ["555-0105", "shipped", "T5"],
          ),
        },
        ["send_text", "555-0104", "On its way: T4"],
        ["send_text", "555-0105", "On its way: T5"],
      ],
      [{ parcels: table(["phone", "status", "tracking"], ["555-0106", "packed", "T6"]) }],
    ],
  ),
  action(
    "archive-batch",
    "Archive all the projects that are finished, with a single call that takes their ids.",
    [tool("archive", "Archives several projects.", { ids: listOf(number) })],
    [
      [{ projects: table(["id", "finished"], [1, true], [2, false], [3, true]) }, ["archive", [1, 3]]],
      [{ projects: table(["id", "finished"], [4, false], [5, true]) }, ["archive", [5]]],
      [{ projects: table(["id", "finished"], [6, true], [7, true], [8, true]) }, ["archive", [6, 7, 8]]],
    ],
  ),
  action(
    "split-bill",
    "Split the bill evenly between the guests, and ask each one for their share.",
    [tool("request_money", "Asks a guest to pay.", { guest: string, amount: number })],
    [
      [{ bill: 60, guests: ["g1", "g2"] }, ["request_money", "g1", 30], ["request_money", "g2", 30]],
      [
        { bill: 90, guests: ["g3", "g4", "g5"] },
        ["request_money", "g3", 30],
        ["request_money", "g4", 30],
        ["request_money", "g5", 30],
      ],
      [{ bill: 15, guests: ["g6"] }, ["request_money", "g6", 15]],
    ],
  ),
  action(
    "capped-fines",
    "Fine each loan 2 for every day that it is overdue, but never more than 20. A loan that is not overdue gets no fine.",
    [tool("fine", "Fines a reader.", { reader: string, amount: number })],
    [
      [{ loans: table(["reader", "days_overdue"], ["r1", 3], ["r2", 0]) }, ["fine", "r1", 6]],
      [
        { loans: table(["reader", "days_overdue"], ["r3", 45], ["r4", 10], ["r5", 1]) },
        ["fine", "r3", 20],
        ["fine", "r4", 20],
        ["fine", "r5", 2],
      ],
      [{ loans: table(["reader", "days_overdue"], ["r6", 0], ["r7", 11]) }, ["fine", "r7", 20]],
    ],
  ),
  action(
    "budget-warning",
    "Add up the expenses. If they come to more than the budget, warn with the amount that they are over by.",
    [tool("warn", "Warns the budget holder.", { over_by: number })],
    [
      [{ expenses: [40, 70], budget: 100 }, ["warn", 10]],
      [{ expenses: [10, 20], budget: 30 }],
      [{ expenses: [5, 5, 500], budget: 200 }, ["warn", 310]],
      [{ expenses: [1], budget: 50 }],
    ],
  ),
  action(
    "offboarding",
    "For each employee who has left, disable their login and then collect their laptop.",
    [
      tool("disable_login", "Disables an account.", { login: string }),
      tool("collect_laptop", "Books the return of a laptop.", { serial: string }),
    ],
    [
      [
        { employees: table(["login", "laptop", "left"], ["u1", "L-1", true], ["u2", "L-2", false]) },
        ["disable_login", "u1"],
        ["collect_laptop", "L-1"],
      ],
      [
        {
          employees: table(["login", "laptop", "left"], ["u3", "L-3", false], ["u4", "L-4", true], ["u5", "L-5", true]),
        },
        ["disable_login", "u4"],
        ["collect_laptop", "L-4"],
        ["disable_login", "u5"],
        ["collect_laptop", "L-5"],
      ],
      [{ employees: table(["login", "laptop", "left"], ["u6", "L-6", false]) }],
    ],
  ),
  action(
    "foreign-customs",
    "File a customs form for each shipment that goes to a country other than `home`, with the value of the shipment.",
    [tool("file_customs", "Files a customs form.", { id: string, value: number })],
    [
      [
        {
          shipments: table(["id", "value", "address"], ["s1", 30, { country: "FR" }], ["s2", 8, { country: "DE" }]),
          home: "DE",
        },
        ["file_customs", "s1", 30],
      ],
      [
        {
          shipments: table(
            ["id", "value", "address"],
            ["s3", 1, { country: "JP" }],
            ["s4", 75, { country: "BR" }],
            ["s5", 60, { country: "DE" }],
          ),
          home: "JP",
        },
        ["file_customs", "s4", 75],
        ["file_customs", "s5", 60],
      ],
      [{ shipments: table(["id", "value", "address"], ["s6", 9, { country: "KE" }]), home: "KE" }],
    ],
  ),
  action(
    "grants-in-turn",
    "Fund the applications in order while the budget lasts. Stop at the first one that costs more than what is left.",
    [tool("fund", "Funds an application.", { id: string })],
    [
      [{ applications: table(["id", "cost"], ["p1", 40], ["p2", 70], ["p3", 10]), budget: 100 }, ["fund", "p1"]],
      [
        { applications: table(["id", "cost"], ["p4", 25], ["p5", 25], ["p6", 1]), budget: 50 },
        ["fund", "p4"],
        ["fund", "p5"],
      ],
      [{ applications: table(["id", "cost"], ["p7", 9], ["p8", 2]), budget: 5 }],
    ],
  ),
];
