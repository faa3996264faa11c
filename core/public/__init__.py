"""What players may see. Every output for them is given these values, and nothing else."""
