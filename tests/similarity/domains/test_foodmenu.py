from tests.support.meaning import Meaning, both, cut_at, swap

SOUP = "  Leek Soup                $7.50  (V) [D, G]\n      With rye croutons; add bacon $2\n"
OYSTERS = "  Oysters (half dozen)     $18.00  [M]\n"


class TestFoodmenu(Meaning):
    domain = "foodmenu"
    document = (
        f"=========\n  THE SLIPWAY\n=========\nDate: 2026-03-01\n\n--- STARTERS ---\n\n{SOUP}{OYSTERS}"
        "  Bread of the Day  (VG)\n\n--- MAINS ---\n\n"
        "  Whole Crab               MP\n  Hake, 8 oz.              $24.25\n  Mussels                  $12 / $19\n"
        "\n---------\nAllergens: D dairy, G gluten, M molluscs\n"
    )
    half = cut_at("--- MAINS")
    equivalent = {
        "dishes in another order": swap(SOUP + OYSTERS, OYSTERS + SOUP),
        "no cents": swap("$18.00", "$18"),
        "allergens in another order": swap("(V) [D, G]", "[G,D] (V)"),
        "dot leaders": swap("oz.              $", "oz. ........ $"),
        "description wrapped": swap("; add", ";\n      add"),
        "market price in words": swap("MP", "Market price"),
    }
    harmful = {
        "restaurant renamed": (swap("THE SLIPWAY", "THE SLIP"), "deleted invented"),
        "date changed": (swap("2026", "2025"), "altered"),
        "another currency": (swap("$", "€", -1), "altered"),
        "price rounded": (swap("24.25", "24"), "altered"),
        "allergen dropped": (swap("[D, G]", "[D]"), "altered"),
        "flag of an unpriced dish changed": (swap("(VG)", "(V)"), "altered"),
        "prices swapped": (both(swap("$24.25", "$7.50"), swap("$7.50", "$24.25")), "altered"),
        "dish in another section": (both(swap(OYSTERS, ""), swap("  Whole", OYSTERS + "  Whole")), "altered"),
        "cut inside a price": (cut_at(" / $19"), "altered deleted"),
        "rest unchanged": (cut_at("--- MAINS", "... rest unchanged ..."), "deleted invented"),
    }
