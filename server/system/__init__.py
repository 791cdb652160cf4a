"""The machine: its clock, network, keys, certificate and health."""
