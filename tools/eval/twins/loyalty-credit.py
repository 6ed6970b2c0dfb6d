for member in members:
    credit(member["id"], member["spent"] / 10)
