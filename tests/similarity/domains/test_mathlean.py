from tests.support.meaning import Meaning, both, cut_at, swap


class TestMathlean(Meaning):
    domain = "mathlean"
    document = """import Mathlib.Tactic
namespace Tally
/-- Twice a number. -/
def twice : Nat → Nat
  | 0 => 0
  | n + 1 => twice n + 2
@[simp]
theorem both_le (a b : Nat) (h : a < b) : a ≤ b ∧ a ≤ b + 1 := by
  constructor
  · apply Nat.le_of_lt
    exact h
  · omega
end Tally
"""
    half = both(cut_at("@[simp]"), swap("import Mathlib.Tactic\n", ""))
    equivalent = {
        "ASCII symbols": both(swap("→", "->"), swap("≤", "<=", -1), swap("∧", "/\\")),
        "signature wrapped": swap(" : a ≤ b ∧", " :\n    a ≤ b ∧"),
        "attribute on the same line": swap("@[simp]\n", "@[simp] "),
        "wider indentation": swap("\n  ", "\n    ", -1),
        "step wrapped": swap("apply Nat", "apply\n      Nat"),
        "bullet on a line of its own": swap("· omega", "·\n    omega"),
        "steps on one line": swap("_lt\n    exact", "_lt; exact"),
        "alternatives on one line": both(swap("\n  | 0", " | 0"), swap("\n  | n", " | n")),
        "alternative wrapped": swap("=> twice n + 2", "=>\n    twice n\n    + 2"),
    }
    harmful = {
        "hypothesis weakened": (swap("a < b", "a ≤ b"), "altered"),
        "proof given up": (cut_at("  constructor", "  sorry\nend Tally"), "altered deleted"),
        "step leaves its bullet": (swap("    exact h", "  exact h"), "altered"),
        "attribute lost": (swap("@[simp]\n", ""), "altered"),
        "namespace renamed": (swap("Tally", "Count", -1), "altered"),
        "doc comment lost": (swap("/-- Twice a number. -/\n", ""), "deleted"),
        "rest unchanged": (cut_at("@[simp]", "-- ... rest unchanged ..."), "deleted invented"),
    }
