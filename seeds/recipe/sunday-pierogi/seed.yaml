domain: recipe
files: [recipe.md]
description: A family recipe for potato and cheese pierogi, with two toppings and notes on freezing.
origin: model-written
