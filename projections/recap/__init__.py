"""The story so far: in prose that people would read, or blow by blow."""
