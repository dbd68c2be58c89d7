"""Tables as people save them, for events and outside tables alike."""
