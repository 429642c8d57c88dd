"""The same run for everyone: today's challenge, and codes for friends. No window."""
