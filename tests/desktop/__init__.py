"""Drives the real app on a desktop of its own: window, tray and notifications."""
