"""What may be stored: row checks, team identity, and the gates on a whole download."""
