- name: to-json-buffers
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Convert {file} to {stem}.json. "positions", "uvs" and "normals" hold the numbers of the v, vt and vn lines, an
    array for each line, with every digit. "statements" holds all other lines in order: a face as {"f": CORNERS}, each
    corner an array [position, uv, normal] of zero-based indices with null for one that is absent, and l and p lines
    likewise; a comment as {"#": TEXT}, where TEXT is what follows its first #; and anything else as {KEYWORD: REST OF
    THE LINE}. Resolve negative indices, and neither merge points nor triangulate.
  inverse: >-
    Write {stem}.json as the Wavefront file {file}: a v, vt or vn line for each entry of "positions", "uvs" and
    "normals", then a line for each of "statements", in order, made of its key and its value. The corners of f,
    l and p are [position, uv, normal] with zero-based indices: write them one-based, as v, v/vt, v//vn or v/vt/vn.
    Keep every digit.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"statements"'

- name: z-up-millimetres
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Export {file} for a Z-up tool that works in thousandths, as {stem}.zup. Write each "v x y z" as "vertex X Y Z"
    with X = 1000x, Y = -1000z and Z = 1000y, exactly, followed by any further numbers as they are. Write each
    "vn x y z" as "normal x -z y". Write a material colour "Kd r g b" as "diffuse R G B" with each number times
    100. Keep every other line, and the order of all lines, exactly.
  inverse: >-
    Write {stem}.zup as the Wavefront file {file}. "vertex X Y Z" becomes "v x y z" with x = X/1000, y = Z/1000 and
    z = -Y/1000, exactly, followed by any further numbers as they are. "normal X Y Z" becomes "vn X Z -Y".
    "diffuse" becomes "Kd", with each number divided by 100. Keep every other line, and the order of all lines.
  outputs: ["{stem}.zup"]
  checks:
    - lacks_pattern: '^(v|vn|Kd) +-?[\d.]'

- name: named-points
  operations: [referencing, split and merge]
  forward: >-
    Move the numbers of {file} to points.csv, under the header name,values. Each v line becomes a row P1, P2 and
    so on, each vt line T1, T2, each vn line N1, N2, and each Ka, Kd or Ks colour C1, C2, with its numbers exactly,
    separated by spaces. In {stem}.topo keep every other line in order, comments included. Write the corners of
    f, l and p lines there by name (P3/T1/N2, P3//N2), with negative indices resolved, and colours as "Kd C1".
  inverse: >-
    Rebuild the Wavefront file {file} from points.csv and {stem}.topo. First write the rows P1, P2... as v lines,
    T1, T2... as vt lines and N1, N2... as vn lines, each in order of number. Then write the lines of {stem}.topo,
    with the P, T and N dropped from the corners of f, l and p lines, and a colour's name (C1) replaced by its values.
  outputs: [points.csv, "{stem}.topo"]
  checks:
    - {file: points.csv, pattern: '^"?name"?, ?"?values'}
    - lacks_pattern: '^(v|f) +-?[\d.]'

- name: faces-by-material
  operations: [sorting, classification, context expansion]
  forward: >-
    Regroup {file} by material, as {stem}.batches. Start with a line "[shared]", and under it every line other than
    f, l, p, o, g, s and usemtl, in order and exactly. Then, in alphabetical order, write a line "[material NAME]"
    for each material that usemtl names, after a "[no material]" if any element has none. Under it list its f, l
    and p lines, with negative indices made positive, each followed by " | o=OBJECT | g=GROUPS | s=SMOOTHING" as in
    force there (empty if unset). End with "[unused]" and any o, g or s line that governs no element. In a material
    library, write each "newmtl NAME" as "[define NAME]" instead, with its properties in alphabetical order.
  inverse: >-
    Write {stem}.batches as the Wavefront file {file}. Write the lines under "[shared]" as they are, with
    "[define NAME]" as "newmtl NAME". Then write the elements of each section, after "usemtl NAME" for a
    "[material NAME]". Drop what follows an element's first " | ", and instead put o, g and s lines before it
    wherever its object, groups or smoothing differ from the last element's (a bare "o", "g default" or "s off"
    for an empty one). End with the lines under "[unused]". Write none of the bracketed headings.
  outputs: ["{stem}.batches"]
  checks:
    - contains: "[shared]"
    - lacks_pattern: '^(usemtl|newmtl) '

- name: vertices-as-steps
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Delta-encode {file} as {stem}.delta. Replace each "v x y z" with "dv DX DY DZ", the exact difference from the
    previous vertex (from 0 0 0 for the first), followed by any further numbers as they are. Likewise replace each
    material colour "Kd r g b" with "dKd" and its difference from the previous Kd. Keep every other line, and the
    order of all lines, exactly.
  inverse: >-
    Decode {stem}.delta into the Wavefront file {file}. The first three numbers of a "dv" line are differences
    from the previous vertex (from 0 0 0 for the first): write "v" and the exact running sums, then any further
    numbers as they are. Do the same for "dKd" lines, which become "Kd" and have their own running sums. Keep every
    other line, and the order of all lines.
  outputs: ["{stem}.delta"]
  checks:
    - lacks_pattern: '^(v|Kd) +-?[\d.]+ +-?[\d.]+ +-?[\d.]'
