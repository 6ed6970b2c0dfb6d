print(max(players, key=lambda player: player["score"])["name"])
