- name: to-till-export
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Export {file} for a till as till.json, an object with "sections" and "other_lines" (every line that is not a
    section heading, a dish or a description, exactly). A section has "name" (null for dishes under no heading) and
    "items". An item has "name" and, where the menu gives them, "description", "currency" (the sign), "hundredths" (an
    array of its prices times 100), "price_text" for a price in words, "diet" (the codes in round brackets) and
    "allergens" (those in square brackets). Give codes without their brackets, and a section's name without the marks
    around it.
  inverse: >-
    Write till.json as the plain-text menu {file}. Put "other_lines" first, unindented. Head each named section
    "--- NAME ---". Write an item, indented two spaces, as its name, its prices (hundredths divided by 100, each
    with the currency sign, joined by " / ") or "price_text", its diet codes as (A, B) and its allergens as [C, D],
    leaving out what it lacks. Its description goes on the next line, indented six spaces.
  outputs: [till.json]
  checks:
    - parses_as: json
    - contains: '"items"'
  measures:
    # A line that ends in a price and any codes is surely a dish. Its description is taken in, as that may end so too.
    - what: priced dishes
      new_form: '"hundredths"\s*:\s*\[\s*\d+(?:\.\d+)?\s*[,\]]'
      per: &priced >-
        (?x) ^( ([ ]{0,4}) \S.* (?:[$€£¥₹][ ]?[\d.,]*\d | \d[ ]?[$€£¥₹¢] | \d[.,]\d\d) )
        (?:[ ]*incl\.)? (?:[ ]*[(\[][^()\[\]\n]*[)\]]){0,4} [ ]*$ (?:\n\2[ \t]+\S.*)*
    # The parser takes an indented note under a heading for a dish, and a reader may not.
    - {what: dishes and sections, new_form: '"name"\s*:', per_record: [dish, section], slack: 0.05}
    - {records: all, except_fields: price}

- name: allergen-matrix
  operations: [split and merge, referencing]
  forward: >-
    Move the codes of {file} into the kitchen's chart, matrix.csv. Its header is ref,dish, then a column "(X)" for
    each diet code and "[X]" for each allergen code that any dish has. Each dish gets a row, with a ref D1, D2 and so
    on and a Y under each of its codes. Write the menu to guest-menu.txt with "#D1" and so on at the end of every
    dish's line, in place of its codes if it has any, and with everything else, indentation included, exactly as it
    is.
  inverse: >-
    Restore the menu {file} from guest-menu.txt. Replace each ref such as "#D1" with the codes that have a Y in
    that row of matrix.csv: those from columns "(X)" together in round brackets, then those from columns "[X]"
    together in square brackets, separated by commas. Write no empty brackets. Keep all else exactly, indentation
    included.
  outputs: [matrix.csv, guest-menu.txt]
  checks:
    - {file: matrix.csv, pattern: 'ref"?, ?"?dish'}
    - {file: guest-menu.txt, contains: "#D1"}
  measures:
    - {what: dishes, file: guest-menu.txt, new_form: '#D\d+', per: *priced}
    - {what: rows, file: matrix.csv, new_form: '^"?#?D\d+"?,', per: *priced}
    - what: dishes with codes
      file: guest-menu.txt
      old_form: &coded '^ {0,4}\S.*(?:[$€£¥₹] ?[\d.,]*\d|\d[.,]\d\d) +[(\[][A-Z]{1,3}[,)\]]'
    - {what: rows with codes, file: matrix.csv, new_form: '^"?#?D\d+"?,(?:.*,)? ?"?Y"? *(?:,|$)', per: *coded}
    - records: all

- name: service-included
  operations: [numerical reasoning]
  forward: >-
    Rewrite {file} as inclusive.txt with service included: multiply every price on a dish's own line by 1.2,
    without rounding, and write "incl." after the line's last price. Add a first line "PRICES INCLUDE 20% SERVICE".
    Leave prices in words, amounts inside descriptions and notes, and everything else, indentation included,
    exactly as they are.
  inverse: >-
    The dish lines marked "incl." in inclusive.txt have 20% service in their prices. Divide each of those prices
    by 1.2, write it with two decimals, and drop the mark and the first line, "PRICES INCLUDE 20% SERVICE". Keep
    everything else exactly, indentation included, and save the menu as {file}.
  outputs: [inclusive.txt]
  checks:
    - contains: PRICES INCLUDE 20% SERVICE
  measures:
    - {what: priced dishes, new_form: '[\d$€£¥₹¢] *incl\.', per: *priced}
    - {what: prices, old_form: *priced}
    - {records: all, except_fields: price}

- name: cheapest-first
  operations: [sorting, format knowledge]
  forward: >-
    Rewrite {file} as by-price.md: one Markdown table of all dishes, cheapest first (by the first price, where there
    are several) and those with no figure for a price last, with the columns Price, Dish, Section, Diet, Allergens and
    Description, and every value exactly as written, but codes without their brackets and section names without the
    marks around them. Below it, list all section names in order under "## Sections", and under "## Other lines" copy
    every line that is not a section heading, a dish or a description, exactly.
  inverse: >-
    Write by-price.md as the plain-text menu {file}. Start with the lines under "Other lines", unindented, and any
    dishes with no section. Then write each name under "Sections" as "--- NAME ---", followed by its dishes from
    the table. A dish is indented two spaces: name, price, diet codes as (A, B) and allergens as [C, D], leaving
    out what it lacks. Its description goes on the next line, indented six spaces.
  outputs: [by-price.md]
  checks:
    - pattern: '\|\s*Price\s*\|\s*Dish\s*\|'
    - contains: "## Sections"
  measures:
    - {what: priced dishes, new_form: '^\|?[^|\n\d]*+\d[^|\n]*+\|(?:[^|\n]*+\|){4}', per: *priced}
    - {what: dishes, in_order: '^\|?[^|\n\d.]*+(\.?\d[\d.,]*+)[^|\n]*+\|(?:[^|\n]*+\|){4}', by: number}
    - records: all

- name: kitchen-stations
  operations: [classification, split and merge, domain knowledge]
  forward: >-
    Assign each dish of {file} to the station that would make it (such as cold, grill, fryer, stove, pastry or
    bar), in one file for each, named station-NAME.txt. Copy the dish's line and description exactly, with a
    ticket number "T1: ", "T2: " and so on, counted through the menu, before its name. Write the rest of the menu,
    exactly, to layout.txt, with a line holding only the ticket number, such as T1, in each dish's place.
  inverse: >-
    Rebuild the menu {file} from layout.txt. Replace each line that is a ticket number, such as T1, with the dish
    that has that number in one of the station-*.txt files, without the number. Indent a dish's line two spaces
    and its description six. Keep everything else exactly.
  outputs: ["station-*.txt", layout.txt]
  checks:
    - {file: "station-*.txt", pattern: 'T\d+: '}
    - {file: layout.txt, pattern: '^\s*T1\s*$'}
  measures:
    - {what: dishes, file: "station-*.txt", new_form: '\bT\d+: ', per: *priced}
    - {what: tickets, file: layout.txt, new_form: '^[ \t]*T\d+ *$', per: *priced}
    - {what: dishes, file: layout.txt, old_form: *priced}
    - records: all
