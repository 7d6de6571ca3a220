from typing import Any

from learner.features.packing import Features, Measures


class MessageFeatures(Features):
    def read(self, facts: Any) -> Measures:
        raise NotImplementedError
