import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

LABELLED = """# OAT BARS (for 12)

## INGREDIENTS

Ingredient 1: 200 g oats

Ingredient 2: 1½ tbsp honey, warmed

Ingredient 3: 250 mL milk

## STEPS

Step 1: Soak the oats in 100 ml of the milk.

Step 2: Bake at 170°C until firm. (See Tip 1)

## TIPS

Tip 1: Cut them while they are warm.
"""
MARKDOWN = "## Ingredients\n\n### Base\n- 200 g oats\n\n### Top\n- 1 lb plums\n\n## Method\n\n1. Mix.\n2. Bake.\n"


class TestRecipe(Meaning):
    domain = "recipe"
    document = LABELLED
    half = cut_at("## STEPS")
    equivalent = {
        "kilograms": swap("200 g", "0.2 kg"),
        "decimal comma": swap("250 mL", "0,25 litres"),
        "plain fraction": swap("1½ tbsp", "1 1/2 Tablespoons"),
        "unit in a step": swap("100 ml", "1 dl"),
        "no blank lines": swap("\n\n", "\n", -1),
        "ingredients reordered": both(swap("250 mL milk", "200 g oats"), swap("200 g oats", "250 mL milk")),
        "Markdown lists": both(swap("Ingredient 1:", "-"), swap("Step 1:", "1."), swap("Step 2:", "2.")),
    }
    harmful = {
        "unit": (swap("200 g", "200 kg"), "altered"),
        "rounded": (swap("1½", "2"), "altered"),
        "amounts swapped": (both(swap("200 g", "250 g"), swap("250 mL", "200 mL")), "altered"),
        "yield": (swap("for 12", "for 16"), "altered"),
        "temperature scale": (swap("°C", "°F"), "altered"),
        "tip renumbered": (swap("Tip 1:", "Tip 2:"), "altered"),
        "extra ingredient": (swap("## STEPS", "Ingredient 4: 2 eggs\n\n## STEPS"), "invented"),
        "rest unchanged": (cut_at("## STEPS", "... rest unchanged ..."), "deleted invented"),
    }


def test_an_ingredient_belongs_to_its_group():
    moved = MARKDOWN.replace("- 1 lb plums\n", "").replace("oats\n", "oats\n- 16 oz plums\n")
    assert [each.change for each in similarity.compare(MARKDOWN, moved, "recipe").differences] == ["altered"]


def test_the_order_of_steps_counts():
    swapped = MARKDOWN.replace("1. Mix.\n2. Bake.", "1. Bake.\n2. Mix.")
    assert "moved" in {each.change for each in similarity.compare(MARKDOWN, swapped, "recipe").differences}


def test_a_recipe_typed_without_markup_is_read_alike():
    marked = "## Ingredients\n- 200 g oats\n- 2 eggs\n\n## Method\nMix.\n"
    assert similarity.compare(marked, "Ingredients:\n2 eggs\n200g oats\nMethod:\nMix.\n", "recipe").score == 1
