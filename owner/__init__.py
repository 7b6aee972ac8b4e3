"""What belongs to the owner alone: saved logins, and the pages that manage a deployment."""
