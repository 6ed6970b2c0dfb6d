left = budget
for application in applications:
    if application["cost"] > left:
        break
    fund(application["id"])
    left -= application["cost"]
