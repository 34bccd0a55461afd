"""A version 1 fight, in the four games that had one."""
