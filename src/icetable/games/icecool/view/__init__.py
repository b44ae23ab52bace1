"""What a seat is shown: the board, the steps in words, and the films of flicks."""
