for loan in loans:
    if loan["days_overdue"] > 0:
        fine(loan["reader"], min(loan["days_overdue"] * 2, 20))
