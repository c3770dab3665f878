"""Samples: positions that a viewer cannot tell from the real one. Also what can be worked out from them."""
