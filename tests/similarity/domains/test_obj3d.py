from tests.support.meaning import Meaning, both, cut_at, swap

MODEL = """\
mtllib shed.mtl
o wall
v 0 0 0
v 2.25 0 0
v 2.25 2 0
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl plank
f 1/1/1 2/2/1 3/2/1
o roof # pitched
v 0 3 1
v 4 3 1
v 4 5 2
v 0 5 2
v 2 6 3
usemtl slate
f 4 5 6 7
f 7 6 8
l 4 8
"""


class TestModel(Meaning):
    domain = "obj3d"
    document = MODEL
    half = cut_at("o roof")
    equivalent = {
        "relative indices": swap("f 4 5 6 7", "f -5 -4 -3 -2"),
        "vertices renumbered": both(swap("v 0 0 0\nv 2.25 0 0", "v 2.25 0 0\nv 0 0 0"), swap("1/1/1 2/", "2/1/1 1/")),
        "another first corner": swap("f 7 6 8", "f 6 8 7"),
        "continued line": swap("f 4 5 ", "f 4 5 \\\n"),
        "defaults written out": both(swap("v 0 3 1", "v 0.0 3.0 1.0 1.0"), swap("usemtl slate", "s off\nusemtl slate")),
    }
    harmful = {
        "winding reversed": (swap("f 7 6 8", "f 8 6 7"), "altered"),
        "normal flipped": (swap("vn 0 0 1", "vn 0 0 -1"), "altered"),
        "texture points lost": (swap("1/1/1 2/2/1 3/2/1", "1//1 2//1 3//1"), "altered"),
        "rounded": (swap("2.25 2", "2.3 2"), "altered"),
        "materials swapped": (both(swap("slate", "plank"), swap("plank", "slate")), "altered"),
        "vertices swapped under their faces": (swap("v 0 3 1\nv 4 3 1", "v 4 3 1\nv 0 3 1"), "altered"),
        "rest unchanged": (cut_at("o roof", "... rest unchanged ..."), "deleted invented broken"),
    }


class TestMaterials(Meaning):
    domain = "obj3d"
    document = "newmtl plank\nKd 0.5 0.5 0.5\nNs 12\nmap_Kd Plank.png\nnewmtl slate\nKd 0.1 0.15 0.2\nNs 80\nd 1\n"
    half = cut_at("newmtl slate")
    equivalent = {
        "grey as one number": swap("0.5 0.5 0.5", "0.5"),
        "properties in another order": swap("Ns 80\nd 1", "d 1.0\nNs 80"),
        "keyword case": swap("map_Kd", "map_kd"),
    }
    harmful = {
        "texture renamed": (swap("Plank.png", "plank.png"), "altered"),
        "texture lost": (swap("map_Kd Plank.png\n", ""), "deleted"),
        "rounded": (swap("0.15", "0.2"), "altered"),
        "values swapped": (both(swap("Ns 80", "Ns 12"), swap("Ns 12", "Ns 80")), "altered"),
        "cut inside a colour": (cut_at("0.15"), "altered deleted"),
    }
