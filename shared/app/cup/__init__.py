"""The Cup's screens: the table between rounds, the rounds at one computer, and the podium."""
