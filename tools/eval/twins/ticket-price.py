def ticket_price(age):
    if age < 5:
        return 0
    if age < 18:
        return 6
    return 12 if age < 65 else 8
