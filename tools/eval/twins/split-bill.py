for guest in guests:
    request_money(guest, bill / len(guests))
