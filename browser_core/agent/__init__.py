"""What an agent sees and does: snapshots, reading, actions and change reports."""
