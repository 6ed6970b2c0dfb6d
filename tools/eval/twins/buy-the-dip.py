for symbol in watchlist:
    if price_of(symbol) < limit:
        buy(symbol, 10)
