/-!
# Stock movements

A model of one warehouse bin, to justify the batching in the nightly job.
Only core Lean is used, so that the build machine needs no Mathlib.
-/

set_option autoImplicit false

namespace Stock

/-- One line of the day's journal. -/
inductive Move where
  | receive (n : Nat)
  | pick (n : Nat)
  | recount (n : Nat)
  deriving Repr, DecidableEq

structure Bin where
  level : Nat
  capacity : Nat
  fits : level ≤ capacity

/-- Picking more than there is empties the bin: subtraction on `Nat` stops at zero. -/
def step (level : Nat) : Move → Nat
  | .receive n => level + n
  | .pick n => level - n
  | .recount n => n

def run (level : Nat) : List Move → Nat
  | [] => level
  | m :: ms => run (step level m) ms

/-- Everything that could have raised the level. -/
def inflow : List Move → Nat
  | [] => 0
  | .receive n :: ms => n + inflow ms
  | .pick _ :: ms => inflow ms
  | .recount n :: ms => n + inflow ms

@[simp]
theorem run_nil (level : Nat) : run level [] = level := rfl

/-- The journal can be cut anywhere and replayed in two batches. -/
theorem run_append (level : Nat) (xs ys : List Move) :
    run level (xs ++ ys) = run (run level xs) ys := by
  induction xs generalizing level with
  | nil => rfl
  | cons m ms ih => exact ih (step level m)

theorem step_mono {a b : Nat} (h : a ≤ b) (m : Move) : step a m ≤ step b m := by
  cases m <;> simp only [step] <;> omega

theorem run_mono {a b : Nat} (h : a ≤ b) (ms : List Move) : run a ms ≤ run b ms := by
  induction ms generalizing a b with
  | nil => exact h
  | cons m ms ih =>
    apply ih
    exact step_mono h m

theorem run_le_inflow (level : Nat) (ms : List Move) : run level ms ≤ level + inflow ms := by
  induction ms generalizing level with
  | nil => simp [inflow]
  | cons m ms ih =>
    have bound := ih (step level m)
    cases m <;> simp only [run, step, inflow] at bound ⊢ <;> omega

-- This is why the job may skip everything before the last recount.
theorem recount_forgets (a b n : Nat) (before after : List Move) :
    run a (before ++ .recount n :: after) = run b (.recount n :: after) := by
  rw [run_append]
  rfl

section Reordering

variable (level r p : Nat)

theorem picks_merge : run level [.pick r, .pick p] = run level [.pick (r + p)] := by
  simp only [run, step]
  omega

/-- A receipt and a pick commute only if the pick could be met in the first place. -/
theorem swap_of_enough (h : p ≤ level) :
    run level [.receive r, .pick p] = run level [.pick p, .receive r] := by
  simp only [run, step]
  omega

-- The case from the October stocktake, when the scanner uploaded out of order.
example : run 3 [.receive 24, .pick 10] ≠ run 3 [.pick 10, .receive 24] := by decide

end Reordering

namespace Bin

def room (b : Bin) : Nat := b.capacity - b.level

def fill (b : Bin) (n : Nat) (h : n ≤ b.room) : Bin where
  level := b.level + n
  capacity := b.capacity
  fits := by
    have old := b.fits
    unfold room at h
    omega

theorem room_eq_zero (b : Bin) : b.room = 0 ↔ b.level = b.capacity := by
  have old := b.fits
  unfold room
  constructor
  · intro h
    omega
  · intro h
    rw [h]
    exact Nat.sub_self _

end Bin

/-- Crates of twelve needed for `n` items. TODO: the Ennerby depot uses eighteens. -/
def crates (n : Nat) : Nat := (n + 11) / 12

theorem crates_tight (n : Nat) : n ≤ 12 * crates n ∧ 12 * crates n < n + 12 := by
  unfold crates
  omega

/-- Shipping two orders together never takes more crates. -/
theorem crates_add_le (a b : Nat) : crates (a + b) ≤ crates a + crates b := by
  unfold crates
  omega

section Picking

/-- Take from the oldest lot first. The result is what remains of each lot. -/
def takeOldest : Nat → List Nat → List Nat
  | _, [] => []
  | want, lot :: lots =>
    if want < lot then (lot - want) :: lots
    else takeOldest (want - lot) lots

def onHand : List Nat → Nat
  | [] => 0
  | lot :: lots => lot + onHand lots

/-- Tracking lots agrees with the single level that `step` keeps. -/
theorem onHand_takeOldest (want : Nat) (lots : List Nat) :
    onHand (takeOldest want lots) = step (onHand lots) (.pick want) := by
  induction lots generalizing want with
  | nil => simp [takeOldest, onHand, step]
  | cons lot lots ih =>
    by_cases h : want < lot
    · simp only [takeOldest, if_pos h, onHand, step]
      omega
    · -- the first lot is used up
      simp only [takeOldest, if_neg h, ih, onHand, step]
      omega

theorem length_takeOldest_le (want : Nat) (lots : List Nat) :
    (takeOldest want lots).length ≤ lots.length := by
  induction lots generalizing want with
  | nil => simp [takeOldest]
  | cons lot lots ih =>
    have shorter := ih (want - lot)
    unfold takeOldest
    split
    · exact Nat.le_refl _
    · exact Nat.le_succ_of_le shorter

example : takeOldest 30 [18, 24, 96] = [12, 96] := by decide

end Picking

/-- Whole crates that bring the level back to the reorder point of 60. -/
def reorder (level : Nat) : Nat := 12 * crates (60 - level)

theorem reorder_suffices (level : Nat) : 60 ≤ step level (.receive (reorder level)) := by
  have enough := (crates_tight (60 - level)).1
  simp only [step, reorder]
  omega

private def expand {α : Type} : List (Nat × α) → List α
  | [] => []
  | (n, item) :: rest => List.replicate n item ++ expand rest

private def total {α : Type} : List (Nat × α) → Nat
  | [] => 0
  | (n, _) :: rest => n + total rest

private theorem length_expand {α : Type} (shelf : List (Nat × α)) :
    (expand shelf).length = total shelf := by
  induction shelf with
  | nil => rfl
  | cons entry rest ih =>
    obtain ⟨n, item⟩ := entry
    calc (expand ((n, item) :: rest)).length
        = n + (expand rest).length := by simp [expand]
      _ = n + total rest := by rw [ih]

#eval run 40 [.pick 7, .receive 144, .recount 171, .pick 36]  -- 135

end Stock
