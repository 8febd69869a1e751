"""Says why a ladder's matches were lost, from their accounts."""
