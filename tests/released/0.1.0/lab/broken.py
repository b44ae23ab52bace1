class Agent:
    def choose(self, state):
        raise ValueError("no move")
