"""The screens that every mode shares: settings, controls, seats, records and text entry."""
