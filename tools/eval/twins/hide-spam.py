for comment in comments:
    if "http" in comment["text"]:
        hide(comment["id"])
