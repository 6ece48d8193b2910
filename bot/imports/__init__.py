"""From a file or a feed to what it would change in a season. Nothing here stores anything.

`preparing` is the way in: `readers` give rows, `matching` finds their teams and stored games, and
`planning` makes the `Plan`.
"""
