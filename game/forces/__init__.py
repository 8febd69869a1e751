"""From a scenario and a launch to the force plan; putting that plan on the field; the ledger."""
