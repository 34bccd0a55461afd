"""A campaign: where each creature is, the steps that move it, and how they are taken back."""
