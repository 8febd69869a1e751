"""The battle screen, and the stage that it shares with the replay viewer and the main menu."""
