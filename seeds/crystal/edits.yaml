- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert the CIF {file} to {stem}.json: an object with "comments" (every comment, exactly, with its #) and
    "blocks". Each block has its "name" (without data_), "items" (an object from tag to value) and "loops" (for each,
    its "tags" and its "rows", as arrays in their original order), and any save frames under "frames", in the same
    form as blocks. Keep each tag's underscore. Give every value as a string with all of its digits and its
    uncertainty, such as "5.9170(3)", and without its CIF quotes or semicolons; keep a text field's line breaks. Write
    a bare ? as null and a bare . as false.
  inverse: >-
    Write {stem}.json as the CIF {file}. Each of "comments" already has its # and is a line at the top, in order. Each
    block is "data_" and its name, then its items, its loops with their rows in order, and any "frames" as save
    frames. Write null as a bare ? and false as a bare full stop. Keep every other value exactly, uncertainties
    included: quote it if it is empty, holds spaces, is "?" or ".", or starts with a character that CIF reserves, and
    make it a semicolon text field if it has line breaks.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"blocks"'
  measures:
    - {what: tags, new_form: '"_[^"\s]+"\s*[:,\]]', per: '^[ \t]*_\S', skip: &texts '^;[\s\S]*?(?:\n;|\Z)|(?<!\S)#.*'}
    - what: rows
      new_form: '\[\s*(?:"(?![_#])|null|false)'
      per_record: &rows
        [atom site, displacement, bond, "* angle", hydrogen bond, contact, reflection, symmetry operation]
    - &content {records: all, except_fields: name}

- name: loops-to-csv
  operations: [split and merge, format knowledge, referencing]
  forward: >-
    Take the data of {file} out into spreadsheets. Write each loop, in file order, as table-1.csv, table-2.csv and so
    on, with its full tags as the header and its rows in order. Write all items outside loops as table-0.csv, under
    the header block,tag,value. Keep every value exactly, uncertainties and line breaks included, with CSV quoting in
    place of CIF's; but write a ? or . that was quoted, or was a text field, as '?' or '.'. In outline.txt, keep each
    data_ and save_ heading and every # comment, in order, with a line such as "@loop table-1.csv" where each loop
    stood.
  inverse: >-
    Rebuild the CIF {file} from outline.txt and the table-N.csv files. Copy the headings and comments of outline.txt.
    Under each heading, write the tags and values that table-0.csv lists for that block. Replace each line
    "@loop FILE" with a loop_ whose tags are that file's header and whose rows are its rows, in order. Keep every
    value exactly, uncertainties included; quote those that need it, use a semicolon text field for those with line
    breaks, and write ?, ., '?' and '.' just as they are.
  outputs: ["table-*.csv", outline.txt]
  checks:
    - {file: table-0.csv, pattern: 'block"?, ?"?tag"?, ?"?value'}
    - {file: outline.txt, lacks_pattern: '^[ \t]*loop_[ \t]*$'}
  measures:
    - {what: rows, file: "table-*.csv", new_form: '^(?!"?_|"?block"?,)[^,\n]*,(?! ?"?_)', per_record: *rows}
    - what: items
      file: table-0.csv
      new_form: '^[^,\n]*, ?"?_'
      per: '^[ \t]*_\S'
      skip: &texts_and_loops '^;[\s\S]*?(?:\n;|\Z)|(?<!\S)#.*|^[ \t]*(?i:loop_)\s+(?:(?:_\S+|#.*)\s+)*+'
    - {what: loops, file: outline.txt, new_form: '^[ \t]*@loop ', per: '^[ \t]*loop_(?!\S)', skip: *texts}
    - *content

- name: supplementary-tables
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Set {file} as supplementary tables in Markdown, {stem}.md. Give each data block or save frame a heading such as
    "## data_NAME". Under it, put the items outside loops in one table with the columns Tag and Value, and each loop
    in a table of its own, headed by its full tags, with its rows in order. Spell out each standard uncertainty to the
    same decimal places as its value: 5.9170(3) becomes 5.9170 ± 0.0003, and 116.7(12) becomes 116.7 ± 1.2. Copy other
    values exactly, with their quotes if they have any; put a text field between « and », with <br> for its line
    breaks; and write a | in a value as \|. Write each comment on a line of its own, with "> " in place of its first
    #.
  inverse: >-
    Write the tables of {stem}.md as the CIF {file}. Each heading opens the data block or save frame that it names. A
    table with the columns Tag and Value holds single items; any other is a loop_ headed by its tags, with its rows in
    order. Write each uncertainty in brackets, in units of the value's last digit: 5.9170 ± 0.0003 becomes 5.9170(3),
    and 116.7 ± 1.2 becomes 116.7(12). Text between « and » is a semicolon text field, in which <br> is a line break.
    \| is a plain |, and a line that starts with "> " is a comment, with # in place of that mark. Copy all other
    values exactly, quotes included.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '(?i)^#+ `?data\\?_'
    - pattern: '\| *:?-+:? *\|'
  measures:
    - {what: rows, new_form: '^(?![-:| \t]*$|[|` \\]*_|>|[| *]*Tag[| *]+Value).*\|', per_record: *rows}
    - {what: items, new_form: '^[|` \\]*_[^|\n]*\|', per: '^[ \t]*_\S', skip: *texts_and_loops}
    - what: uncertainties
      new_form: '[\d.] *± *\d'
      per: '(?<!\S)[-+]?[\d.]+\(\d+\)(?!\S)'
      skip: '^;[\s\S]*?(?:\n;|\Z)|(?<!\S)(?:#.*|''.*?(?:''(?!\S)|$)|".*?(?:"(?!\S)|$))'
    - *content

- name: relabel-atoms
  operations: [referencing, string manipulation, domain knowledge]
  forward: >-
    Relabel the atoms of {file} for blind review, as blind.cif. Rename the data blocks data_blind1, data_blind2 and so
    on. In each block, call the atom sites Q1, Q2, Q3 and so on, counting from the LAST row of the atom site loop to
    the first, and use the new label in every column that refers to a site: displacement parameters, bonds, angles,
    torsions, hydrogen bonds and any other. Leave all else exactly as it is, including type symbols, the order of
    rows, and labels that are mentioned in text or comments. In key.csv, under the header block,new,old, write a row
    for each block's name and for each label.
  inverse: >-
    blind.cif is a CIF whose data blocks and atom sites were renamed, and key.csv gives, for each block, the old name
    of each new one. Write it as {file} with the old block names, and with the old labels in every column that refers
    to a site (atom sites, displacement parameters, bonds, angles, torsions, hydrogen bonds and any other). Change
    nothing else, and do not add the key.
  outputs: [blind.cif, key.csv]
  checks:
    - {file: blind.cif, parses_as: crystal}
    - {file: blind.cif, contains: data_blind1}
    - {file: key.csv, pattern: 'block"?, ?"?new"?, ?"?old'}
  measures:
    - what: rows
      file: blind.cif
      new_form: '^.*?\bQ\d+\b'
      per_record: &site_rows [atom site, displacement, bond, "* angle", hydrogen bond, contact]
    - what: geometry rows
      file: blind.cif
      new_form: '^(?>.*?\bQ\d+\b).*\bQ\d+\b'
      per_record: [bond, "* angle", hydrogen bond, contact]
    - {what: labels, file: key.csv, new_form: '^[^,\n]*, ?"?Q\d+"?,', per_record: atom site}
    - *content

- name: picometres
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Convert {file} from ångströms to picometres, as {stem}-pm.cif. Multiply cell lengths, the radiation wavelength
    and all _geom distances by 100, and add "_pm" to their tags. Multiply the atoms' U and B displacement parameters
    by 10000, and add "_pm2" to their tags. Only move the decimal point, keeping every digit and the bracketed
    uncertainty: 5.9170(3) becomes 591.70(3), and a U of 0.0204(2) becomes 204(2). Where the digits run out, use an
    exponent instead of adding zeros: a U of 0.036(4) becomes 36e1(4). Add "_pm" to each data block's name. Leave all
    else exactly as it is, including ? and ., the volume, angles, coordinates, comments and the order of rows.
  inverse: >-
    Convert {stem}-pm.cif back to ångströms, as {file}. Divide the values of each tag that ends in "_pm" by 100, and
    of each that ends in "_pm2" by 10000, and remove those endings from the tags and from the data blocks' names.
    Only move the decimal point, keeping every digit and the bracketed uncertainty, and write plain decimals: under
    "_pm", 591.70(3) becomes 5.9170(3); under "_pm2", 204(2) becomes 0.0204(2) and 36e1(4) becomes 0.036(4). Change
    nothing else.
  outputs: ["{stem}-pm.cif"]
  checks:
    - parses_as: crystal
    - pattern: '(?i)^[ \t]*data_\S*_pm\b'
  measures:
    - what: tags
      new_form: '^[ \t]*_\S+_pm2?(?!\S)'
      per: |-
        (?xi) ^[ \t]*_(?: cell_length_[abc] | diffrn_radiation_wavelength | geom_\w*distance\w*
        | atom_site_(?:aniso_)?[UB]_(?:\d\d|iso_or_equiv) )(?!\S)
      skip: *texts
    # Only the cell and these two loops hold no other decimals, which would rightly stay.
    - what: values
      old_form: '(?<!\S)-?\d+\.\d{3,}(?:\(\d+\))?(?!\S)'
      within: |-
        (?x) ^[ \t]*_cell_length_[abc]\S*\s+\S+
        | ^[ \t]*loop_\s+(?:_(?:atom_site_aniso|geom_bond)_(?!valence)\S+\s+)++(?:(?!_|loop_|data_)\S+\s*)*+
      skip: *texts
    - {records: all, except_fields: [name, "_cell_length_*", "*wavelength*", "*distance*", "*_u_*", "*_b_*"]}

- name: atom-cards
  operations: [split and merge, sorting, classification]
  forward: >-
    Reorganise {file} by atom. In atoms.txt, give each data block a line "BLOCK name". Under it, give each atom site a
    card that opens with "ATOM label", in alphabetical order of label. On the card, put that site's row from the atom
    site loop and from the anisotropic displacement loop, and every row of a _geom loop whose first atom it is. Write
    each row as a line "Ln.r: values", where n numbers those loops through the file from 1, r is the row's place in
    its loop, and the values are exactly as written. A row that belongs to no site goes on a last card, "ATOM none".
    In frame.txt, keep all the rest of the CIF exactly, including those loops' tags and every comment, with a line
    "@rows Ln" in place of each loop's rows.
  inverse: >-
    Rebuild the CIF {file} from frame.txt and atoms.txt. Copy frame.txt, replacing each line "@rows Ln" with all the
    lines of atoms.txt that are marked "Ln.r:" for that n, in order of r and without the mark. Keep every value
    exactly. Leave out the BLOCK and ATOM lines.
  outputs: [atoms.txt, frame.txt]
  checks:
    - {file: atoms.txt, pattern: '^BLOCK '}
    - {file: frame.txt, lacks_pattern: '^[ \t]*_atom_site_\S+[ \t]*\n[ \t]*[A-Z][a-z]?\d*[ \t].*\d\.\d'}
  measures:
    - {what: rows, file: atoms.txt, new_form: '^[ \t]*(L\d+\.\d+):', per_record: *site_rows, distinct: true}
    - {what: atoms, file: atoms.txt, new_form: '^ATOM .*\n\s*L\d+\.\d+:', per_record: atom site}
    - {what: cards, file: atoms.txt, in_order: '^ATOM (?!none\b)(\S+)', restart: '^BLOCK '}
    - *content

- name: transpose-loops
  operations: [string manipulation, format knowledge]
  forward: >-
    Rewrite {file} column by column, as {stem}.columns. Open each data block with "BLOCK name" in place of its data_
    heading. Replace each loop with a line "COLUMNS n", where n is its number of rows; then a line for each tag,
    holding the tag, " = " and that column's values in row order, separated by " | "; then a line "END". Copy values
    exactly, with their quotes and uncertainties; inside a loop, put a text field between « and », with \n for its
    line breaks. Move any comment inside a loop to just above it. Leave other items and comments exactly as they are.
  inverse: >-
    Write {stem}.columns as the CIF {file}. A line "BLOCK name" is the heading data_name. The lines between
    "COLUMNS n" and "END" are a loop_ of n rows: each gives a tag and then that column's values, separated by " | ".
    Write the tags and then the rows, in order, keeping each value exactly, quotes included. A value between « and »
    is a semicolon text field, in which \n is a line break. Copy everything else as it is.
  outputs: ["{stem}.columns"]
  checks:
    - pattern: '^BLOCK '
  measures:
    - what: columns
      new_form: '^[ \t]*_\S+ += '
      per: '(?<!\S)_\S'
      within: '^[ \t]*loop_\s+(?:_\S+\s+)*+'
      skip: *texts
    - {what: rows, old_form: '^[ \t]*(?!BLOCK |COLUMNS )[A-Z]\S*(?:[ \t]+\S+){2,}', skip: *texts}
    - *content
