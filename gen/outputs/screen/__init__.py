"""gm-sheet.html: the GM sheet as one page to play from."""
