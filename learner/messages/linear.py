from learner.estimators import Logistic


class Linear(Logistic):
    pass
