for file in files:
    if file["age_days"] > keep_days and not file["pinned"]:
        delete_file(file["path"])
