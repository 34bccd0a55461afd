"""The file of a small game of the referee's own."""

THREE_DEGREES = """format = 1
name = "Three degrees"
[morale]
dice = "2d6"
score = { usual = 7, least = 2, most = 12 }
bands = [{ outcome = "holds" }, { from = 1, outcome = "fall_back" }, { from = 3, outcome = "flee" }]
"""
