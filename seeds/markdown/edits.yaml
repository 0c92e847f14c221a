- name: to-html
  operations: [format knowledge]
  forward: >-
    Convert {file} to HTML as {stem}.html, inside one <article>, without styles. Keep every word, list start number,
    column alignment, link title, code language and comment, and leave task boxes such as [ ] as text. Put front
    matter, raw HTML, unused link definitions and syntax that HTML has no element for (such as footnotes and
    formulas), escaped and in place, in elements with class="source": a <pre> for a block and a <span> within a line.
  inverse: >-
    Convert the <article> in {stem}.html to Markdown as {file}, with fenced code, pipe tables and their alignment,
    and comments kept in place. An element with class="source" holds Markdown source: write its text unescaped,
    exactly, without a fence. Change no word.
  outputs: ["{stem}.html"]
  checks:
    - contains: <article
  measures:
    # Only plain blocks are found: headings, list items, table rows and paragraphs that start with a word.
    - what: blocks
      new_form: '<(?:p|h[1-6]|li|tr)[\s>]'
      per: &block '^(?:#{1,6} +\S|(?:[-*+]|\d+[.)]) .*\w|\|.*\w|(?<!.\n)[*_]*\w)'
      # Front matter, code, formulas, comments, raw HTML and link definitions, and AsciiDoc's delimited blocks.
      skip: &source >-
        (?x) \A(---|\+\+\+)\n[\s\S]*?\n\1$ | ^[\ \t>]*+(`{3,}|~{3,}|\$\$$)[\s\S]*?(?:\2|\Z) | <!--[\s\S]*?(?:-->|\Z)
        | ^<(pre|script|style)\b[\s\S]*?(?:</\3>|\Z) | ^\ *</?\w+[\s>/].*(?:\n.+)* | ^\[[^\]\n]+\]:.*
        | ^(?<!.\n)(?:(?:\ {4}|\t).*\n)+ | ^(\+{4}|/{4})$[\s\S]*?(?:^\4$|\Z) | (?<=\]\n)----$[\s\S]*?(?:^----$|\Z)
      slack: 0.05
    - {what: links, new_form: '<(?:a|img)\s', per: '(?<![`\\])\[[^\[\]`\n]+\]\([^()\s]+\)(?!`)', skip: *source}
    - &records {records: all, except_fields: [within, level]}

- name: to-asciidoc
  operations: [format knowledge]
  forward: >-
    Convert {file} to AsciiDoc as {stem}.adoc, starting with the line ":doctype: article". Use as many "=" as a
    heading has levels, and keep every word, list level, start number, column alignment, link title and code language.
    Write comments, without their <!-- and -->, between "////" lines. Put front matter, and any block that AsciiDoc
    cannot express exactly, as its Markdown source between "++++" lines.
  inverse: >-
    Convert {stem}.adoc to Markdown as {file}, without its ":doctype:" line. A heading has a "#" for each "=", and
    text between "////" lines is an HTML comment. Text between "++++" lines is Markdown already: copy it without those
    lines. Keep every word, list level, table alignment, link title and code language.
  outputs: ["{stem}.adoc"]
  checks:
    - contains: ":doctype: article"
  measures:
    - what: headings, links and tables
      old_form: '^#{1,6} +\S.*|(?<![`\\])\[[^\[\]`\n]+\]\([^()\s]+\)(?!`)|^\|[ :]*-[-|: ]*$'
      skip: *source
    - what: headings
      new_form: '^={1,6} +\S'
      per: &heading '^#{1,6} +(\S.*)|^(?<!.\n)(\w.*)\n(?:={3,}|-{3,}) *$'
      skip: *source
    - *records

- name: split-into-pages
  operations: [split and merge, referencing]
  forward: >-
    Split {file} into a small site. Cut it before every heading of level 1 or 2, and put each piece, exactly as it is,
    in a file page-SLUG.md named for its subject; whatever precedes the first heading is a page too. If that gives
    only one piece, cut it between top-level blocks into up to six. End each page with a line
    "[Contents](SUMMARY.md)". In SUMMARY.md, list a link to each page in the original order.
  inverse: >-
    Join the page files into {file} in the order of SUMMARY.md, with a blank line between them. Drop each page's last
    line, "[Contents](SUMMARY.md)", leave out the summary itself, and keep all else exactly.
  outputs: ["page-*.md", SUMMARY.md]
  checks:
    - {file: SUMMARY.md, pattern: '\]\((\./)?page-'}
    - {file: "page-*.md", contains: "[Contents](SUMMARY.md)"}
  measures:
    - what: pages
      file: "page-*.md"
      new_form: '\[Contents\]\(SUMMARY\.md\)\s*\Z'
      per: &page '^#{1,2} +\S|^(?<!.\n)\w.*\n(?:={3,}|-{3,}) *$'
      skip: *source
    - {what: pages, file: SUMMARY.md, new_form: '\]\((?:\./)?page-', per: *page, skip: *source}
    - *records

- name: extract-for-translation
  operations: [referencing, string manipulation]
  forward: >-
    Prepare {file} for translators. In skeleton.md, replace the text of each heading, paragraph, list item and table
    cell with a code ⟦1⟧, ⟦2⟧ and so on, keeping the markers around it, and keeping front matter, code blocks, HTML,
    comments and link definitions as they are. In strings.json, write an object with "source": "{file}" that maps each
    code to its exact text, inline markup included.
  inverse: >-
    Write skeleton.md as {file}, replacing each code such as ⟦1⟧ with its exact text from strings.json. Keep all else
    exactly.
  outputs: [skeleton.md, strings.json]
  checks:
    - {file: strings.json, parses_as: json}
    - {file: skeleton.md, lacks_pattern: '\A#{1,6} [A-Za-z]'}
  measures:
    - {what: blocks, file: skeleton.md, new_form: '⟦\d+⟧', per: *block, skip: *source, slack: 0.05}
    - {what: phrases, file: skeleton.md, old_form: '\b[^\W\d]+(?: [^\W\d]+){2}', skip: *source, slack: 0.05}
    - *records

- name: alphabetical-reference
  operations: [sorting]
  forward: >-
    Rearrange {file} as reference.md, with its sections in alphabetical order of heading. A section runs from a
    heading of any level to the next heading; whatever precedes the first heading is a section that stays on top. If
    that gives only one, each top-level block is a section, sorted by its text. Keep each exactly, under a line "<!--
    was N -->" that gives its original place, from 1.
  inverse: >-
    Put the sections of reference.md in the order of their "<!-- was N -->" lines, as {file}. Drop those lines, so
    that the file starts with the text of section 1, leave a blank line between sections, and keep all else exactly.
  outputs: [reference.md]
  checks:
    - contains: "<!-- was 1 -->"
  measures:
    - what: sections
      in_order: '^<!-- was \d+ -->\s*(?:#{1,6} +(\S.*)|(\w.*)\n[=-]{3,} *$)'
      per: *heading
      skip: *source
    - {what: sections, new_form: '^<!-- was \d+ -->', per: *heading, skip: *source}
    - *records
