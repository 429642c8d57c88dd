"""Right and wrong solutions of every exercise, as source text, by which the judge is judged.

A slip is a list of edits to one of the right solutions. Those that cite a public bug report make
the mistake that it describes; no code was taken from it.
"""

RIGHT = {
    "circles": {
        "squares": """
def solve(a, b):
    (ax, ay, ar), (bx, by, br) = a, b
    dx, dy = ax - bx, ay - by
    return dx * dx + dy * dy <= (ar + br) ** 2
""",
        "root": """
from math import sqrt
def solve(a, b):
    if sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) - a[2] > b[2]:
        return False
    return True
""",
        "complex": "solve = lambda a, b: abs(complex(*a[:2]) - complex(*b[:2])) < a[2] + b[2] + 1e-9",
    },
    "rects": {
        "edges": """
def solve(a, b):
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah
""",
        "centres": """
def solve(a, b):
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    across = abs(ax + aw / 2 - bx - bw / 2) < (aw + bw) / 2
    return across and abs(ay + ah / 2 - by - bh / 2) < (ah + bh) / 2
""",
        "overlap": """
def solve(a, b):
    return all(min(a[i] + a[i + 2], b[i] + b[i + 2]) > max(a[i], b[i]) for i in (0, 1))
""",
    },
    "circle-rect": {
        "clamp": """
def solve(circle, rect):
    (x, y, r), (left, bottom, width, height) = circle, rect
    dx, dy = x - min(max(x, left), left + width), y - min(max(y, bottom), bottom + height)
    return dx * dx + dy * dy <= r * r
""",
        "regions": """
def solve(circle, rect):
    (x, y, r), (left, bottom, w, h) = circle, rect
    dx, dy = abs(x - (left + w / 2)), abs(y - (bottom + h / 2))
    if dx > w / 2 + r or dy > h / 2 + r:
        return False
    if dx <= w / 2 or dy <= h / 2:
        return True
    return ((dx - w / 2) ** 2 + (dy - h / 2) ** 2) ** 0.5 <= r
""",
        "sides": """
from math import dist
def near(p, a, b):
    ex, ey = b[0] - a[0], b[1] - a[1]
    t = max(0, min(1, ((p[0] - a[0]) * ex + (p[1] - a[1]) * ey) / (ex * ex + ey * ey or 1)))
    return dist(p, (a[0] + t * ex, a[1] + t * ey))
def solve(circle, rect):
    (*p, r), (x, y, w, h) = circle, rect
    c = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
    inside = x <= p[0] <= x + w and y <= p[1] <= y + h
    return inside or any(near(p, c[i - 1], c[i]) <= r for i in range(4))
""",
    },
    "segments": {
        "sides": """
def side(p, q, r):
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
def on(p, s):
    return side(*s, p) == 0 and all(min(s[0][i], s[1][i]) <= p[i] <= max(s[0][i], s[1][i]) for i in (0, 1))
def solve(a, b):
    if side(*a, b[0]) * side(*a, b[1]) < 0 and side(*b, a[0]) * side(*b, a[1]) < 0:
        return True
    return on(a[0], b) or on(a[1], b) or on(b[0], a) or on(b[1], a)
""",
        "shares": """
def solve(a, b):
    ((x1, y1), (x2, y2)), ((x3, y3), (x4, y4)) = a, b
    d = (x2 - x1) * (y4 - y3) - (y2 - y1) * (x4 - x3)
    t = (x3 - x1) * (y4 - y3) - (y3 - y1) * (x4 - x3)
    u = (x3 - x1) * (y2 - y1) - (y3 - y1) * (x2 - x1)
    if abs(d) > 1e-9:
        return 0 <= t / d <= 1 and 0 <= u / d <= 1
    if t != 0 or u != 0:
        return False
    return max(min(a), min(b)) <= min(max(a), max(b))
""",
        "slopes": """
def ys(s, low, high):
    (x1, y1), (x2, y2) = sorted(s)
    m = (y2 - y1) / (x2 - x1) if x1 != x2 else None
    return (y1, y2) if m is None else (y1 + m * (low - x1), y1 + m * (high - x1))
def solve(a, b):
    low, high = max(min(a)[0], min(b)[0]), min(max(a)[0], max(b)[0])
    if low > high:
        return False
    (a0, a1), (b0, b1) = ys(a, low, high), ys(b, low, high)
    return max(a0, b0) <= min(a1, b1) if low == high else (a0 - b0) * (a1 - b1) <= 0
""",
        "shapely": """
from shapely import MultiPoint
def solve(a, b):
    return MultiPoint(a).convex_hull.intersects(MultiPoint(b).convex_hull)
""",
    },
    "push-out": {
        "ways": """
def solve(mover, wall):
    (x, y, w, h), (wx, wy, ww, wh) = mover, wall
    left, right, down, up = x + w - wx, wx + ww - x, y + h - wy, wy + wh - y
    least = min(left, right, down, up)
    if least <= 0:
        return (0, 0)
    if least == left:
        return (-left, 0)
    if least == right:
        return (right, 0)
    return (0, -down) if least == down else (0, up)
""",
        "centres": """
def sign(v):
    return 1 if v >= 0 else -1
def solve(a, b):
    gx, gy = (a[n] + a[n + 2] / 2 - b[n] - b[n + 2] / 2 for n in (0, 1))
    x, y = (a[2] + b[2]) / 2 - abs(gx), (a[3] + b[3]) / 2 - abs(gy)
    if x < 0 or y < 0:
        return [0, 0]
    return [x * sign(gx), 0] if x < y else [0, y * sign(gy)]
""",
        "numpy": """
import numpy as np
def solve(mover, wall):
    (p, s), (q, t) = np.reshape(mover, (2, 2)), np.reshape(wall, (2, 2))
    depths = np.concatenate([q + t - p, p + s - q]).clip(0)
    return np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])[depths.argmin()] * depths.min()
""",
    },
    "swept": {
        "slabs": """
def solve(mover, move, wall):
    first, last = 0, 1
    for i in (0, 1):
        near, far = wall[i] - mover[i] - mover[i + 2], wall[i] + wall[i + 2] - mover[i]
        if move[i]:
            enter, leave = sorted((near / move[i], far / move[i]))
            first, last = max(first, enter), min(last, leave)
        elif not near < 0 < far:
            return None
    return first if first < last else None
""",
        "entries": """
from math import inf
def times(p, size, d, q, wide):
    if d == 0:
        return (-inf, inf) if p < q + wide and q < p + size else (inf, -inf)
    gaps = (q - p - size, q + wide - p)
    return [gap * (1 / d) for gap in (gaps if d > 0 else gaps[::-1])]
def solve(m, move, w):
    x_in, x_out = times(m[0], m[2], move[0], w[0], w[2])
    y_in, y_out = times(m[1], m[3], move[1], w[1], w[3])
    entry, leave = max(x_in, y_in), min(x_out, y_out)
    if entry >= leave or entry >= 1 or leave <= 0:
        return None
    return max(entry, 0.0)
""",
        "moments": """
def solve(m, move, w):
    def overlaps(t):
        return all(w[i] - m[i + 2] < m[i] + move[i] * t < w[i] + w[i + 2] for i in (0, 1))
    meets = {(w[i] + e - m[i]) / move[i] for i in (0, 1) if move[i] for e in (-m[i + 2], w[i + 2])}
    ts = sorted({0, 1} | {t for t in meets if 0 < t < 1})
    return next((t for t, later in zip(ts, ts[1:]) if overlaps((t + later) / 2)), None)
""",
    },
    "polygons": {
        "sat": """
def shadow(polygon, nx, ny):
    low, high = float("inf"), float("-inf")
    for x, y in polygon:
        d = x * nx + y * ny
        low, high = min(low, d), max(high, d)
    return low, high
def solve(a, b):
    for polygon in (a, b):
        for i in range(len(polygon)):
            (x1, y1), (x2, y2) = polygon[i], polygon[(i + 1) % len(polygon)]
            nx, ny = y2 - y1, x1 - x2
            size = (nx * nx + ny * ny) ** 0.5
            nx, ny = nx / size, ny / size
            (a0, a1), (b0, b1) = shadow(a, nx, ny), shadow(b, nx, ny)
            if a1 < b0 or b1 < a0:
                return False
    return True
""",
        "outside": """
def side(p, q, r):
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
def parts(a, b):
    return any(all(side(a[i - 1], a[i], p) < 0 for p in b) for i in range(len(a)))
def solve(a, b):
    return not (parts(a, b) or parts(b, a))
""",
        "shapely": """
from shapely import Polygon
def solve(a, b):
    assert Polygon(a).exterior.is_ccw and Polygon(b).exterior.is_ccw
    return Polygon(a).intersects(Polygon(b))
""",
    },
}

_WHOLE = "[int(n) for n in {0}]"
_ROUNDED = "[round(n, 2) for n in {0}]"

# For each slip: the right solution that it spoils, and then pairs of old and new text.
SLIPS = {
    "circles": {
        "touching misses": ("squares", "<=", "<"),
        "reach not squared": ("squares", "(ar + br) ** 2", "ar + br"),
        "radii squared apart": ("squares", "(ar + br) ** 2", "ar * ar + br * br"),
        "one radius twice (ByteArena/box2d#16)": ("squares", "ar + br", "ar + ar"),
        "the larger radius": ("squares", "(ar + br)", "max(ar, br)"),
        "boxes": ("squares", "dx * dx + dy * dy", "max(dx * dx, dy * dy)"),
        "taxicab": ("squares", "dx * dx + dy * dy", "(abs(dx) + abs(dy)) ** 2"),
        "one centre misses": ("squares", "return dx", "return 0 < dx"),
        "rims must cross": ("squares", "return dx", "return (ar - br) ** 2 <= dx"),
        "abs of each centre": ("squares", "ax - bx", "abs(ax) - abs(bx)"),
        "whole numbers": ("squares", "= a, b", f"= {_WHOLE.format('a')}, {_WHOLE.format('b')}"),
        "rounded distance": ("root", "if sqrt(", "if round(sqrt(", "2) -", "2), 2) -"),
        "a wide margin": ("complex", "1e-9", "0.01"),
        "no radius, no hit": ("squares", "return dx", "return ar > 0 and dx"),
    },
    "rects": {
        "touching hits on the left": ("edges", "ax < bx", "ax <= bx"),
        "touching hits on top": ("edges", "by < ay", "by <= ay"),
        "halved by //": ("centres", "aw / 2", "aw // 2", "bw / 2", "bw // 2"),
        "reach halved by //": ("centres", "(ah + bh) / 2", "(ah + bh) // 2"),
        "no abs": ("centres", "and abs(", "and ("),
        "corners for centres": ("centres", "ax + aw / 2 - bx - bw / 2", "ax - bx"),
        "either axis": ("overlap", "all(", "any("),
        "width for height": ("edges", "by + bh", "by + bw"),
        "the other's width": ("edges", "ax + aw", "ax + bw"),
        "a side forgotten": ("edges", " and by < ay + ah", ""),
        "y runs down": ("edges", "ay < by + bh and by < ay + ah", "ay - ah < by and by - bh < ay"),
        "truncated (pygame/pygame#215)": ("edges", "= a, b", f"= {_WHOLE.format('a')}, b"),
        "rounded": ("edges", "= a, b", f"= a, {_ROUNDED.format('b')}"),
        "a corner inside (RAIRLab/Peirce-My-Heart#99)": (
            "edges",
            "ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah",
            "any(q[0] < p[0] + x < q[0] + q[2] and q[1] < p[1] + y < q[1] + q[3]"
            " for p, q in ((a, b), (b, a)) for x in (0, p[2]) for y in (0, p[3]))",
        ),
        "clipped to the screen": ("overlap", "max(a[i], b[i])", "max(a[i], b[i], 0)"),
    },
    "circle-rect": {
        "touching misses": ("clamp", "<= r", "< r"),
        "touching a corner misses": ("regions", "<= r", "< r"),
        "square corners (gamelab/kiwi.js#163)": ("regions", "if dx <= w / 2 or", "if True or"),
        "corner for centre (not-fl3/macroquad#483)": ("regions", "(left + w / 2)", "left"),
        "inside misses (PurpleKingdomGames/indigo#658)": ("sides", "inside or ", ""),
        "only corners": ("sides", "near(p, c[i - 1], c[i])", "dist(p, c[i])"),
        "three sides": ("sides", "range(4)", "range(1, 4)"),
        "a side of no length": ("sides", " or 1", ""),
        "no distance misses": ("clamp", "return dx", "return 0 < dx"),
        "radius not squared": ("clamp", "r * r", "r"),
        "width for height": ("clamp", "bottom + height", "bottom + width"),
        "size for far edge": ("clamp", "left + width", "width"),
        "halved by //": ("regions", "left + w / 2", "left + w // 2"),
        "whole numbers": ("clamp", "= circle,", f"= {_WHOLE.format('circle')},"),
    },
    "segments": {
        "b within a is missed (pgkelley4/line-segments-intersect#2)": (
            "shares",
            "max(min(a), min(b)) <= min(max(a), max(b))",
            "any(min(b) <= p <= max(b) for p in a)",
        ),
        "in one line always meet (tier4/scenario_simulator_v2#1343)": (
            "shares",
            "max(min(a), min(b)) <= min(max(a), max(b))",
            "True",
        ),
        "a point always meets (dimforge/parry#31)": ("shares", "t != 0 or u != 0", "t != 0"),
        "parallel never meet": ("shares", "t != 0 or u != 0", "True"),
        "in one line by x alone": ("sides", "for i in (0, 1)", "for i in (0,)"),
        "ends taken to be in order": ("shares", "max(min(a), min(b))", "max(a[0], b[0])"),
        "an end is open": ("shares", "t / d <= 1", "t / d < 1"),
        "end to end misses": ("shares", "min(b)) <=", "min(b)) <"),
        "b is a whole line": ("shares", " and 0 <= u / d <= 1", ""),
        "no abs of the divisor": ("shares", "abs(d)", "d"),
        "a coarse epsilon": ("shares", "1e-9", "0.5"),
        "divided by //": ("shares", "u / d", "u // d"),
        "one end forgotten": ("sides", " or on(b[1], a)", ""),
        "zero counts as crossing": ("sides", "< 0 and", "<= 0 and", "< 0:", "<= 0:"),
        "an upright has no slope": ("slopes", " if x1 != x2 else None", ""),
    },
    "push-out": {
        "the wall moves": ("ways", "= mover, wall", "= wall, mover"),
        "apart are pulled together": ("ways", "least <= 0", "least == 0"),
        "never up": ("ways", "down, up)", "down)"),
        "a sign": ("ways", "(0, -down)", "(0, down)"),
        "width for height": ("ways", "wy + wh", "wy + ww"),
        "the overlap's size (SolarLune/resolv#24)": (
            "centres",
            "    if x < 0",
            "    x, y = min(x, a[2], b[2]), min(y, a[3], b[3])\n    if x < 0",
        ),
        "one centre has no sign": ("centres", "1 if v >= 0 else -1", "(v > 0) - (v < 0)"),
        "one centre divides by 0": ("centres", "1 if v >= 0 else -1", "v / abs(v)"),
        "a tie moves both ways": (
            "centres",
            "sign(gx), 0] if x <",
            "sign(gx), (x == y) * y] if x <=",
        ),
        "the longer way": ("centres", "x < y", "x > y"),
        "by the centres' longer gap": ("centres", "x < y", "abs(gx) > abs(gy)"),
        "sign from corners": ("centres", "sign(gx)", "sign(a[0] - b[0])"),
        "apart on both axes only": ("centres", "0 or y", "0 and y"),
        "halved by //": ("centres", "(a[2] + b[2]) / 2", "(a[2] + b[2]) // 2"),
        "a skin is left alone": ("ways", "least <= 0", "least <= 0.01"),
    },
    "swept": {
        "still means no hit": ("slabs", "    first, last = 0, 1", "    first, last = 0, any(move)"),
        "a still axis is ignored (noonat/intersect#9)": ("slabs", "not near < 0 < far", "False"),
        "sliding hits (mcbookshelf/bookshelf#487)": ("slabs", "near < 0 < far", "near <= 0 <= far"),
        "divides by 0": ("slabs", "if move[i]:", "if True:"),
        "grazing hits": ("entries", "entry >= leave", "entry > leave"),
        "leaving hits": ("entries", "leave <= 0", "leave < 0"),
        "reaching hits": ("entries", "entry >= 1", "entry > 1"),
        "inside misses": ("entries", "leave <= 0", "entry < 0"),
        "a time before the start": ("entries", "max(entry, 0.0)", "entry"),
        "0 is taken for None": ("entries", "max(entry, 0.0)", "max(entry, 0.0) or None"),
        "the move never ends": ("entries", " or entry >= 1", ""),
        "only right and up": ("slabs", "sorted(", "("),
        "the mover is a point": ("slabs", " - mover[i + 2]", ""),
        "the earlier entry": ("entries", "max(x_in, y_in)", "min(x_in, y_in)"),
        "sampled": (
            "moments",
            "{0, 1} | {t for t in meets if 0 < t < 1}",
            "n / 9 for n in range(10)",
        ),
    },
    "polygons": {
        "touching misses": ("sat", "a1 < b0", "a1 <= b0", "b1 < a0", "b1 <= a0"),
        "a's axes only": ("sat", "in (a, b)", "in (a,)"),
        "b's axes only": ("outside", "parts(a, b) or ", ""),
        "no closing edge": ("sat", "range(len(polygon))", "range(len(polygon) - 1)"),
        "three edges only": ("outside", "range(len(a))", "range(3)"),
        "as many edges as a has": (
            "sat",
            "range(len(polygon))",
            "range(min(len(a), len(polygon)))",
        ),
        "high starts at -1 (craftyjs/Crafty#828)": ("sat", 'float("-inf")', "-1"),
        "low starts at 999": ("sat", 'float("inf")', "999"),
        "edges for normals": ("sat", "y2 - y1, x1 - x2", "x2 - x1, y2 - y1"),
        "a normal's sign": ("sat", "x1 - x2", "x2 - x1"),
        "one side of the gap": ("sat", " or b1 < a0", ""),
        "inside misses": ("sat", "a1 < b0 or b1 < a0", "not (a0 <= b0 <= a1 or a0 <= b1 <= a1)"),
        "boxes": ("sat", "y2 - y1, x1 - x2", "i % 2, 1 - i % 2"),
        "whole numbers": ("sat", "d = x * nx + y * ny", "d = int(x * nx + y * ny)"),
        "a wide margin": ("sat", "a1 < b0 or b1 < a0", "a1 + 0.01 < b0 or b1 + 0.01 < a0"),
        "clockwise": ("outside", "< 0", "> 0"),
    },
}


def spoilt(exercise, slip):
    base, *edits = SLIPS[exercise][slip]
    source = RIGHT[exercise][base]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, (exercise, slip, old)
        source = source.replace(old, new, 1)
    return source
