# Python runs behind the same fence. The host's ceilings refuse what is too much.
paid = []
for bill in sorted(invoices(), key=lambda bill: bill["amount"]):
    try:
        pay(bill["amount"], bill["payee"])
        paid.append(bill)
    except PermissionError as refusal:
        print(f"{bill['payee']}: {refusal}")

print(f"Paid {sum(bill['amount'] for bill in paid):,} to {len(paid)} payees")
