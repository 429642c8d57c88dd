from tests.tanks.games import game

GAMES = {"campaign": lambda: game("campaign", 30, borrow_lives=True)}
