"""What a table has taught the reader. It compares with examples, and trains nothing."""
