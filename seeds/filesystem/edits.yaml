- name: to-tree
  operations: [format knowledge, string manipulation]
  forward: >-
    Draw {file} in tree.txt as the tree command would, with ├── and └── branches under a root ".". Write each entry
    as its last path component followed by " [MODE SIZE]", with all that stands before its path exactly as
    listed. A directory that has no line of its own in the listing gets no brackets. Put all comments and other
    lines, exactly, above the root.
  inverse: >-
    Flatten tree.txt into the listing {file}. Keep the lines above the root "." exactly. For each node that ends in
    square brackets, write a line with the brackets' contents (mode and size) and then its full path from the
    root, joined by slashes, with no leading "./". A node without brackets gets no line.
  outputs: [tree.txt]
  checks:
    - contains: "└── "
  measures:
    - {what: entries, new_form: '[├└]─+\s[^/\n]*(?:/| -> .*)? \[[^\[\]\n]*\] *$', per_record: entry}
    - records: all

- name: to-nested-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to tree.json, an object with "comments" (all comment lines and other lines that are not
    entries, exactly) and "children". Each child has "name" (one path component), "mode" (a string, as listed),
    "bytes" (a number, or null for "-"), "object" if a git type and hash stand before its size and, if anything lies
    below it, "children". A directory that has no line of its own has only "name" and "children".
  inverse: >-
    Write tree.json as the listing {file}: first its "comments", exactly, then a line "MODE SIZE PATH" for every
    node that has a "mode", depth first. SIZE is "bytes", or "-" for null; an "object" goes between mode and size;
    PATH is the names from the top down, joined by slashes.
  outputs: [tree.json]
  checks:
    - parses_as: json
    - contains: '"children"'
  measures:
    - {what: entries, new_form: '"mode"\s*:', per_record: entry}
    - {what: names without a path, new_form: '"name"\s*:\s*"[^/"]+/?"', per_record: entry}
    - records: all

- name: largest-first
  operations: [numerical reasoning, sorting]
  forward: >-
    Write a disk usage report for {file} as usage.tsv, largest first, under the tab-separated header kib, bytes,
    mode, path. Split each size into whole KiB (1,024 bytes) and the bytes left over. Entries whose size is "-"
    go last, with "-" in both columns. Copy each path, and as mode all that stands before the size, exactly. Put
    all comments and other lines, exactly, above the header.
  inverse: >-
    Turn usage.tsv into the listing {file}. Keep the lines above the header exactly, and drop the header. Write each
    row as "MODE SIZE PATH", sorted by path, where SIZE is kib times 1,024 plus bytes, or "-" if they are "-".
  outputs: [usage.tsv]
  checks:
    - pattern: '^kib\s+bytes\s+mode\s+path'
  measures:
    - what: entries
      new_form: '^"?(?:[\d,]+|-)"?\t"?(?:\d{1,3}|1,?0[01]\d|1,?02[0-3]|-)"?\t'
      per_record: entry
    - {what: entries, in_order: '^"?([\d,]+)"?\t', by: number, descending: true}
    - {what: entries under 1 KiB, in_order: '^"?0"?\t"?([\d,]+)', by: number, descending: true}
    - {records: all, except_fields: size}

- name: inode-tables
  operations: [referencing, split and merge]
  forward: >-
    Store {file} as a file system would. Number every entry, and every directory that is only implied by a path, from
    2; the root is 1. In inodes.csv (header inode,mode,size), give each listed entry its size as it is written and, as
    mode, all that stands before the size, exactly; implied directories get no row. In dirents.csv (header
    parent,name,inode), give every numbered item its parent's number and its last path component. Put all comments and
    other lines, exactly, in superblock.txt, under a line "SUPERBLOCK".
  inverse: >-
    Rebuild the listing {file}. Start with the lines of superblock.txt after "SUPERBLOCK". Then write a line
    "MODE SIZE PATH" for each row of inodes.csv, sorted by path. Find the path by following dirents.csv from that
    inode up to the root, which is 1 and has no name, and joining the names with slashes, with none in front.
  outputs: [inodes.csv, dirents.csv, superblock.txt]
  checks:
    - {file: inodes.csv, pattern: 'inode"?, ?"?mode"?, ?"?size'}
    - {file: dirents.csv, pattern: 'parent"?, ?"?name"?, ?"?inode'}
    - {file: dirents.csv, lacks: /}
  measures:
    - {what: entries, file: inodes.csv, new_form: '^"?(\d+)"?,.*,', per_record: entry, distinct: true}
    - {what: names, file: dirents.csv, new_form: '^"?\d+"?,.*, ?"?(\d+)"? *$', per_record: entry, distinct: true}
    - records: all

- name: by-purpose
  operations: [classification, split and merge]
  forward: >-
    Sort the entries of {file} by purpose into kind-source.txt, kind-tests.txt, kind-docs.txt, kind-config.txt,
    kind-data.txt, kind-directories.txt and kind-other.txt, leaving out files that would be empty. Every directory
    goes into kind-directories.txt. Write each as "PATH | SIZE | MODE", where MODE is all that stands before the size,
    with all three exact. Write summary.txt with a line "COUNTS" and the number in each file, then a line "NOTES" and
    all comments and other lines, exactly.
  inverse: >-
    Merge the kind-*.txt files, whose lines are "PATH | SIZE | MODE", into the listing {file}, as lines
    "MODE SIZE PATH" sorted by path. Put the lines under "NOTES" in summary.txt at the top, exactly, and drop the
    counts.
  outputs: ["kind-*.txt", summary.txt]
  checks:
    - {file: "kind-*.txt", contains: " | "}
    - {file: summary.txt, contains: COUNTS}
  measures:
    - {what: entries, file: "kind-*.txt", new_form: &row '\| +(?:[\d,]+|-) +\| +\S', per_record: entry}
    - {what: directories, file: kind-directories.txt, new_form: *row, per: '^[ \t]*(?:0?40000|d[-rwxsStT]{9})[ \t]'}
    - records: all
