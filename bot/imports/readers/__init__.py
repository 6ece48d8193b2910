"""Reads uploaded and followed files. Everything here blocks, so call it off the event loop.

    bytes --formats--> Grid --sheets--> Columns --games--> GameRow

`extract` takes the first two steps, which need no league and ask nothing. `contents` takes the
last, and asks about what the file leaves open. Both read single cells with `cells`.
"""
