"""Proofs with real DSH hosts as the judge."""
