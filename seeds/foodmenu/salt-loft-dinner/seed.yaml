domain: foodmenu
files: [menu.txt]
description: The dinner menu and drinks list of a harbourside restaurant, with diet flags and allergens.
origin: model-written
