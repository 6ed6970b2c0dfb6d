totals = {}
for sale in sales:
    totals[sale["vendor"]] = totals.get(sale["vendor"], 0) + sale["amount"]
for vendor, amount in totals.items():
    payout(vendor, amount)
