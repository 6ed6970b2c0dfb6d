for invoice in invoices:
    if not invoice["paid"]:
        remind(invoice["email"])
