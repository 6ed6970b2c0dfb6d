archive([project["id"] for project in projects if project["finished"]])
