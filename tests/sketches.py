"""Read the labels of a figure."""

from itertools import combinations


def sketch_of(figure):
    return figure.axes[0].collections[0].sketch


def texts(figure):
    return [item.text for item in sketch_of(figure).items if item.text]


def overlaps(sketch):
    """The labels that run into each other or off the picture."""
    boxes = []
    for item in sketch.items:
        if item.text:
            ink = item.path.vertices[item.path.codes != item.path.CLOSEPOLY]
            ink = ink * (item.x_scale, item.y_scale) + (item.x, item.y)
            boxes.append((item.text, ink.min(axis=0), ink.max(axis=0)))
    corner = (sketch.width + 1, sketch.height + 1)
    outside = [text for text, low, high in boxes if (low < -1).any() or (high > corner).any()]
    return outside + [
        (a, b)
        for (a, a_low, a_high), (b, b_low, b_high) in combinations(boxes, 2)
        if a_low[0] < b_high[0]
        and b_low[0] < a_high[0]
        and a_low[1] < b_high[1]
        and b_low[1] < a_high[1]
    ]
