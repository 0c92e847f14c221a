- name: to-json-graphs
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Convert {file} to {stem}.json, an array with an object for each molecule. "header" holds its three header
    lines and its counts line, exactly. "atoms" holds, in order, objects with "element", "xyz" (every digit) and,
    unless all are zero, "flags" (the remaining numbers of the line). "bonds" holds objects with "from" and "to"
    (zero-based, in the order written), "order" and, likewise, "flags". "properties" lists every other line
    before M  END exactly, V3000 lines included. "data" lists the data items, each with its "heading" line and its
    "lines", as exact strings.
  inverse: >-
    Write {stem}.json as the SD file {file}. For each molecule write its "header" lines, its "atoms" and "bonds" in
    the fixed columns of V2000 (indices are zero-based here and one-based there; missing "flags" are zeros), its
    "properties" and M  END. Then write each data item's "heading" and "lines" and a blank line, and end the
    molecule with $$$$. Keep every digit.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"bonds"'
  measures:
    # These patterns find the lines of V2000 only, since V3000 lines are carried as they are.
    - what: atoms
      new_form: '"element"\s*:'
      per: &atom '^(?:[ \d-]{5}\.\d{4}){3} ([A-Za-z*]\S*)'
      within: &table 'V2000[\s\S]*?(?:^M  END|\Z)'
    - {what: bonds, new_form: '"order"\s*:', per: &bond '^(?:[ \d]{2}\d){3,7} *$', within: *table}
    - records: all

- name: to-cml
  operations: [format knowledge, referencing]
  forward: >-
    Convert {file} to Chemical Markup Language as {stem}.cml. Each <molecule> has its three header lines and its
    counts line, exactly, in the attributes title, program, comment and counts. Each <atom> has an id (a1, a2...),
    elementType, x3, y3 and z3 with every digit, and each <bond> has atomRefs2, in the order written, and its
    numeric order. Put the remaining numbers of an atom or bond line in a flags attribute, unless all are zero. Keep
    each other line before M  END, V3000 lines included, in a <line>, and each data item in a <property> with its
    heading line as title and its value, line breaks included, as text.
  inverse: >-
    Write {stem}.cml as the SD file {file}. For each molecule write its title, program, comment and counts on four
    lines (blank where one is empty), its atoms and bonds in the fixed columns of V2000 (a1 is atom 1; flags are
    the remaining numbers, zero if absent), the text of each <line>, and M  END. Then write each <property> as its
    title, its text and a blank line, and end the molecule with $$$$. Undo the XML escapes, and keep every digit.
  outputs: ["{stem}.cml"]
  checks:
    - contains: "<molecule"
    - lacks_pattern: '^ *(-?\d+\.\d{4} +){3}[A-Z][a-z]? +0  0'
  measures:
    - {what: atoms, new_form: '<(?:\w+:)?atom\s', per: *atom, within: *table}
    - {what: bonds, new_form: '<(?:\w+:)?bond\s', per: *bond, within: *table}
    - {what: data items, new_form: '<(?:\w+:)?property\s', per_record: data item}
    - records: all

- name: relational-tables
  operations: [split and merge, referencing, sorting]
  forward: >-
    Load {file} into three tables, numbering its molecules from 1 in a column mol. atoms.csv has the header
    mol,index,element,x,y,z,flags and is sorted by element symbol, alphabetically, across all molecules. bonds.csv has
    mol,from,to,order,flags. In both, flags holds the remaining numbers of the V2000 line, separated by spaces, and is
    empty if all are zero. Keep every digit. In frames.txt keep all other lines exactly, blank ones and V3000 lines
    included, with a line "@structure MOL" after each counts line.
  inverse: >-
    Rebuild the SD file {file} from frames.txt. Replace each line "@structure MOL" with that molecule's rows of
    atoms.csv, in order of index, and then of bonds.csv, in the fixed columns of V2000. flags holds a line's
    remaining numbers, which are zeros if it is empty. Keep all other lines exactly, blank ones included.
  outputs: [atoms.csv, bonds.csv, frames.txt]
  checks:
    - {file: frames.txt, contains: "@structure 1"}
    - {file: atoms.csv, pattern: '^"?mol"?, ?"?index'}
    - {file: frames.txt, lacks_pattern: '^ *(-?\d+\.\d{4} +){3}[A-Z][a-z]? +0  0'}
  measures:
    - what: atoms
      file: atoms.csv
      new_form: &row '^"?\d+"?, ?"?\d+"?, ?"?([A-Za-z*][^,"\n]*)'
      per: *atom
      within: *table
    - {what: atoms, file: atoms.csv, in_order: *row, per: *atom, within: *table}
    - {what: bonds, file: bonds.csv, new_form: '^(?:"?\d+"?, ?){3}"?\d', per: *bond, within: *table}
    - {what: atoms, file: frames.txt, old_form: *atom, within: *table}
    - records: all

- name: adjacency-lists
  operations: [referencing, domain knowledge]
  forward: >-
    Rewrite {file} as {stem}.adj. Label each atom with its element and its number in the molecule (C1, O2, Cl3),
    and write it as "atom LABEL X Y Z", with every digit. Directly under it, write each bond of which it is the
    first atom as "  to LABEL order N". Follow either with " flags" and the remaining numbers of the line, unless all
    are zero. Drop the bond block. Keep all other lines exactly, blank ones included. In a V3000 molecule do the
    same, with " flags" followed by whatever remains of the line.
  inverse: >-
    Write {stem}.adj as the SD file {file}. In each molecule, turn the lines "atom LABEL X Y Z" into the atom block
    (a label is the element and the atom's number), and the lines "to LABEL order N" into the bond block, each
    from the atom above it to the one it names. What follows "flags" is the rest of the line, otherwise zeros. Use
    the version that the counts line names, with fixed columns for V2000. Keep all other lines exactly.
  outputs: ["{stem}.adj"]
  checks:
    - pattern: '^atom \S+1 '
    - lacks_pattern: '^ *(-?\d+\.\d{4} +){3}[A-Z][a-z]? +0  0'
  measures:
    - {what: atoms, new_form: '^atom +\S+ +-?[\d.]', per_record: atom}
    - {what: bonds, new_form: '^[ \t]*to +\S+ +order +\d', per_record: bond}
    - records: all

- name: picometres-from-first-atom
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.pm, with coordinates in picometres (the file's numbers times 100, exactly). After each
    counts line, write "ORIGIN X Y Z" with the position of the molecule's first atom. In each atom line, replace
    the three coordinates with "<DX DY DZ>", the atom's exact offset from that origin. Keep the rest of those lines,
    and all other lines, exactly, blank ones included.
  inverse: >-
    Write {stem}.pm as the SD file {file}. In each atom line, "<DX DY DZ>" is an offset from the last ORIGIN line. Add
    the origin, divide by 100, and put x, y and z in its place (in V2000, as the first 30 columns, each ten wide with
    four decimals). Drop the ORIGIN lines, and keep all else exactly, blank lines included.
  outputs: ["{stem}.pm"]
  checks:
    - pattern: '^ORIGIN +-?\d'
    - lacks_pattern: '^ *(-?\d+\.\d{4} +){3}[A-Z][a-z]? +0  0'
  measures:
    - {what: atoms, new_form: '< *[-+\d.]+[ ,]+[-+\d.]+[ ,]+[-+\d.]+ *>', per_record: atom}
    - {what: origins, new_form: '^ORIGIN +-?\d', per: 'V2000.*\n[ \d-]{5}\.|BEGIN ATOM'}
    - {what: positions, verbatim: '^(?=[-0. ]{1,29}[1-9])(?:[ \d-]{5}\.\d{4}){3}', within: *table}
    - {records: all, except_fields: [x, y, z, between]}
