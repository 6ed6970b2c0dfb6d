def shift_hour(hour, change):
    return (hour + change) % 24
