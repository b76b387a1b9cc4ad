"""The tests that a change can affect, likeliest failure first."""
