for employee in employees:
    if employee["left"]:
        disable_login(employee["login"])
        collect_laptop(employee["laptop"])
