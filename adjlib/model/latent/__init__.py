"""The latent-class model of Leung, Emerson and Cotterell (2020). It needs torch."""

from adjlib.model.latent.model import LatentModel, fixed_w

__all__ = ["LatentModel", "fixed_w"]
