"""Networks to test on: one in memory, and sealed hosts for real sockets."""
