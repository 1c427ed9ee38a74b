"""Badges, sheets, cards and envelopes as PDF."""
