for server in servers:
    if status(server) == "down":
        restart(server)
