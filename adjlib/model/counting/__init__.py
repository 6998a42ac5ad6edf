"""Orderers that count or regress, and need no torch: baselines, the noun, one scalar, blends."""
