"""Phones as pads: a web page served on the LAN, and the devices that its visitors become."""
