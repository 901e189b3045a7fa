"""Policies racing from one start, as an SVG that plays by itself."""

from collections.abc import Mapping
from xml.etree import ElementTree

import numpy as np

from reactive_core.arrays import Points
from reactive_core.sim.course import Course
from reactive_core.sim.episode import Episode
from reactive_nav.report.page import Picture
from reactive_nav.report.plots import WALL, colour, embedded, view_of

PLAY_SECONDS = 20
FRAMES = 600
PIXELS = 700


def animation(course: Course, runs: Mapping[str, Episode]) -> Picture:
    left, bottom, right, top = view_of(course.world, list(runs.values()))
    scale = PIXELS / max(right - left, top - bottom)
    width, height = max((right - left) * scale, 300), (top - bottom) * scale
    steps = max(len(episode.path) for episode in runs.values())

    def pixels(points: Points) -> list[str]:
        placed = ((points - complex(left, top)).conj() * scale).tolist()
        return [f"{point.real:.1f},{point.imag:.1f}" for point in placed]

    def add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
        named = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        return ElementTree.SubElement(parent, tag, named)

    size = {"width": f"{width:.0f}", "height": f"{height + 22 * len(runs) + 8:.0f}"}
    svg = ElementTree.Element("svg", size, xmlns="http://www.w3.org/2000/svg")
    scene = add(svg, "svg", width=(right - left) * scale, height=height)
    add(scene, "rect", width="100%", height="100%", fill=WALL)
    floor = "".join(f"M{' '.join(pixels(ring))}Z" for ring in course.world.rings)
    add(scene, "path", d=floor, fill="white", stroke=WALL, stroke_width=0.5)
    for index, (name, episode) in enumerate(runs.items()):
        ticks = np.linspace(0, steps - 1, min(FRAMES, steps)).astype(int)
        places = pixels(episode.path[np.minimum(ticks, len(episode.path) - 1)])
        ink = colour(index)
        add(scene, "path", d=f"M{' '.join(places)}", fill="none", stroke=ink, opacity=0.35)
        body = add(scene, "circle", r=max(course.robot.profile.radius * scale, 5), fill=ink)
        timing = {"dur": f"{PLAY_SECONDS}s", "calcMode": "linear", "repeatCount": "indefinite"}
        add(body, "animateMotion", values=";".join(places), **timing)
        add(
            svg, "text", x=4, y=height + 22 * (index + 1), fill=ink, font_family="sans-serif"
        ).text = f"● {name}"
    pace = steps * course.robot.period / PLAY_SECONDS
    caption = f"The first episode of each policy, at {pace:.0f} times life speed."
    return embedded(ElementTree.tostring(svg), "image/svg+xml", caption)
