for sheet in timesheets:
    if sheet["hours"] > 0:
        pay(sheet["worker"], sheet["hours"] * sheet["rate"])
