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

- name: shopping-list
  operations: [split and merge, classification, sorting]
  forward: >-
    Move the ingredients of {file} to shopping.csv, sorted by supermarket aisle, under the header
    aisle,code,ingredient. The codes are ⟦I1⟧, ⟦I2⟧ and so on in the recipe's order, and an ingredient is its exact
    text, quantity included. In method.md, write the whole recipe with each listed ingredient replaced by its code,
    after its bullet or label, and all else exactly as it is.
  inverse: >-
    Write method.md as {file}, replacing each code such as ⟦I1⟧ with its exact ingredient from shopping.csv. Leave
    out the aisles, and keep all else exactly.
  outputs: [shopping.csv, method.md]
  checks:
    - {file: shopping.csv, pattern: '^"?aisle"?, ?"?code'}
    - {file: method.md, lacks_pattern: '^Ingredient \d+: \d'}

- name: base-units
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Write {file} as bakery.md with every metric weight in milligrams and every metric volume in decilitres, exactly
    and everywhere but in headings and front matter. Mark each converted amount with its old unit as written, so that
    250 g becomes "250000 mg ⟦g⟧". If it has no metric amount, write in seconds each time that is given as a whole
    number in digits, marked in the same way: "600 s ⟦minutes⟧". Leave other units and all else as they are. Add the
    last line "Units: mg, dl".
  inverse: >-
    In bakery.md, some amounts are followed by another unit in brackets, as in "250000 mg ⟦g⟧". Write it as {file}
    with each converted exactly to the bracketed unit ("250 g"). Remove the line "Units: mg, dl", and keep all else
    exactly.
  outputs: [bakery.md]
  checks:
    - contains: "Units: mg, dl"
  rules:
    - Every metric weight or volume outside headings and front matter is converted exactly.

- name: station-cards
  operations: [split and merge, classification, domain knowledge]
  forward: >-
    Share {file} out among kitchen stations, as files named station-NAME.md (such as pantry, prep, stove and pass).
    Number its parts together from 1: the front matter, and each heading, paragraph, comment, ingredient, step and
    tip. Put each part in one file, exactly as written with its bullet or label, under a line "[card N]". Parts that
    belong to no station go in station-office.md.
  inverse: >-
    Merge the station files into the recipe {file}, in the order of their "[card N]" lines. Drop those lines and
    keep each part exactly, indentation included. Put a blank line between parts, except between the items of one
    list.
  outputs: ["station-*.md"]
  checks:
    - pattern: '^\[card 1\]'
