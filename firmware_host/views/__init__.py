"""What one audience may know, laid out in rows that fit a panel."""
