"""The parts that the main menu, the roster, the missions screen, the war table and the comparison are built from."""
