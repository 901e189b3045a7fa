"""Kheperax on its own maze with 24 rays. It needs an old JAX, in an environment of its own:

uv pip install kheperax==0.2.0 jax==0.4.28 jaxlib==0.4.28 "numpy<2"

pip itself can search for many minutes for versions that fit.
"""

import json
import os
import time

os.sched_setaffinity(0, {0})


def measure(batch):
    import jax
    import jax.numpy as jnp
    from kheperax.tasks.config import KheperaxConfig
    from kheperax.tasks.main import KheperaxTask

    config, key = KheperaxConfig.get_default(), jax.random.PRNGKey(0)
    config.robot = config.robot.replace(
        laser_angles=jnp.linspace(-jnp.pi, jnp.pi, 24, endpoint=False)
    )
    task, network, score = KheperaxTask.create_default_task(config, key)
    weights = jax.vmap(network.init)(
        jax.random.split(key, batch), jnp.zeros((batch, task.observation_size))
    )
    score = jax.jit(score)
    score(weights, key)[0].block_until_ready()
    began = time.perf_counter()
    score(weights, key)[0].block_until_ready()
    rate = batch * config.episode_length / (time.perf_counter() - began)
    walls = config.maze.walls
    return rate, jnp.stack([walls.p1.x, walls.p1.y, walls.p2.x, walls.p2.y], axis=1).tolist()


if __name__ == "__main__":
    print(json.dumps(max(map(measure, (16, 128, 512)))))
