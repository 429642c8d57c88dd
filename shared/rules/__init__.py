"""What rules are built from: exact shapes and tests, seeded chance, and state layouts."""
