"""Down 100: drop down a rising shaft of one-way platforms."""
