def parse_settings(text):
    return dict(pair.split("=") for pair in text.split(";"))
