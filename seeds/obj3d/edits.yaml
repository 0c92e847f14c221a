- name: to-json-buffers
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Convert {file} to {stem}.json. "positions", "uvs" and "normals" hold the numbers of the v, vt and vn lines, an
    array for each line, with every digit. "statements" holds all other lines in order: a face as {"f": CORNERS}, each
    corner an array [position, uv, normal] of zero-based indices with null for one that is absent, and l and p lines
    likewise; a comment as {"#": TEXT}, where TEXT is what follows its first #; and anything else as {KEYWORD: REST OF
    THE LINE}. A comment at the end of a line is a statement of its own. Leave out blank lines, join lines that a
    backslash continues, resolve negative indices, and neither merge points nor triangulate.
  inverse: >-
    Write {stem}.json as the Wavefront file {file}: a v, vt or vn line for each entry of "positions", "uvs" and
    "normals", then a line for each of "statements", in order, made of its key and its value. The corners of f,
    l and p are [position, uv, normal] with zero-based indices: write them one-based, as v, v/vt, v//vn or v/vt/vn.
    Keep every digit.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"statements"'
  measures:
    - {what: faces, new_form: '"[flp]"\s*:\s*\[\s*\[', per_record: &elements [face, line, points]}
    - {what: points, old_form: '^[ \t]*v[tn]?[ \t].*'}
    # Faces are left out, since their words are those of their vertices.
    - &records {records: [vertex, texture point, normal, comment, object, group, "material*"]}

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
  measures:
    - {what: points, new_form: '^[ \t]*(?:vertex|normal|diffuse)[ \t]', per: '^[ \t]*(?:vn?|Kd)[ \t]'}
    - {what: positions, old_form: '^[ \t]*v(?:ertex)?[ \t]+(?!(?:[-+]?[0.]+\s+){3})(\S+ +\S+ +\S+)'}
    - &faces {what: faces, new_form: '^[ \t]*[flp][ \t]', per_record: *elements}
    - &words {records: [texture point, comment, object, group, material, material library, material definition]}

- name: named-points
  operations: [referencing, split and merge]
  forward: >-
    Move the numbers of {file} to points.csv, under the header name,values. Each v line becomes a row P1, P2 and so
    on, each vt line T1, T2, each vn line N1, N2, and each Ka, Kd or Ks colour C1, C2, with its numbers exactly,
    separated by spaces. In {stem}.topo keep every other line in order, comments included (also one from the end of a
    moved line). Write the corners of f, l and p lines there by name (P3/T1/N2, P3//N2), with negative indices
    resolved, and colours as "Kd C1".
  inverse: >-
    Rebuild the Wavefront file {file} from points.csv and {stem}.topo. First write the rows P1, P2... as v lines,
    T1, T2... as vt lines and N1, N2... as vn lines, each in order of number. Then write the lines of {stem}.topo,
    with the P, T and N dropped from the corners of f, l and p lines, and a colour's name (C1) replaced by its values.
  outputs: [points.csv, "{stem}.topo"]
  checks:
    - {file: points.csv, pattern: '^"?name"?, ?"?values'}
    - lacks_pattern: '^(v|f) +-?[\d.]'
  measures:
    - {what: points, file: points.csv, new_form: '^"?[PTNC]\d+"?,', per: '^[ \t]*(?:v[tn]?|K[ads])[ \t]'}
    - {what: faces, file: "{stem}.topo", new_form: '^[ \t]*[flp][ \t]+P\d', per_record: *elements}
    - *records

- name: faces-by-material
  operations: [sorting, classification, context expansion]
  forward: >-
    Regroup {file} by material, as {stem}.batches. Start with a line "[shared]", and under it every line other than f,
    l, p, o, g, s and usemtl, in order and exactly. Then, in alphabetical order, write a line "[material NAME]" for
    each material that usemtl names, after a "[no material]" if any element has none. Under it list its f, l and p
    lines, each on one line and with negative indices resolved, followed by " | o=OBJECT | g=GROUPS | s=SMOOTHING" as
    in force there (empty if unset). End with "[unused]" and any o, g or s line that governs no element. In a material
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
  measures:
    - {what: elements, new_form: '\| *o=|^\[define ', per_record: [face, line, points, material definition]}
    - {what: materials, new_form: &material '^\[material +(.+)\]', per: '^[ \t]*usemtl +([^#\s]+)', distinct: true}
    - {what: materials, in_order: *material}
    - *records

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
  measures:
    - {what: vertices, new_form: '^[ \t]*d(?:v|Kd)[ \t]', per: '^[ \t]*(?:v|Kd)[ \t]'}
    # Runs of three vertices show whether more than the keyword changed. On a regular grid, some recur by chance.
    - {what: runs of vertices, old_form: '^[ \t]*v(?:[ \t].*\n[ \t]*v){2}[ \t].*', skip: '^d(?=v)', slack: 0.1}
    - *faces
    - *words
