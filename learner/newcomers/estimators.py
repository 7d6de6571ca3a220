from learner.estimators import Logistic


class BetaRatio(Logistic):
    pass


class Desirability(Logistic):
    pass
