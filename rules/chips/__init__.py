"""Chip combat: badge numbers give the order, and secret bids decide the hits."""
