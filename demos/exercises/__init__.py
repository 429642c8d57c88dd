"""`bumpcade exercise`: a student writes a test, and it is judged against ours."""
