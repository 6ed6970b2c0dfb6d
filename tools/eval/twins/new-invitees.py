for contact in contacts:
    if contact not in members:
        invite(contact)
