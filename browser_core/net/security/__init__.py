"""What sites ask a browser to refuse. Plain values go in, and verdicts come out."""
