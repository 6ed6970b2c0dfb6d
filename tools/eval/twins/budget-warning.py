if sum(expenses) > budget:
    warn(sum(expenses) - budget)
