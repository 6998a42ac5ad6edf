"""Refit the classifier that extends the dictionary of kinds: python -m tools.kinds"""

import numpy as np
from safetensors.numpy import save

from adjlib.model.kinds import WEIGHTS, classifier, dictionary, features

if __name__ == "__main__":
    fitted = classifier().fit(features(list(dictionary())), list(dictionary().values()))
    arrays = {"slopes": fitted.coef_, "intercepts": fitted.intercept_}
    WEIGHTS.write_bytes(save({k: np.ascontiguousarray(v, np.float16) for k, v in arrays.items()}))
