"""The layouts of news databases' exports, whichever file format carries them."""
