for account, balance in balances.items():
    if balance < 0:
        freeze(account)
