"""Roles, names and states: https://w3c.github.io/aria/"""
