"""pytest: its adapter and its warm runner."""
