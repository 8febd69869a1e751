"""What the lab's HTML pages share."""
