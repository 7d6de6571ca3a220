from typing import Any

from learner.features.packing import Features, Measures


class NewcomerFeatures(Features):
    def read(self, facts: Any) -> Measures:
        raise NotImplementedError
