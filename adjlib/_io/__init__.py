"""Input and output that every layer needs: text, atomic files, caches, downloads, progress."""
