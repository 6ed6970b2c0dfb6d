for subscriber in subscribers:
    try:
        bill(subscriber)
    except Exception:
        suspend(subscriber)
