RELIABILITY: dict[str, float] = {}
