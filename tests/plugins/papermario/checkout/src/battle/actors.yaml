- Woodlouse:
    level: 3
