"""How each game makes its samples. Nothing here needs PyTorch."""
