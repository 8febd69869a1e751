"""What came back from a blind playtest, verified, added up and set beside the bots' results."""
