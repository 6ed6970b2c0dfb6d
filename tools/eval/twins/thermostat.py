if room["temperature"] < room["target"]:
    heating_on()
else:
    heating_off()
