def make_tracker():
    record = 0

    def track(score):
        nonlocal record
        record = max(record, score)
        return record

    return track
