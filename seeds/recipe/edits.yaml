- name: triple-the-batch
  operations: [numerical reasoning]
  forward: >-
    Write {file} as tripled.md, multiplying by exactly 3 the quantity that opens each line of the ingredient list
    (both ends of a range). Keep each unit and the words after it as they are, plurals too, and write fractions as
    fractions. Change nothing else, not even amounts in the steps or the yield. Add the last line "Batch factor: 3".
  inverse: >-
    tripled.md is a recipe whose ingredient list was tripled. Write it as {file}, dividing by exactly 3 the quantity
    that opens each ingredient (both ends of a range), with fractions as fractions. Remove the line "Batch factor: 3".
    Change no other number or word.
  outputs: [tripled.md]
  checks:
    - contains: "Batch factor: 3"
  rules:
    - Every quantity that opens an ingredient is three times what it was.
  measures:
    # A tripled line can equal another by chance.
    - what: quantities
      # A line that opens with a quantity, other than a percentage or a size such as 2-inch.
      old_form: &ingredient >-
        (?i)^[ \t]*+(?:[-*+] +|\d+[.)] +|ingredient \d+ ?: *)?+(?![\d.]+ ?%|\d+-[a-z])([\d¼-¾⅐-⅞].*)
      # A labelled line, or what stands under a heading for the ingredients.
      within: &ingredients >-
        (?ix) ^ingredient\ \d+\ ?:.* | ^(?: (\#+)\ .*\bingredients\b.* | \**ingredients[:*\ ]*$ )
        (?: \n (?! (?!\1\#)\#+\  | [\#*\ ]*(?:directions|instructions|method|preparation|steps?|notes|tips?)\b ) .* )*
      slack: 0.05
    - &words {records: all, except_fields: within, words_only: true}

- name: to-json
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to {stem}.json: an array of its parts in order. An ingredient is an object with "marker" (its
    indentation and bullet or label, as written), "quantity", "unit" and "item" (all the rest), as exact strings that
    may be empty. A step or tip has "marker" and "text". Anything else (front matter, a heading, a paragraph, a table,
    a list of times or equipment, a comment) has only "raw", its exact source.
  inverse: >-
    Write {stem}.json as the recipe {file}, in order. An object with "raw" is that source exactly. Any other is a line
    of its "marker" and then either its "text" or its "quantity", "unit" and "item", leaving out those that are empty,
    with one space between neighbours (a marker may already end in it). Put a blank line between parts, except between
    the items of one list.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - pattern: '"(marker|raw)"\s*:'
  measures:
    - {what: ingredients, new_form: '"item"\s*:', per: *ingredient, within: *ingredients}
    - {what: steps, new_form: '"text"\s*:', per: '(?i)^(?:\d+[.)] |(?:step|tip) \d+ ?:)', skip: *ingredients}
    - &records {records: all, except_fields: within}

- name: shopping-list
  operations: [split and merge, classification, sorting]
  forward: >-
    Move the ingredients of {file} to shopping.csv, sorted alphabetically by the name of their supermarket aisle,
    under the header aisle,code,ingredient. The codes are ⟦I1⟧, ⟦I2⟧ and so on in the recipe's order, and an
    ingredient is its exact text, quantity included. In method.md, write the whole recipe with each listed ingredient
    replaced by its code, after its bullet or label, and all else exactly as it is.
  inverse: >-
    Write method.md as {file}, replacing each code such as ⟦I1⟧ with its exact ingredient from shopping.csv. Leave
    out the aisles, and keep all else exactly.
  outputs: [shopping.csv, method.md]
  checks:
    - {file: shopping.csv, pattern: '^"?aisle"?, ?"?code'}
    - {file: method.md, lacks_pattern: '^Ingredient \d+: \d'}
  measures:
    - {what: ingredients, file: method.md, new_form: '⟦I\d+⟧', per: *ingredient, within: *ingredients}
    - {what: ingredients, file: method.md, old_form: *ingredient, within: *ingredients}
    - {what: ingredients, file: shopping.csv, new_form: ', ?"?⟦I\d+⟧', per: *ingredient, within: *ingredients}
    - {what: ingredients, file: shopping.csv, in_order: '^"?([^"\n⟦]+)"?, ?"?⟦I'}
    - *records

- name: base-units
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Write {file} as bakery.md with every metric weight in milligrams, every metric volume in decilitres and every time
    in minutes or hours in seconds, exactly, wherever it is given in digits, except in headings and front matter. Mark
    each converted amount with its old unit as written, so that 250 g becomes "250000 mg ⟦g⟧", and 10-12 minutes
    "600-720 s ⟦minutes⟧". Leave other units, an amount that a hyphen joins to its unit, and all else as they are. Add
    the last line "Units: mg, dl".
  inverse: >-
    In bakery.md, some amounts are followed by another unit in brackets, as in "250000 mg ⟦g⟧". Write it as {file}
    with each converted exactly to the bracketed unit ("250 g"), both ends of a range. Remove the line "Units: mg,
    dl", and keep all else exactly.
  outputs: [bakery.md]
  checks:
    - contains: "Units: mg, dl"
  rules:
    - Every metric weight, metric volume and time outside headings and front matter is converted exactly.
  measures:
    - what: amounts
      new_form: '\b(?:mg|dl|s) *⟦'
      per: &amount >-
        (?x) (?<![\w.,/])\d++(?:[.,]\d+)?\ ?
        (?:k?g|[mc]?l|(?:kilo)?grams?|(?:milli)?lit(?:re|er)s?|minutes?|mins?|hours?)(?![\w'’-])
      # Front matter, headings, comments and addresses; and the new unit, so that an unconverted number reads as it did.
      skip: &unconverted >-
        (?x) \A---\n[\s\S]*?\n---$ | ^\#+\ .* | ^.+\n[=-]{3,}$ | <!--[\s\S]*?(?:-->|\Z) | \]\([^()\n]*\) | https?://\S+
        | \b(?:mg|dl|s)\ *⟦
    # A converted number can equal another by chance.
    - {what: amounts, old_form: *amount, skip: *unconverted, slack: 0.05}
    - *words

- name: station-cards
  operations: [split and merge, classification, domain knowledge]
  forward: >-
    Share {file} out among kitchen stations, as files named station-NAME.md (such as pantry, prep, stove and pass).
    Number its parts together from 1: the front matter, and each heading, paragraph, table, comment, ingredient, step,
    tip and other list item. Put each part in one file, exactly as written with its bullet or label, under a line
    "[card N]". Parts that belong to no station go in station-office.md.
  inverse: >-
    Merge the station files into the recipe {file}, in the order of their "[card N]" lines. Drop those lines and
    keep each part exactly, indentation included. Put a blank line between parts, except between the items of one
    list.
  outputs: ["station-*.md"]
  checks:
    - pattern: '^\[card 1\]'
    - min_files: 2
  measures:
    - what: parts
      new_form: '^\[card (\d+)\]'
      per: '(?i)^(?:#+ |(?:[-*+]|\d+[.)]) .*\w|(?:ingredient|step|tip) \d+ ?:)'
      skip: '\A---\n[\s\S]*?\n---$|^```[\s\S]*?(?:^```|\Z)|<!--[\s\S]*?(?:-->|\Z)'
    - *records
