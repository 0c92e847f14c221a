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
    half = cut_at("@[simp]")
    equivalent = {
        "ASCII symbols": both(swap("→", "->"), swap("≤", "<=", -1), swap("∧", "/\\")),
        "signature wrapped": swap(" : a ≤ b ∧", " :\n    a ≤ b ∧"),
        "attribute on the same line": swap("@[simp]\n", "@[simp] "),
        "wider indentation": both(swap("\n    ", "\n      "), swap("\n  ", "\n    ", -1)),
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
