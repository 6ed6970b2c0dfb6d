accept(min(quotes, key=lambda quote: quote["price"])["supplier"])
