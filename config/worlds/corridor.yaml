# The straight run of Siddique et al., for a Khepera: up to the end wall and back.
version: 1
outline: [[0, 0], [0.8, 0], [0.8, 0.15], [0, 0.15]]
starts: [[0.06, 0.075, 0]]
