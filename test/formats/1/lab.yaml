# A room like the one in Freire et al., who give no dimensions. Furniture stands along the walls,
# so that a lap has turns both ways.
version: 1
outline: [[0, 0], [10, 0], [10, 8], [0, 8]]
obstacles:
  - [[0, 0], [2.2, 0], [2.2, 1.3], [0, 1.3]]
  - [[6.2, 6.2], [10, 6.2], [10, 8], [6.2, 8]]
  - [[5.2, 0], [6.8, 0], [6.8, 0.8], [5.2, 0.8]]
