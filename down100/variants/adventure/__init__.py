"""Adventure: five zones with checkpoints, gems and medals, and the Vault at the bottom."""
