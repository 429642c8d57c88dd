"""The `bumpcade` command."""
