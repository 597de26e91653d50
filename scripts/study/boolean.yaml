# The default settings with the other model.
model: boolean
