"""What an opponent's dossier goes on to ask: its eleven, its habits, its phases of play, and how it suits us."""
