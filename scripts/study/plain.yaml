# The default settings without the redundant constraints.
redundant: false
