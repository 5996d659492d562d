"""What runs came to and cost, read from their records."""
