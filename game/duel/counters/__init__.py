"""Counters: policies learned against one player, from their recorded duels."""
