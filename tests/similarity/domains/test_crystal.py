import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

FIRST = """\
# Measured twice
data_cold
_publ_section_title
;
 A small salt at
 two temperatures
;
_cell_length_a 5.9170(3)
_cell_angle_beta 90.00
_exptl_crystal_density_meas ?
_symmetry_space_group_name_H-M 'P 21/m'
loop_
_symmetry_equiv_pos_as_xyz
'x, y, z'
'-x, y+1/2, -z'
loop_
_atom_site_label
_atom_site_fract_x
_atom_site_U_iso_or_equiv
Na1 0.3817(2) 0.0204(2)
O1' 0.1250 0.031
Cl1 0.7433(4) 0.0188(3)
loop_
_geom_bond_atom_site_label_1
_geom_bond_atom_site_label_2
_geom_bond_distance
_geom_bond_site_symmetry_2
Na1 Cl1 2.811(2) 2_655
"""
SECOND = FIRST.replace("cold", "warm").replace("5.9170", "5.9342").replace("0.3817", "0.3840")
OPERATIONS_SWAPPED = swap("'x, y, z'\n'-x, y+1/2, -z'", "'-x, y+1/2, -z'\n'x, y, z'")


class TestCrystal(Meaning):
    domain = "crystal"
    document = FIRST + SECOND
    half = cut_at("# Measured twice\ndata_warm")
    equivalent = {
        "blocks in another order": lambda _: SECOND + FIRST,
        "atoms in another order": swap(
            "O1' 0.1250 0.031\nCl1 0.7433(4) 0.0188(3)", "Cl1 0.7433(4) 0.0188(3) O1' .125 0.031"
        ),
        "quoting": both(swap("'P 21/m'", '"P 21/m"'), swap("O1' ", '"O1\'" ')),
        "text field as a string": swap(
            ";\n A small salt at\n two temperatures\n;", "'A small salt at two temperatures'"
        ),
        "trailing zeros": both(swap("90.00", "90"), swap("5.9170(3)", "5.91700(30)")),
        "operation respelt": swap("'-x, y+1/2, -z'", "-X,1/2+Y,-Z"),
        "operation in decimals": swap("y+1/2", "y+0.50"),
        "newer tag": swap("_symmetry_equiv_pos_as_xyz", "_space_group_symop.operation_xyz"),
        "item as a loop": swap("_cell_angle_beta", "loop_ _cell_angle_beta"),
        "one row as items": swap(
            FIRST[FIRST.index("loop_\n_geom") :],
            "_geom_bond_distance 2.811(2) _geom_bond_site_symmetry_2 2_655\n"
            "_geom_bond_atom_site_label_2 Cl1 _geom_bond_atom_site_label_1 Na1\n",
        ),
    }
    harmful = {
        "uncertainty dropped": (swap("0.3817(2)", "0.3817"), "altered"),
        "uncertainty ten times larger": (swap("5.9170(3)", "5.917(3)"), "altered"),
        "U rounded": (swap("0.031", "0.03"), "altered"),
        "title reworded": (swap("small salt", "simple salt"), "altered"),
        "unknown made inapplicable": (swap("meas ?", "meas ."), "altered"),
        "cells swapped between blocks": (both(swap("5.9342", "5.9170"), swap("5.9170", "5.9342")), "altered"),
        "smart quotes": (swap("'P 21/m'", "‘P 21/m’"), "altered invented broken"),
        "cited operations reordered": (OPERATIONS_SWAPPED, "moved"),
        "operations numbered": (
            both(swap("'x, y, z'", "_space_group_symop_id\n'x, y, z' 1"), swap("-z'", "-z' 2")),
            "altered",
        ),
        "later block lost": (cut_at("data_warm"), "deleted"),
        "rest unchanged": (cut_at("O1' 0.1250", "... rest unchanged ..."), "deleted invented broken"),
        "cut inside a row": (cut_at(" 0.0188(3)"), "deleted invented broken"),
    }

    def test_a_renamed_block_costs_only_its_heading(self):
        (difference,) = self.compare(swap("data_cold", "data_I")).differences
        assert (difference.kind, difference.change) == ("data block", "altered")

    def test_a_short_row_does_not_shift_the_rows_after_it(self):
        differences = self.compare(swap("Na1 0.3817(2)", "Na1")).differences
        assert {(each.kind, each.change) for each in differences} == {
            ("atom site", "deleted"),
            ("opaque", "invented"),
            ("syntax error", "invented"),
        }
        assert len(differences) == 3


def test_operations_that_nothing_cites_may_be_reordered():
    uncited = FIRST.replace("2_655", ".")
    assert similarity.compare(uncited, OPERATIONS_SWAPPED(uncited), "crystal").score == 1


def test_a_cell_length_costs_more_the_more_atoms_depend_on_it():
    atoms = "".join(f"C{number} 0.{number}\n" for number in range(1, 121))
    text = f"data_a _cell_length_a 5.1 loop_ _atom_site_label _atom_site_fract_x\n{atoms}"
    assert similarity.compare(text, text.replace("5.1", "6.1"), "crystal").score < 0.95
    assert similarity.compare(text, text * 2, "crystal").score == 0.5
