for ticket in tickets:
    if ticket["priority"] == "high":
        escalate(ticket["id"])
    else:
        enqueue(ticket["id"])
