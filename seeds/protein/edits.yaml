- name: to-mmcif
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert {file} to mmCIF as {stem}.cif. Put every ATOM and HETATM record, in order and with every digit, in one
    _atom_site loop with group_PDB, id, auth_atom_id, label_alt_id, auth_comp_id, auth_asym_id, auth_seq_id,
    pdbx_PDB_ins_code, Cartn_x, Cartn_y, Cartn_z, occupancy, B_iso_or_equiv, segment_id, type_symbol and
    pdbx_formal_charge; write each row on one line, with "?" for a blank. Keep every other line, exactly and in order,
    in a loop of _pdb_record.after_row (how many atom rows precede it) and _pdb_record.text (the line, quoted).
  inverse: >-
    Write {stem}.cif as the PDB file {file}. Each _atom_site row is an ATOM or HETATM record in the standard fixed
    columns, with its id as the serial, "?" as a blank, the segment in columns 73 to 76 and a charge written as 2+.
    Each _pdb_record.text is a line to write exactly, without its quotes, after as many atom records as its
    after_row says. Add nothing else.
  outputs: ["{stem}.cif"]
  checks:
    - contains: _atom_site.Cartn_x
    - contains: loop_
  measures:
    # A row has sixteen values, which is more than a PDB line can hold.
    - {what: atoms, new_form: '^[ \t]*["'']?(?:ATOM|HETATM)["'']?(?:[ \t]+\S+){15}', per_record: atom}
    - records: all

- name: nest-by-residue
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to {stem}.json, an array that follows the file's order. Each run of ATOM or HETATM records of
    one residue is an object with "record", "residue", "chain", "number" (with any insertion code) and "atoms".
    An atom has "serial", "name", "xyz", "occupancy", "b" and, where they are not blank, "altloc", "segment",
    "element" and "charge". Keep every digit. Every other line is a string in the array, exactly as it is.
  inverse: >-
    Write {stem}.json as the PDB file {file}, in the array's order. A string is a line to write exactly. An object
    is a residue: write each of its "atoms" as the ATOM or HETATM that "record" says, in the standard fixed
    columns, with three decimals for "xyz" and two for "occupancy" and "b". Leave missing members blank, and add
    nothing.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"atoms"'
  measures:
    - {what: atoms, new_form: '"xyz"\s*:', per_record: atom}
    - records: all

- name: offsets-in-picometres
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.local, with coordinates in picometres (100 to the angstrom, one decimal) and relative
    to each residue. Before each residue's first atom, write "ORIGIN X Y Z" with that atom's position. In every
    ATOM and HETATM record, replace columns 31 to 54 with "<DX DY DZ>", the atom's exact offset from that origin.
    Keep the rest of those records, and all other lines, exactly.
  inverse: >-
    Write {stem}.local as the PDB file {file}. In each ATOM and HETATM record, "<DX DY DZ>" is an offset in
    picometres from the last ORIGIN line. Add the origin, divide by 100 for angstroms, and put x, y and z in its
    place, in columns 31 to 54, each eight wide with three decimals. Drop the ORIGIN lines, and keep all else exactly.
  outputs: ["{stem}.local"]
  checks:
    - pattern: '^ORIGIN +-?\d'
    - lacks_pattern: '^(ATOM  |HETATM).{24}([ \d-]{4}\.\d{3}){3}'
  measures:
    - {what: atoms, new_form: '< *[-+\d.]+[ ,]+[-+\d.]+[ ,]+[-+\d.]+ *>', per_record: atom}
    - {what: residues, new_form: '^ORIGIN +-?\d.*', per: '^(?:ATOM  |HETATM).{15}(.{6})', distinct: true}
    - {what: positions, verbatim: '^(?:ATOM  |HETATM).{24}(?=[-0. ]{0,23}[1-9])(.{24})'}
    - {records: all, except_fields: [x, y, z]}

- name: backbone-and-side-chains
  operations: [split and merge, domain knowledge]
  forward: >-
    Split {file} into three files, and start every line with its line number in {file}, as five digits, and "|".
    backbone.txt gets the ATOM records named N, CA, C, O or OXT, and those of a nucleic acid's phosphates and
    sugars. sidechains.txt gets all other ATOM and HETATM records. annotations.txt gets every remaining line.
    Start each file with a line "# " and its name. Keep each record exactly, spaces included.
  inverse: >-
    Merge backbone.txt, sidechains.txt and annotations.txt into the PDB file {file}. Drop each file's first line,
    sort the others by the number before the "|", and remove that number and the "|". Keep each record exactly,
    spaces included.
  outputs: [backbone.txt, sidechains.txt, annotations.txt]
  checks:
    - pattern: '^\d{5}\|'
    - {file: annotations.txt, lacks_pattern: '^\d{5}\|(ATOM  |HETATM)'}
    - {file: sidechains.txt, lacks_pattern: '^\d{5}\|ATOM  .{6} CA '}
  measures:
    - {what: lines, new_form: '^\d{5}\|', per: '^.*\S'}
    - what: backbone atoms
      file: [sidechains.txt, annotations.txt]
      old_form: '^(?:\d{5}\|)?(ATOM  .{6} (?:N  |CA |C  |O  |OXT).*)'
    - what: other atoms
      file: [backbone.txt, annotations.txt]
      old_form: '^(?:\d{5}\|)?((?:ATOM  .{6} [CNOS][BGDEZH]|HETATM).*)'
    - records: all

- name: rank-by-b-factor
  operations: [sorting, split and merge]
  forward: >-
    List the ATOM and HETATM records of {file} in atoms.csv, highest B-factor first, under the header
    b,place,record,serial,name,altloc,residue,chain,number,insertion,x,y,z,occupancy,segment,element,charge.
    "place" counts those records from 1 in the file's order. Keep every digit, and leave blank fields empty. In
    frame.txt keep all other lines exactly, with a line "@atoms FIRST-LAST" (by place) where each run of atoms stood.
  inverse: >-
    Rebuild the PDB file {file} from frame.txt. Replace each line "@atoms FIRST-LAST" with the rows of atoms.csv
    whose place is in that range, in order of place, as ATOM or HETATM records in the standard fixed columns (b is
    the B-factor, and place is not written). Keep all other lines exactly.
  outputs: [atoms.csv, frame.txt]
  checks:
    - {file: atoms.csv, pattern: '^"?b"?, ?"?place'}
    - {file: frame.txt, pattern: '^@atoms 1\b'}
    - {file: frame.txt, lacks_pattern: '^(ATOM  |HETATM)'}
  measures:
    - {what: atoms, file: atoms.csv, new_form: '^"?[-\d.]*"?, ?"?\d+"?, ?"?(?:ATOM|HETATM)', per_record: atom}
    - what: atoms
      file: atoms.csv
      in_order: '^"?(-?[\d.]+)"?,'
      per: '^(?:ATOM  |HETATM).{54}(.{6})'
      by: number
      descending: true
    - {what: atoms, file: frame.txt, old_form: '^(?:ATOM  |HETATM).*'}
    - records: all
